"""Low regret keeps the days themselves near equilibrium, on average."""

from fractions import Fraction

from ...generators.families import Example
from ...generators.routing.networks import on_paths
from ...generators.routing.sequences import rotating_vacancy, seesaw
from ..claim import Claim, Neighbour
from ..sources import ligett
from .terms import ROOT, WORST_COST

daily_gap = Claim(
    "daily-gap",
    f"daily_gap - regret <= {ROOT}",
    over="routing",
    summary="The mean daily gap is at most R + sqrt(s n R), however many links there are.",
    source=ligett("Theorem 4.5.1", derived=True),
    examples=lambda: [rotating_vacancy(links=10), seesaw(swing=Fraction(1, 10))],
    false_neighbours=[
        Neighbour("no root term", "daily_gap <= regret"),
        Neighbour(
            "on every day",
            f"largest_daily_gap - regret <= {ROOT}",
            refuted_by=lambda: on_paths([0, 1], days=[(9, [1, 0]), (1, [0, 1])]),
        ),
    ],
    vacuous_when=f"regret + {ROOT} > {WORST_COST}",
)

daily_gap_share = Claim(
    "daily-gap-share",
    f"margin*far_days <= regret + {ROOT}",
    over="routing",
    summary="The share of days with a gap above a margin is at most R + sqrt(s n R) over that margin.",
    source=ligett("Theorem 4.5.1", derived=True),
    examples=lambda: Example(rotating_vacancy(links=10), parameters={"margin": Fraction(11, 100)}),
    false_neighbours=[Neighbour("no root term", "margin*far_days <= regret")],
    share=0.5,
)
