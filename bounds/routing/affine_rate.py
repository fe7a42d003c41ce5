"""How fast Hedge brings the average flow to equilibrium when latencies are affine."""

from ...dynamics import traffic
from ...generators.routing.networks import on_paths
from ...generators.routing.sequences import hedge_routing, seesaw
from ..claim import Claim, Neighbour
from ..sources import ligett
from .terms import WORST_COST

PROMISE = f"{WORST_COST}*sqrt(log(paths)/(2*rounds))"

affine_rate = Claim(
    "affine-rate",
    f"mean_flow_gap <= {PROMISE}",
    over=hedge_routing,
    where="degree <= 1",
    summary="After T days of Hedge over N paths of n links, the average flow's gap is at most n sqrt(log(N)/(2T)).",
    source=ligett("Corollary 4.3.2", derived=True),
    examples=lambda: traffic.hedge_days(on_paths([0, 1]), 100),
    false_neighbours=[Neighbour("a rate of 1/T", f"mean_flow_gap <= {WORST_COST}*log(paths)/rounds")],
    share=0.6,
)

affine_rate_promise = Claim(
    "affine-rate-promise",
    f"regret <= {PROMISE}",
    over=hedge_routing,
    summary="A population that follows Hedge keeps Hedge's own bound on regret, whatever the latencies.",
    source=ligett("Corollary 4.3.2", derived=True),
    examples=lambda: traffic.hedge_days(on_paths([0, 1]), 100),
    false_neighbours=[
        Neighbour("a rate of 1/T", f"regret <= {WORST_COST}*log(paths)/rounds"),
        Neighbour("best response to yesterday", over=seesaw),
    ],
    share=0.6,
)
