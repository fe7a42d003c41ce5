"""Where the perturbed leader works: with an exact oracle, a pointwise approximation or an FPTAS.

Let r be the largest cost, A the largest sum of weights, D the decisions' diameter and N their largest sum.
Shifting the perturbation's cube by a round's weights moves at most A/sqrt(t) of it, so seeing them in advance
saves at most 2 r A sqrt(T), whatever the oracle. An exact leader who does see them is within D sqrt(T) of the
best. A pointwise answer costs at most alpha times hers. An answer of ratio 1 + e adds, in each round, at most
e times the least perturbed total, which is at most T opt + N sqrt(T): so e must be of order 1/T.
"""

from ...generators.experts.contests import hannan_minimax
from ...generators.oracles.leader_runs import fptas_oracle, luring_oracle_perturbed, pointwise_oracle
from ...generators.parameters import Integer
from ..claim import Claim, Neighbour, Rate
from ..sources import ligett

HANNAN = "2 * largest_cost * weight_sum + diameter"
LURED = {"dimension": Integer(9, 12), "length": Integer(10**5, 10**6)}

ftpl_hannan = Claim(
    "ftpl-hannan",
    "regret <= (2*actions + 2) / sqrt(rounds)",
    over="adversaries:perturbed-leader",
    summary="With an exact oracle the perturbed leader's total regret is at most (2rA + D) sqrt(T).",
    source=ligett("Section 3.1.1", derived=True),
    examples=lambda: [hannan_minimax(rounds=rounds) for rounds in (10, 100, 1000)],
    rate=Rate("regret", "rounds", [1000, 2000, 4000], -1 / 2, over=hannan_minimax),
    share=0.3,
    false_neighbours=[
        Neighbour("the constant 1", "regret <= 1 / sqrt(rounds)"),
        Neighbour("no perturbation", over="adversaries:follow-the-leader"),
    ],
)

ftpl_pointwise = Claim(
    "ftpl-pointwise",
    f"regret <= alpha * ({HANNAN}) / sqrt(rounds)",
    over=pointwise_oracle,
    summary="The perturbed leader has low alpha-regret if the oracle approximates the best decision entry by entry.",
    examples=lambda: pointwise_oracle(
        rounds=2500, lengths=[1], costs=[[[1, 0], [0, 1]]], decisions=[[1, 0], [0, 1]], alpha=1
    ),
    source=ligett("Section 3.1.1", derived=True),
    share=0.3,
    false_neighbours=[
        Neighbour("any approximation oracle", over=luring_oracle_perturbed, parameters=LURED),
        Neighbour("no alpha before the optimum", f"cost - opt <= alpha * ({HANNAN}) / sqrt(rounds)"),
    ],
)

ftpl_fptas = Claim(
    "ftpl-fptas",
    f"cost <= (1 + (alpha - 1)*rounds) * opt + ({HANNAN} + (alpha - 1) * rounds * decision_sum) / sqrt(rounds)",
    over=fptas_oracle,
    summary="An oracle of ratio 1 + e/T makes the perturbed leader (1 + e)-competitive.",
    source=ligett("Section 3.1.1", derived=True),
    share=0.3,
    false_neighbours=[
        Neighbour(
            "the oracle's ratio need not shrink with T",
            f"cost <= alpha * opt + ({HANNAN} + (alpha - 1) * decision_sum) / sqrt(rounds)",
            over=luring_oracle_perturbed,
            parameters=LURED,
        )
    ],
)
