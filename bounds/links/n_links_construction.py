"""A play of n unit jobs on n links in which nobody has regret, yet the makespan is sqrt(n)/2."""

from sympy import Rational, sqrt

from ...generators.links.rotating_crowd import reordered_crowd, rotating_crowd
from ..claim import Claim, Neighbour, Rate
from ..sources import ligett
from ..symbols import cost, links, max_regret, opt, uniform_cost

n_links_construction = Claim(
    "n-links-construction",
    (cost >= sqrt(links) / 2 * opt) & (max_regret <= -Rational(3, 4)),
    over=rotating_crowd,
    summary="The price of total anarchy for makespan on n links is at least of order sqrt(n).",
    source=ligett("Theorem 5.5.7"),
    attained_by=lambda: [rotating_crowd.example(crowd=crowd) for crowd in (1, 2)],
    rate=Rate(cost, "crowd", [1, 2, 3], exponent=1 / 2, size="links"),
    false_neighbours=[
        Neighbour("makespan sqrt(n)", cost >= sqrt(links) * opt),
        Neighbour("worse than uniform play at every size", cost >= uniform_cost),
        Neighbour("the lone jobs in any order", max_regret <= 0, over=reordered_crowd),
    ],
)
