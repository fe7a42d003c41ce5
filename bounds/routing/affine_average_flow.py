"""With affine latencies, the average flow is within the regret of equilibrium."""

from fractions import Fraction

from ...generators.routing.networks import on_paths
from ...generators.routing.sequences import rare_day, seesaw
from ..claim import Claim, Neighbour
from ..sources import ligett

affine_average_flow = Claim(
    "affine-average-flow",
    "mean_flow_gap <= regret",
    over="affine-routing",
    summary="With affine latencies, the average flow's gap is at most the regret.",
    source=ligett("Theorem 4.3.1"),
    attained_by=lambda: on_paths(["x", 1], days=[(1, ["1/2", "1/2"])]),
    examples=lambda: seesaw(swing=Fraction(1, 10)),
    false_neighbours=[
        Neighbour("any latencies", over="routing", refuted_by=lambda: rare_day(rarity=10, kinked="both")),
        Neighbour("the days in place of their average", "daily_gap <= regret"),
    ],
    share=0.6,
)

affine_average_flow_identity = Claim(
    "affine-average-flow-identity",
    "regret == mean_flow_gap + sloped_variance and cost == mean_flow_best + regret",
    over="affine-routing",
    summary="With affine latencies, regret is the average flow's gap plus each slope times its load's variance.",
    source=ligett("Theorem 4.3.1 and the remark after Corollary 4.3.2", derived=True),
    attained_by=lambda: seesaw(swing=Fraction(1, 10)),
    false_neighbours=[
        Neighbour("no variance term", "regret == mean_flow_gap"),
        Neighbour("any latencies", over="routing"),
    ],
    share=0.6,
)
