"""On most days the flow is near equilibrium. The printed bound needs a slope no smaller than the regret."""

from fractions import Fraction

from ...generators.families import Example
from ...generators.routing.networks import on_paths
from ...generators.routing.sequences import seesaw
from ..claim import Claim, Neighbour
from ..sources import ligett
from .terms import NORMALISED

FOURTH_ROOT = "(slope*regret)^(1/4)"
FEW_FAR_DAYS = f"far_days <= links*{FOURTH_ROOT}"
PRINTED_MARGIN = f"margin >= regret + 2*sqrt(slope*path_length*regret) + 2*links^(3/4)*{FOURTH_ROOT}"


def one_bad_day() -> Example:
    """On constant links 0 and 1, everyone errs on one day in ten. The printed bound allows no such day."""
    return Example(on_paths([0, 1], days=[(9, [1, 0]), (1, [0, 1])]), parameters={"margin": Fraction(1, 10)})


def nearly_flat_links() -> Example:
    """The same fault with strictly rising latencies."""
    game = on_paths(["x/10000", "1 + (x - 1)/10000"], days=[(23, [1, 0]), (2, ["7/8", "1/8"])])
    return Example(game, parameters={"margin": Fraction(12, 100)})


most_days_as_printed = Claim(
    "most-days-as-printed",
    FEW_FAR_DAYS,
    over="routing",
    where=[*NORMALISED, PRINTED_MARGIN],
    expected="refuted",
    summary="False when the slope is below the regret, as flow can move onto a dear, flat link. See daily-gap.",
    source=ligett("Theorem 4.5.1"),
    examples=lambda: [one_bad_day(), nearly_flat_links()],
)

most_days = Claim(
    "most-days",
    FEW_FAR_DAYS,
    over="routing",
    where=[*NORMALISED, PRINTED_MARGIN, "slope >= regret"],
    summary="The printed bound on the share of days far from equilibrium holds if the slope is at least the regret.",
    source=ligett("Theorem 4.5.1", derived=True),
    examples=lambda: Example(seesaw(swing=Fraction(1, 1000)), parameters={"margin": 1}),
    false_neighbours=[Neighbour("any slope", where=[*NORMALISED, PRINTED_MARGIN], refuted_by=nearly_flat_links)],
    share=0.4,
)
