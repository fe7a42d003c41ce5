"""On most days, no path is much cheaper than what a user pays on average."""

from fractions import Fraction

from ...generators.families import Example
from ...generators.routing.sequences import seesaw
from ..claim import Claim, Neighbour
from ..sources import ligett
from .most_days import one_bad_day
from .regret_identity import stubborn_minority
from .terms import NORMALISED

OWN = "max(regret, max_regret)"  # each commodity stands for a user, whose own regret must be small too


def allowed_days(regret: str) -> str:
    return f"links*(slope*{regret})^(1/4)"


def hypotheses(regret: str) -> list[str]:
    slack = f"2*sqrt(slope*path_length*{regret}) + links^(3/4)*(slope*{regret})^(1/4)"
    return [*NORMALISED, f"margin >= {regret} + {slack}"]


user_near_daily_best = Claim(
    "user-near-daily-best",
    f"bargain_days <= {allowed_days(OWN)}",
    over="routing",
    where=hypotheses(OWN),
    summary="On all but a few days, a user's time-averaged cost is close to that day's cheapest path.",
    source=ligett("Corollary 4.5.2"),
    examples=lambda: [one_bad_day(), Example(seesaw(swing=Fraction(1, 1000)), parameters={"margin": 1})],
    false_neighbours=[
        Neighbour(
            "only the population's regret is small",
            f"bargain_days <= {allowed_days('regret')}",
            where=hypotheses("regret"),
            refuted_by=lambda: Example(stubborn_minority(), parameters={"margin": Fraction(1, 2)}),
        ),
        Neighbour("that day's cost in place of the average", f"overpaid_days <= {allowed_days(OWN)}"),
    ],
    share=0.5,
)
