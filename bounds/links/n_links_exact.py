"""The exact worst makespan of no-regret play by n unit jobs on n links. It is about sqrt(n) + 1/2.

Deviating to a random link shows that the makespan m has E[m(m - 1)] <= n - 1 + regret, and whole numbers
have (m - j)(m - j - 1) >= 0. A crowd of j or j + 1 jobs, with all others alone, meets both.
"""

from sympy import Eq, Rational, floor, sqrt

from ...generators.families import Example
from ...generators.links.random_games import unit_links
from ...generators.parameters import Integer
from ..claim import Claim, Neighbour, Rate
from ..sources import ligett
from ..symbols import cost, j, players, pota, regret, uniform_cost, worst_cce

crowd = floor((1 + sqrt(4 * players - 3)) / 2)

n_links_exact = Claim(
    "n-links-exact",
    Eq(worst_cce, (crowd + 1) / 2 + (players - 1) / (2 * crowd), evaluate=False),
    over="unit-links",
    summary="The worst coarse correlated equilibrium of n unit jobs on n links, for every n.",
    source=ligett("Theorem 5.5.7", derived=True),
    attained_by=lambda: [unit_links(players=jobs) for jobs in (2, 3, 7, 36, 100, 1000)],
    rate=Rate(worst_cce, "players", [2**power for power in range(1, 13)], exponent=1 / 2),
    false_neighbours=[
        Neighbour("3/2, as on two links", pota <= Rational(3, 2)),
        Neighbour("the root of n", pota <= sqrt(players)),
        Neighbour("no worse than uniform play", worst_cce <= uniform_cost),
    ],
)

n_links_exact_regret = Claim(
    "n-links-exact-regret",
    cost <= (j + 1) / 2 + (players - 1 + regret) / (2 * j),
    over="unit-links",
    parameters={"players": Integer(2, 4, most=6), "j": Integer(1, 4, most=1000)},
    summary="The same bound for any play of n unit jobs on n links, in terms of its regret.",
    source=ligett("Theorem 5.5.7", derived=True),
    attained_by=lambda: [Example(unit_links(players=jobs), parameters={"j": 2}) for jobs in (3, 4)],
    false_neighbours=[Neighbour("no regret term", cost <= (j + 1) / 2 + (players - 1) / (2 * j))],
)
