"""No-regret play with affine latencies costs at most 5/2 times the optimum."""

from sympy import Rational

from ...generators.congestion.detour_ring import detour_ring
from ...generators.congestion.networks import MOST_NODES, two_way_triangle
from ...generators.congestion.tight import golden_triangle
from ...generators.parameters import Array, Integer
from ..claim import Claim, Neighbour
from ..proofs.smoothness import Smoothness
from ..sources import ligett
from ..symbols import cost, opt, pota, regret

BOUND = cost <= Rational(5, 2) * opt + Rational(3, 2) * regret
PROOF = Smoothness(Rational(5, 3), Rational(1, 3))

affine_pota = Claim(
    "affine-pota",
    BOUND,
    over="affine-congestion",
    summary="With unit players and affine latencies, the price of total anarchy is 5/2.",
    source=ligett("Theorem 5.5.1 and Corollary 5.5.3", derived=True),
    proof=PROOF,
    attained_by=lambda: [detour_ring(players=3), detour_ring(players=4)],
    false_neighbours=[
        Neighbour("2.49 for 5/2", pota <= Rational(249, 100)),
        Neighbour("regret counted once", cost <= Rational(5, 2) * opt + regret),
        Neighbour(
            "weighted players",
            pota <= Rational(5, 2),
            over="weighted-congestion",
            refuted_by=lambda: golden_triangle(light=1, heavy=2),
        ),
    ],
)

on_networks = Claim(
    "affine-pota-networks",
    BOUND,
    over="network-congestion",
    # Bad equilibria need crowding, and constant terms only dilute it. The search may still add them.
    parameters={
        "nodes": Integer(3, 3, least=2, most=MOST_NODES),
        "players": Integer(4, 5, least=1, most=12),
        "slopes": Array(Integer(0, 1, most=1000), "nodes", "nodes"),
        "constants": Array(Integer(0, 0, most=1000), "nodes", "nodes"),
    },
    summary="The bound 5/2 is still tight when strategies are paths through a graph.",
    source=ligett("Theorem 5.5.1", derived=True),
    proof=PROOF,
    attained_by=two_way_triangle,
    false_neighbours=[Neighbour("the nonatomic 4/3", pota <= Rational(4, 3))],
    share=0.5,
)
