"""No-regret play with affine latencies costs at most 5/2 times the optimum."""

from sympy import Rational

from ...games.kinds.congestion import CongestionGame
from ...generators.congestion.detour_ring import detour_ring
from ..claim import Claim, Neighbour
from ..sources import ligett
from ..symbols import cost, opt, pota, regret


def three_weighted_players() -> CongestionGame:
    """Weights 1, 2, 2. All on their first strategies is an equilibrium of cost 104, against 40."""
    return CongestionGame(
        resources={"p": "8*x", "q": "5*x", "r": "3*x"},
        players=[
            {"strategies": [["q", "r"], ["p"]]},
            {"strategies": [["p", "r"], ["q"]], "weight": 2},
            {"strategies": [["q"], ["r"]], "weight": 2},
        ],
    )


affine_pota = Claim(
    "affine-pota",
    cost <= Rational(5, 2) * opt + Rational(3, 2) * regret,
    over="affine-congestion",
    summary="With unit players and affine latencies, the price of total anarchy is 5/2.",
    source=ligett("Theorem 5.5.1 and Corollary 5.5.3", derived=True),
    attained_by=lambda: [detour_ring(players=3), detour_ring(players=4)],
    false_neighbours=[
        Neighbour("2.49 for 5/2", pota <= Rational(249, 100)),
        Neighbour("regret counted once", cost <= Rational(5, 2) * opt + regret),
        Neighbour(
            "weighted players",
            pota <= Rational(5, 2),
            over="weighted-congestion",
            refuted_by=three_weighted_players,
        ),
    ],
)
