"""In a location game, a seller with no regret gets 1/(3k - 2) of the most that k sellers can sell.

Pool the k - 1 rivals of two random rounds with the k best locations. These 3k - 2 sell at least that most, and each
sells no less when alone against the rivals of another round. The thesis prints the limit of the ratio, 3.
"""

from ...generators.location.tight import malls_and_villages
from ..claim import Claim, Neighbour
from ..sources import ligett
from ..symbols import hindsight, max_regret, most_sold, opt, players, round_welfare, welfare

location_pota = Claim(
    "location-pota",
    most_sold / (3 * players - 2) <= hindsight,
    over="location",
    summary="Against any rivals, a seller's sales and regret add up to 1/(3k - 2) of the most that can be sold.",
    source=ligett("Theorem 5.3.8", derived=True),
    attained_by=lambda: [malls_and_villages(players=sellers) for sellers in (2, 3)],
    false_neighbours=[Neighbour("the ratio 2", opt / 2 <= hindsight)],
    share=0.5,
)

floor = players * opt / (3 * players - 2)

location_pota_ratio = Claim(
    "location-pota-ratio",
    floor <= welfare + max_regret,
    over="location",
    summary="The price of total anarchy of location games is 3 - 2/k, the same as their price of anarchy.",
    source=location_pota.source,
    attained_by=location_pota.attained_by,
    false_neighbours=[
        Neighbour("the ratio 2", opt / 2 <= welfare + max_regret),
        Neighbour("the average of each round's least sales", floor <= round_welfare + max_regret),
    ],
)

location_pota_gravity = Claim(
    "location-pota-gravity",
    location_pota.statement,
    over="gravity",
    summary="The same floor under the gravity rule, where customers may also buy nothing.",
    source=location_pota.source,
    false_neighbours=[Neighbour("a fair share of it", most_sold / players <= hindsight)],
    share=0.2,
)
