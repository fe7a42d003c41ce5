"""With latencies of bounded slope, low regret brings the average flow near equilibrium."""

from ...generators.routing.sequences import oscillation, rare_day
from ..claim import Claim, Neighbour
from ..sources import ligett
from .terms import ROOT, WORST_COST

EXCESS = "mean_flow_gap - regret"  # measured against the root term alone, or a slope of 0 would look tight

general_average_flow = Claim(
    "general-average-flow",
    f"{EXCESS} <= 2*{ROOT}",
    over="routing",
    summary="The average flow's gap is at most R + 2 sqrt(s n R). The constant 2 is never reached.",
    source=ligett("Theorem 4.4.1"),
    examples=lambda: [rare_day(rarity=1000, kinked="both"), oscillation(narrowness=100, overshoot=3)],
    false_neighbours=[
        Neighbour("the constant 1", f"{EXCESS} <= {ROOT}"),
        Neighbour("no slope", f"{EXCESS} <= 2*demand*sqrt(path_length*regret)"),
    ],
    vacuous_when=f"regret + 2*{ROOT} > {WORST_COST}",
)

general_average_flow_sharp = Claim(
    "general-average-flow-sharp",
    f"{EXCESS} <= demand*sqrt(2*slope*path_length*regret)",
    over="routing",
    summary="The average flow's gap is at most R + sqrt(2 s n R), and one rare day comes arbitrarily close to that.",
    source=ligett("Theorem 4.4.1", derived=True),
    examples=lambda: rare_day(rarity=1000, kinked="both"),
    false_neighbours=[Neighbour("the constant 1.4", f"{EXCESS} <= 1.4*{ROOT}")],
    vacuous_when=f"regret + sqrt(2)*{ROOT} > {WORST_COST}",
)

general_average_flow_cost = Claim(
    "general-average-flow-cost",
    f"cost - mean_flow_best - regret <= {ROOT}",
    over="routing",
    summary="The time-averaged cost is within R + sqrt(s n R) of the cheapest paths at the average flow.",
    source=ligett("the remark after Corollary 4.4.4"),
    examples=lambda: rare_day(rarity=1000, kinked="second"),
    false_neighbours=[Neighbour("no root term", "cost <= mean_flow_best + regret")],
    vacuous_when=f"regret + {ROOT} > {WORST_COST}",
    share=0.5,
)
