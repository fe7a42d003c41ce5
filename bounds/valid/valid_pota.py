"""In a valid game with monotone welfare, no-regret play reaches half the optimum.

Adding the optimum's sets to those played gives at least the optimum. By submodularity each adds no more than
its player would earn by moving there, which is her payoff plus her regret; and payoffs sum to at most the welfare.
"""

from ...generators.valid.random_games import VALID
from ...generators.valid.tight import crowded_capital, spoiler, squatter
from ..claim import Claim, Neighbour
from ..sources import ligett
from ..symbols import opt, players, regret, welfare

MONOTONE = "is_monotone == 1"

NOT_MONOTONE = Neighbour("welfare that is not monotone", over="set-function", where=VALID, refuted_by=spoiler)

valid_pota = Claim(
    "valid-pota",
    opt <= 2 * welfare + regret,
    over="valid",
    where=MONOTONE,
    summary="The price of total anarchy of a valid game with monotone welfare is 2.",
    source=ligett("Corollary 5.4.5", derived=True),
    attained_by=squatter,
    examples=lambda: crowded_capital(players=3),
    false_neighbours=[
        Neighbour("2 - 1/k for any shares", opt <= (2 - 1 / players) * welfare + regret),
        Neighbour("no regret term", opt <= 2 * welfare),
        NOT_MONOTONE,
    ],
)

market_sharing_pota = Claim(
    "market-sharing-pota",
    opt <= (2 - 1 / players) * welfare + regret,
    over="market-sharing",
    summary="With equal shares the ratio is 2 - 1/k, since joining a market earns at least 1/k of it.",
    source=ligett("Section 5.4.1 and Corollary 5.4.5", derived=True),
    attained_by=lambda: [crowded_capital(players=count) for count in (2, 3, 4)],
    false_neighbours=[
        Neighbour("3/2 for any number of players", opt <= 3 * welfare / 2 + regret),
        Neighbour("unequal shares", over="coverage", refuted_by=squatter),
    ],
)
