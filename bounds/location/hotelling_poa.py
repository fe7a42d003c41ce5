"""At a mixed Nash equilibrium of a Hotelling game, every seller expects k/(2k - 2) of a fair share."""

from ...generators.location.tight import one_town_short
from ..claim import Claim, Neighbour
from ..sources import ligett
from ..symbols import players, poa_mixed

hotelling_poa = Claim(
    "hotelling-poa",
    poa_mixed <= 2 - 2 / players,
    over="hotelling",
    summary="The price of anarchy of a Hotelling game is (2k - 2)/k. Welfare is the least expected sales.",
    source=ligett("Theorem 5.3.1"),
    attained_by=lambda: [one_town_short(players=sellers) for sellers in (2, 3, 4, 5)],
    false_neighbours=[
        Neighbour("a fair share for all", poa_mixed <= 1),
        Neighbour(
            "the expectation of the least sales",
            "opt <= (2 - 2/players)*round_welfare",
            over="ring-of-tastes",
            where="max_regret <= 0 and correlation == 0",
        ),
    ],
    share=0.4,
)
