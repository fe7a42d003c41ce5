"""The price of anarchy of location games: 2 as printed, which is false, and 3 - 2/k.

The scan of the thesis has lost the constant of Theorem 5.3.7; the v/2 in its proof fixes it as 2. The proof
has a seller copy the best of the pooled locations, but if that is a rival's she earns only half of it.
"""

from ...generators.location.tight import malls_and_villages
from ..claim import Claim, Neighbour
from ..sources import ligett
from ..symbols import players, poa_pure

location_poa_as_printed = Claim(
    "location-poa-as-printed",
    poa_pure <= 2,
    over="location",
    summary="An erratum: three sellers have a pure equilibrium of ratio 7/3. The scan has lost the "
    "theorem's constant, and its proof fixes it as 2.",
    source=ligett("Theorem 5.3.7"),
    expected="refuted",
    examples=lambda: malls_and_villages(players=3),
)

location_poa = Claim(
    "location-poa",
    poa_pure <= 3 - 2 / players,
    over="location",
    summary="The repaired bound for location games, which is 2 only for two sellers.",
    source=ligett("Theorems 5.3.7 and 5.3.8", derived=True),
    attained_by=lambda: [malls_and_villages(players=sellers) for sellers in (2, 3, 4)],
    false_neighbours=[Neighbour("the Hotelling ratio", poa_pure <= 2 - 2 / players)],
)
