"""The paper's claims. Check them with `pigou check conjectures.py`, or with `pytest`."""

from pigou.bounds import Claim, Neighbour
from rush_hour import RushHour, rush_hour

anarchy = Claim(
    "rush-hour-anarchy",
    "pota <= 2",
    over=rush_hour,
    summary="Commuters with no regret pay at most twice the optimum.",
    false_neighbours=[Neighbour("learning is free", "pota <= 1")],
)

cheapest_trip = Claim(
    "rush-hour-floor",
    "opt >= players * (least_toll + 1)",
    over=rush_hour,
    summary="Everyone pays a toll, and counts in her own crowd.",
    attained_by=RushHour(commuters=2, tolls=[1, 1], spill=0),
)

first_draft = Claim(
    "rush-hour-no-crowds",
    "peak < players",
    over=rush_hour,
    where="max_regret <= 0",
    summary="Our first draft said that learners never all leave together. They do.",
    expected="refuted",
)
