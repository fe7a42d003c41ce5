"""On steep links, traffic can oscillate far from equilibrium with almost no regret."""

from ...generators.routing.sequences import oscillation
from ..claim import Claim, Neighbour
from ..sources import ligett

slope_is_needed = Claim(
    "slope-is-needed",
    "regret <= 1/slope and least_daily_gap > 1/3",
    over=oscillation,
    where="overshoot == 1",
    summary="As the slope grows, regret can vanish while every day's gap stays above 1/3.",
    source=ligett("the example in Section 4.2.3", derived=True),
    attained_by=lambda: oscillation.example(narrowness=100, overshoot=1),
    false_neighbours=[Neighbour("a bound on the days with no slope in it", "daily_gap <= regret + sqrt(regret)")],
    share=0.1,
)

slope_is_needed_average = Claim(
    "slope-is-needed-average",
    "regret <= 2/slope and mean_flow_gap > 1/3",
    over=oscillation,
    where="overshoot == 3",
    summary="If the oscillation is lopsided, even the average flow keeps a gap above 1/3.",
    source=ligett("the example in Section 4.2.3", derived=True),
    attained_by=lambda: oscillation.example(narrowness=100, overshoot=3),
    false_neighbours=[Neighbour("a bound with no slope in it", "mean_flow_gap <= regret + 2*sqrt(regret)")],
    share=0.1,
)
