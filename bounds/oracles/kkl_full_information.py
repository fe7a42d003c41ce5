"""Any approximation oracle gives alpha-regret O(T^(-1/2)) with full information.

The radius R must bound every decision. A bound on the oracle's answers alone is not enough, since the best
decision may be one that it never returns. A later window starts with a point of length at most (alpha + 2) R,
so within (2 alpha + 2) R of every comparator: the three terms become 2 (alpha + 1), (alpha + 1)/2 and 1.
"""

from ...generators.oracles.reduction_runs import (
    online_paths,
    online_tsp,
    online_tsp_costliest,
    oracle_reduction,
    oracle_reduction_constant,
    oracle_reduction_listed,
    oracle_reduction_set_cover,
    unseen_optimum,
)
from ...generators.oracles.sequences import ANY_STEPS
from ...generators.parameters import Integer
from ..claim import Claim, Neighbour, Rate
from ..sources import ligett

UNIT = "radius * weight_radius / sqrt(rounds)"
BOUND = f"regret <= (alpha + 2) * {UNIT}"
ALL_STEPS = {"steps": ANY_STEPS, "rounds": Integer(10, 200, least=1, most=10**10)}
ONE_OVER_T = Neighbour("the rate 1/T", "regret <= (alpha + 2) * radius * weight_radius / rounds")
NO_REGRET = Neighbour("no regret at all", "regret <= 0")
TRIANGLE = {"nodes": 3, "links": [[1] * 3] * 3, "lengths": [1], "costs": [[[[0, 0, 1], [0] * 3, [0] * 3]]]}

kkl_full_information = Claim(
    "kkl-full-information",
    BOUND,
    over=oracle_reduction_listed,
    parameters=ALL_STEPS,
    summary="Any approximation oracle gives alpha-regret O(T^(-1/2)), for any decisions and any cone of weights.",
    source=ligett("Theorem 3.3.2"),
    examples=lambda: [
        *(oracle_reduction_constant(rounds=rounds, steps="printed") for rounds in (16, 100, 1000, 4000)),
        oracle_reduction_constant(rounds=10**6, steps="line-search"),
    ],
    rate=Rate("regret", "rounds", [10**power for power in range(2, 7)], -1 / 2, over=oracle_reduction_constant),
    share=0.6,
    false_neighbours=[
        Neighbour("a third of the constant", f"regret <= (alpha + 2) / 3 * {UNIT}"),
        ONE_OVER_T,
        Neighbour("a tolerance sqrt(T) times as large", over="oracle-reduction:loose-tolerance"),
        Neighbour("playing the oracle's last answer", over="oracle-reduction:last-answer"),
        Neighbour(
            "a radius that bounds only the oracle's answers",
            "regret <= (alpha + 2) * stated_radius * weight_radius / sqrt(rounds)",
            over=unseen_optimum,
            parameters={},
        ),
    ],
)

kkl_full_information_calls = Claim(
    "kkl-full-information-calls",
    "most_calls <= 4 * (alpha + 2)^2 * rounds + 1",
    over=oracle_reduction_listed,
    parameters=ALL_STEPS,
    summary="The oracle calls of one round.",
    source=ligett("Theorem 3.3.2"),
    share=0.4,
    false_neighbours=[Neighbour("no more calls than rounds", "most_calls <= rounds")],
)

kkl_windows = Claim(
    "kkl-windows",
    f"window_regret <= (5*alpha + 7) / 2 * {UNIT}",
    over=oracle_reduction_listed,
    parameters={"windows": Integer(2, 4, most=100), "phases": Integer(2, 3, least=1, most=32)},
    summary="The reduction has low alpha-regret on every window of T rounds, whatever came before.",
    source=ligett("Result 3.1.1", derived=True),
    examples=lambda: oracle_reduction(
        steps="line-search", rounds=2500, dimension=2, lengths=[1, 1], costs=[[[1, 0]], [[0, 1]]], windows=4
    ),
    share=0.4,
    false_neighbours=[
        Neighbour("the constant 1", f"window_regret <= {UNIT}"),
        Neighbour(
            "Hedge keeps up with a switch too",
            "total_cost - shifting_cost <= 2 * 6 * sqrt(rounds / 2)",
            over="switching-costs:hedge",
            parameters={"switches": Integer(1, 1), "actions": Integer(2, 2)},
        ),
    ],
)

online_set_cover_claim = Claim(
    "online-set-cover",
    BOUND,
    over=oracle_reduction_set_cover,
    summary="With the greedy oracle the reduction has low alpha-regret on set cover, where the leader has not.",
    source=ligett("Theorem 3.3.2"),
    share=0.4,
    false_neighbours=[ONE_OVER_T],
)

online_paths_claim = Claim(
    "online-shortest-paths",
    BOUND,
    over=online_paths,
    summary="The reduction has low regret on shortest paths.",
    source=ligett("Theorem 3.3.2"),
    share=0.3,
    false_neighbours=[ONE_OVER_T],
)

online_tsp_claim = Claim(
    "online-tsp",
    BOUND,
    over=online_tsp,
    summary="With Christofides' algorithm the reduction has low 3/2-regret on the travelling salesman's problem.",
    source=ligett("Theorem 3.3.2"),
    examples=lambda: online_tsp(rounds=100, **TRIANGLE),
    false_neighbours=[NO_REGRET],
)

online_tsp_costliest_claim = Claim(
    "online-tsp-costliest",
    BOUND,
    over=online_tsp_costliest,
    summary="The same holds with the costliest oracle of ratio 3/2, which is quick enough to search far more tours.",
    source=ligett("Theorem 3.3.2"),
    false_neighbours=[NO_REGRET],
)
