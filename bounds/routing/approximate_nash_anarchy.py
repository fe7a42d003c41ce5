"""A flow that is nearly an equilibrium costs nearly no more than the price of anarchy allows."""

from ...generators.routing.networks import on_paths
from ..claim import Claim, Neighbour
from ..sources import ligett
from .terms import NORMALISED

ONE_FLOW = [*NORMALISED, "days == 1", "commodities == 1"]
PADDED_OPT = "(opt + (slope*path_length + 1)*sqrt(daily_gap) + daily_gap)/(1 - sqrt(daily_gap))"

approximate_nash_anarchy = Claim(
    "approximate-nash-anarchy",
    f"cost <= 4/3*{PADDED_OPT}",
    over="affine-routing",
    where=[*ONE_FLOW, "daily_gap < 1"],
    summary="With affine latencies, a flow of gap e costs at most 4/3 of the optimum, plus terms of order sqrt(e).",
    source=ligett("Theorem 4.6.1"),
    attained_by=lambda: on_paths(["x", 1], days=[(1, [1, 0])]),
    false_neighbours=[
        Neighbour("no price of anarchy", f"cost <= {PADDED_OPT}"),
        Neighbour(
            "a gap above 1",
            where=ONE_FLOW,
            refuted_by=lambda: on_paths(["x"] * 3, [[0], [0, 1, 2]], [(1, [0, 1])]),
        ),
    ],
    share=0.4,
)

approximate_nash_anarchy_own_ratio = Claim(
    "approximate-nash-anarchy-own-ratio",
    f"cost <= poa*{PADDED_OPT}",
    over="routing",
    where=[*ONE_FLOW, "daily_gap < 1", "degree <= 1"],
    summary="The same bound holds for piecewise-linear latencies, with the game's own price of anarchy.",
    source=ligett("Theorem 4.6.1", derived=True),
    attained_by=lambda: on_paths(["x", 1], days=[(1, [1, 0])]),
    false_neighbours=[Neighbour("no price of anarchy", f"cost <= {PADDED_OPT}")],
    share=0.2,
)
