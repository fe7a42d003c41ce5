"""With weighted players and affine latencies, the square of the golden ratio takes the place of 5/2."""

from sympy import Rational, sqrt

from ...generators.congestion.tight import golden_triangle
from ..claim import Claim, Neighbour
from ..proofs.smoothness import WeightedSmoothness
from ..sources import tardos
from ..symbols import cost, opt, pota, weighted_regret

GOLDEN = (1 + sqrt(5)) / 2

weighted = Claim(
    "affine-pota-weighted",
    cost <= (3 + sqrt(5)) / 2 * opt + (1 + sqrt(5) / 5) * weighted_regret,
    over="weighted-congestion",
    summary="With any weights and affine latencies, the price of total anarchy is (3 + sqrt(5))/2.",
    source=tardos("examples of smoothness bounds", derived=True),
    proof=WeightedSmoothness(1 + GOLDEN / 2, (GOLDEN - 1) / 2),
    examples=lambda: [golden_triangle(light=5, heavy=8), golden_triangle(light=55, heavy=89)],
    false_neighbours=[
        Neighbour("2.6 for 2.618", pota <= Rational(13, 5)),
        Neighbour("regret counted once", cost <= (3 + sqrt(5)) / 2 * opt + weighted_regret),
    ],
)
