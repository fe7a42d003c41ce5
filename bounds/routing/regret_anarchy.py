"""Traffic with no regret costs no more than the price of anarchy allows."""

from fractions import Fraction

from ...generators.routing.networks import on_paths
from ...generators.routing.sequences import X, braess_habit
from ..claim import Claim, Neighbour
from ..sources import ligett
from .anarchy_value import ALPHA

regret_anarchy = Claim(
    "regret-anarchy",
    "cost <= 4/3*(opt + regret)",
    over="affine-routing",
    summary="With affine latencies and any number of commodities, the cost is at most 4/3 of optimum plus regret.",
    source=ligett("Theorem 4.6.3", derived=True),
    attained_by=lambda: [
        *[braess_habit(saving=saving) for saving in (0, Fraction(1, 10), 1)],
        on_paths([X, X], [[0], [1], [0, 1]], [(1, [0, 0, 1])]),
    ],
    false_neighbours=[
        Neighbour("as remarked, with the regret outside the factor", "cost <= 4/3*opt + regret"),
        Neighbour("1.33 for 4/3", "cost <= 1.33*(opt + regret)"),
    ],
    share=0.5,
)

regret_anarchy_polynomial = Claim(
    "regret-anarchy-polynomial",
    f"cost <= {ALPHA}*(feasible_cost + regret)",
    over="polynomial-routing",
    where="degree >= 1",
    summary="With polynomial latencies, the cost is at most the degree's price of anarchy times optimum plus regret.",
    source=ligett("Theorem 4.6.3", derived=True),
    examples=lambda: [on_paths([f"x^{degree}", 1], days=[(1, [1, 0])]) for degree in (2, 4)],
    false_neighbours=[Neighbour("4/3 for every degree", "cost <= 4/3*(opt + regret)")],
    share=0.3,
)

regret_anarchy_chain = Claim(
    "regret-anarchy-chain",
    "hindsight_cost <= opt + cost/4",
    over="affine-routing",
    summary="A step of the proof: the best fixed paths cost at most the optimum plus a quarter of the cost.",
    source=ligett("the proof of Theorem 4.6.3", derived=True),
    attained_by=lambda: braess_habit(saving=Fraction(1, 10)),
    false_neighbours=[Neighbour("a fifth for a quarter", "hindsight_cost <= opt + cost/5")],
    share=0.3,
)
