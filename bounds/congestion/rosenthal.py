"""Congestion games of unit players have an exact potential, whatever their latencies."""

from sympy import And

from ...games.kinds.congestion import CongestionGame
from ..claim import Claim, Neighbour
from ..sources import ligett
from ..symbols import cycle_gain, minimiser_gain, potential_error, pure_equilibria, social_error


def two_jobs(*weights: int) -> CongestionGame:
    players = [{"strategies": [["a"], ["b"]], "weight": weight} for weight in weights]
    return CongestionGame(resources={"a": "x", "b": "x"}, players=players)


rosenthal = Claim(
    "rosenthal",
    And(potential_error <= 0, minimiser_gain <= 0, pure_equilibria >= 1),
    over="any-congestion",
    summary="A lone move changes the potential as it does the mover's cost, so each minimiser is a pure equilibrium.",
    source=ligett("Section 2.1"),
    false_neighbours=[
        Neighbour(
            "weighted players have an exact potential",
            cycle_gain <= 0,
            over="weighted-congestion",
            refuted_by=lambda: two_jobs(1, 2),
        ),
        Neighbour("the social cost is a potential", social_error <= 0, refuted_by=lambda: two_jobs(1, 1)),
    ],
    share=0.4,
)
