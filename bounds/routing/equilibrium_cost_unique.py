"""Two flows with small gaps have nearly the same latencies, so all equilibria cost the same."""

from fractions import Fraction

from ...generators.routing.networks import on_paths
from ...generators.routing.sequences import seesaw
from ..claim import Claim, Neighbour
from ..sources import ligett

equilibrium_cost_unique = Claim(
    "equilibrium-cost-unique",
    "latency_spread <= slope*(least_daily_gap + largest_daily_gap)",
    over="routing",
    where="days == 2",
    summary="The squared distance between two flows' latencies is at most the slope times the sum of their gaps.",
    source=ligett("Proposition 4.2.3", derived=True),
    attained_by=lambda: seesaw(swing=Fraction(1, 2)),
    false_neighbours=[
        Neighbour(
            "equilibria have the same loads",
            "load_variance <= slope*(least_daily_gap + largest_daily_gap)",
            refuted_by=lambda: on_paths([1, 1], days=[(1, [1, 0]), (1, [0, 1])]),
        ),
        Neighbour(
            "latencies that may fall",
            over="unruly-routing",
            refuted_by=lambda: on_paths([[1, -1], "1/2"], days=[(1, [1, 0]), (1, [0, 1])]),
        ),
    ],
)
