"""The best path in hindsight is nearly as cheap at the average flow as it was on average."""

from fractions import Fraction

from ...generators.routing.sequences import rare_day, seesaw
from ..claim import Claim, Neighbour
from ..sources import ligett
from .terms import ROOT, WORST_COST

hindsight_path = Claim(
    "hindsight-path",
    f"hindsight_cost - mean_flow_best <= {ROOT}",
    over="routing",
    summary="The best paths in hindsight cost at most sqrt(s n R) more than the best at the average flow.",
    source=ligett("Lemma 4.4.2"),
    examples=lambda: rare_day(rarity=1000, kinked="second"),
    false_neighbours=[Neighbour("the constant 0.9", f"hindsight_cost - mean_flow_best <= 0.9*{ROOT}")],
    vacuous_when=f"{ROOT} > {WORST_COST}",
)

hindsight_path_drift = Claim(
    "hindsight-path-drift",
    "latency_drift <= slope",
    over="routing",
    summary="A link's latency strays from that of the average flow by at most sqrt(slope * covariance) on average.",
    source=ligett("inequality (4.7), in the proof of Lemma 4.4.2"),
    attained_by=lambda: seesaw(swing=Fraction(1, 10)),
    false_neighbours=[Neighbour("the slope squared", "latency_drift <= slope^2")],
    share=0.6,
)
