"""Whatever the latencies, selfish traffic costs no more than the optimum of twice as much."""

from fractions import Fraction

from ...generators.families import Example
from ...generators.parameters import Rational
from ...generators.routing.networks import on_paths
from ...generators.routing.sequences import needless_tour
from ..claim import Claim, Neighbour
from ..sources import tardos

double_traffic = Claim(
    "double-traffic",
    "cost <= double_opt + 2*regret",
    over="routing",
    summary="The time-averaged cost is at most the optimum for twice the demand, plus twice the regret.",
    source=tardos("(1, 1)-smoothness of increasing congestion costs", derived=True),
    examples=lambda: [needless_tour(narrowness=100), on_paths(["x^64", 1], days=[(1, [1, 0])])],
    false_neighbours=[
        Neighbour("the regret counted once", "cost - regret <= double_opt"),
        Neighbour(
            "half as much again in place of twice",
            "nash_cost <= extra_opt",
            where="extra == 1/2",
            parameters={"extra": Rational(0, 1)},
            refuted_by=lambda: Example(on_paths(["x^4", 1]), parameters={"extra": Fraction(1, 2)}),
        ),
    ],
    share=0.2,
)

double_traffic_any_factor = Claim(
    "double-traffic-any-factor",
    "extra*cost <= extra_opt + (1 + extra)*regret",
    over="routing",
    parameters={"extra": Rational(0, 3)},
    summary="For any g, g times the cost is at most the optimum for 1 + g times the demand, plus 1 + g regrets.",
    source=tardos("(1, 1)-smoothness of increasing congestion costs", derived=True),
    examples=lambda: Example(needless_tour(narrowness=8), parameters={"extra": 1}),
    false_neighbours=[Neighbour("1 + g times the cost", "(1 + extra)*cost <= extra_opt + (1 + extra)*regret")],
    share=0.2,
)
