"""The average flow costs little more at its own latencies than at the average latencies."""

from ...generators.routing.sequences import rare_day
from ..claim import Claim, Neighbour
from ..sources import ligett
from .terms import ROOT, WORST_COST

hindsight_cost = Claim(
    "hindsight-cost",
    f"mean_flow_cost - mixed_cost <= {ROOT}",
    over="routing",
    summary="The average flow costs at most sqrt(s n R) more than it would at the average latencies.",
    source=ligett("Lemma 4.4.3"),
    examples=lambda: rare_day(rarity=1000, kinked="first"),
    false_neighbours=[
        Neighbour("the constant 0.9", f"mean_flow_cost - mixed_cost <= 0.9*{ROOT}"),
        Neighbour("no root term", "mean_flow_cost <= mixed_cost"),
    ],
    vacuous_when=f"{ROOT} > {WORST_COST}",
)
