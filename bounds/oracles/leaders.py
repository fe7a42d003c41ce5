"""Where following the leader fails: on alternating costs, and with an approximate oracle even if she is perturbed."""

from ...generators.oracles.leader_runs import (
    greedy_trap,
    greedy_trap_perturbed,
    leader_trap,
    luring_oracle,
    luring_oracle_perturbed,
)
from ...generators.parameters import Choice, Integer
from ..claim import Claim, Neighbour
from ..sources import ligett

ftl_fails = Claim(
    "ftl-fails",
    "cost == 1 - 1/(2*rounds) and opt <= 1/2",
    over=leader_trap,
    summary="On costs that alternate against her, the leader pays in every round, twice what either action does.",
    source=ligett("Section 3.1.1, footnote 1"),
    attained_by=lambda: leader_trap(rounds=101),
    share=0.2,
    false_neighbours=[Neighbour("alternating in the other order", parameters={"leader_first": Choice(0)})],
)

ftpl_approx_fails = Claim(
    "ftpl-approx-fails",
    "cost == 1 and regret == 1 - 4/(dimension + 1)",
    over=luring_oracle,
    summary="A valid 2-approximation can make the leader pay 1 in every round, though any action pays 2/(n + 1).",
    source=ligett("Section 3.1.2"),
    attained_by=lambda: luring_oracle(dimension=9, length=100),
    share=0.2,
    false_neighbours=[
        Neighbour("positive 2-regret for every n", "regret > 0"),
        Neighbour("an exact oracle fails as badly", "cost == 1", parameters={"alpha": Choice(1)}),
    ],
)

# A perturbation is at most sqrt(T). So in each phase, the action being charged is below 2L, its predecessors
# are not, and it is valid, in all but the last sqrt(T) rounds. The first phase costs 1 whatever is played.
ftpl_approx_fails_perturbed = Claim(
    "ftpl-approx-fails-perturbed",
    "cost >= 1 - dimension / sqrt(rounds)",
    over=luring_oracle_perturbed,
    parameters={"length": Integer(10, 1000, least=1, most=10**9)},
    vacuous_when="rounds <= dimension^2",
    summary="Perturbing does not help: with a valid 3-approximation the cost still tends to 1.",
    source=ligett("Section 3.1.2", derived=True),
    examples=lambda: luring_oracle_perturbed(dimension=9, length=10**4),
    share=0.3,
    false_neighbours=[
        Neighbour("an exact oracle fails as badly", over=luring_oracle_perturbed.extended(alpha=Choice(1)))
    ],
)

ftl_greedy_set_cover = Claim(
    "ftl-greedy-set-cover",
    "opening_cost >= 1 and cost >= 1/10 + 19/(5*dimension) and pair_cost <= 4/dimension",
    over=greedy_trap,
    summary="With greedy set cover the leader pays a constant in each round, though one cover pays 4/n.",
    source=ligett("Section 3.1.2"),
    examples=lambda: greedy_trap(pairs=20, tenth=10),
    share=0.3,
    false_neighbours=[
        Neighbour("positive regret against ln(m) times that cover at every size", "cost > log(items) * pair_cost"),
        Neighbour("greedy's ratio is kept", "cost <= log(items) * pair_cost", parameters={"pairs": Integer(20, 20)}),
    ],
)

ftl_greedy_set_cover_perturbed = Claim(
    "ftl-greedy-set-cover-perturbed",
    "cost > log(items) * pair_cost",
    over=greedy_trap_perturbed,
    summary="Measured: on 40 to 44 sets, in phases far longer than sqrt(T), perturbing does not save greedy's ratio.",
    source=ligett("Section 3.1.2", derived=True),
    share=0.3,
    false_neighbours=[
        Neighbour(
            "already with ten sets",
            parameters={"pairs": Integer(5, 5), "draws": Choice(20_000)},
        )
    ],
)
