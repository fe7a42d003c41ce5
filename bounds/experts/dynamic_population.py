"""Adaptive learners stay near the optimum of each round while players are replaced.

Cut each seat's time where its player or her optimal action changes. Freezing bounds the loss on each piece,
and smoothness turns the sum into a bound on the social cost. The slack in smoothness would hide a faulty
learner, so each link is a claim of its own.
"""

from fractions import Fraction

from ...games.kinds.populations import CongestionPopulation
from ...generators.experts.populations import moving_obstacle
from ...generators.parameters import Choice, Integer, Rational
from ..claim import Claim, Neighbour
from ..sources import tardos
from .settings import TENTH, played_by
from .shifting import RESTART

SOURCE = tardos("dynamic populations", derived=True)
FACTOR = "((1 + epsilon)/(1 - epsilon))"
ADDITIVE = f"({RESTART} / (1 - epsilon))"

# The bound says something only if changes are rare and the optimum is far below the most that can be paid.
INFORMATIVE = {
    "turnover": Rational(0, "1/200", decades=1),
    "epsilon": Rational("1/20", "1/4"),
    "rounds": Integer(2000, 4000, least=1, most=10**8),
    "detour": Choice(5, 20, 100),
}


def slow_detours(turnover: object) -> CongestionPopulation:
    """Each type has a fast link, and a slow one that a newcomer has to learn to avoid."""
    return CongestionPopulation(
        resources={"a": "x", "b": "x", "slow": "40*x"},
        types=[[["a"], ["slow"]], [["b"], ["slow"]]],
        players=2,
        turnover=turnover,
        rounds=4000,
        epsilon=TENTH,
    )


def _bound(pieces: str) -> str:
    return f"total_cost <= ({FACTOR}*(5/3)*total_opt + {pieces}*cost_range*{ADDITIVE}) / (1 - {FACTOR}/3)"


dynamic_population = Claim(
    "dynamic-population",
    _bound("pieces"),
    over="congestion-turnover",
    where="epsilon < 1/2",
    parameters=INFORMATIVE,
    summary="With affine latencies, freezing learners cost a constant times the optimum, plus a term for each change.",
    source=SOURCE,
    examples=lambda: [slow_detours(0), slow_detours("1/2000")],
    false_neighbours=[
        Neighbour("turnover costs nothing", _bound("players"), parameters={}, refuted_by=lambda: slow_detours(TENTH)),
    ],
    share=0.7,
)

dynamic_population_learning = Claim(
    "dynamic-population-learning",
    f"piece_excess <= {RESTART}",
    over="congestion-turnover",
    where="epsilon <= 0.68",
    summary="Each seat pays freezing's additive term once for each change of its player or of her optimal action.",
    source=SOURCE,
    examples=lambda: moving_obstacle(learner="freeze-shifting", rounds=4000, turnover=Fraction(1, 500)),
    false_neighbours=[
        Neighbour(
            "plain Hedge under turnover",
            over=moving_obstacle,
            parameters=played_by("small-loss-hedge"),
            refuted_by=lambda: moving_obstacle(learner="small-loss-hedge", rounds=20_000, turnover=Fraction(1, 1000)),
        )
    ],
    share=0.7,
)

dynamic_population_smoothness = Claim(
    "dynamic-population-smoothness",
    "total_deviation <= (5/3)*total_opt + total_cost/3",
    over="congestion-turnover",
    summary="Affine congestion games are (5/3, 1/3)-smooth in every round, whoever is playing.",
    source=SOURCE,
    vacuous_when="total_deviation == 0",
    false_neighbours=[Neighbour("a deviation costs what it does in the optimum", "total_deviation <= total_opt")],
    share=0.7,
)
