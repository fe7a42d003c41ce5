"""In a flow with a small gap, few users could save much."""

from fractions import Fraction

from ...generators.families import Example
from ...generators.routing.networks import on_paths
from ..claim import Claim, Neighbour
from ..sources import ligett

few_users_gain = Claim(
    "few-users-gain",
    "margin*gaining_users <= daily_gap",
    over="routing",
    summary="The mass of users who could save a margin or more is at most the gap over that margin.",
    source=ligett("the note on Definition 4.2.5", derived=True),
    attained_by=lambda: Example(
        on_paths([0, "0.1"], days=[(1, ["0.9", "0.1"])]), parameters={"margin": Fraction(1, 10)}
    ),
    false_neighbours=[Neighbour("no square root", "gaining_users <= daily_gap", where="margin > daily_gap")],
)
