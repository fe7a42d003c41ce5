"""How fast Hedge brings the average flow to equilibrium when the slope is bounded."""

from ...dynamics import traffic
from ...generators.routing.networks import on_paths
from ...generators.routing.sequences import hedge_routing, rare_day
from ..claim import Claim, Neighbour
from ..sources import ligett
from .terms import NORMALISED, ROOT

# The days needed for a gap of e, max(2 n^2 log(N) / e^2, 128 s^2 n^4 log(N) / e^4), solved for e.
FLAT_TERM = "path_length*sqrt(2*log(paths)/rounds)"
SLOPE_TERM = "path_length*(128*slope^2*log(paths)/rounds)^(1/4)"

general_rate = Claim(
    "general-rate",
    f"mean_flow_gap <= max({FLAT_TERM}, {SLOPE_TERM})",
    over=hedge_routing,
    where=NORMALISED,
    summary="After T days of Hedge, the average flow's gap is at most of order n (s^2 log(N) / T)^(1/4).",
    source=ligett("Corollary 4.4.4", derived=True),
    examples=lambda: traffic.hedge_days(on_paths([0, 1]), 100),
    false_neighbours=[Neighbour("the slope's term alone", f"mean_flow_gap <= {SLOPE_TERM}")],
    share=0.4,
)

general_rate_regret = Claim(
    "general-rate-regret",
    f"mean_flow_gap <= max(2*regret, 4*{ROOT})",
    over="routing",
    summary="The average flow's gap is at most e once the regret is below both e/2 and e^2/(16 s n).",
    source=ligett("Corollary 4.4.4", derived=True),
    examples=lambda: rare_day(rarity=100, kinked="both"),
    false_neighbours=[
        Neighbour("the slope's term alone", f"mean_flow_gap <= 4*{ROOT}"),
        Neighbour("the regret's term alone", "mean_flow_gap <= 2*regret"),
    ],
    share=0.5,
)
