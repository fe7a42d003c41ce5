"""Traffic with low regret resembles the equilibrium of that very game."""

from fractions import Fraction

from ...generators.routing.networks import on_paths
from ...generators.routing.sequences import X, seesaw
from ..claim import Claim, Neighbour
from ..sources import ligett
from .terms import ROOT, WORST_COST

near_nash_cost = Claim(
    "near-nash-cost",
    f"cost - nash_cost - regret <= {ROOT} and nash_cost - cost <= {ROOT}",
    over="routing",
    summary="The time-averaged cost is within sqrt(s n R) below, and R + sqrt(s n R) above, the equilibrium's.",
    source=ligett("Section 4.6", derived=True),
    false_neighbours=[
        Neighbour(
            "never cheaper than equilibrium",
            "cost >= nash_cost",
            refuted_by=lambda: on_paths([X, 1], days=[(1, ["0.9", "0.1"])]),
        ),
        Neighbour(
            "no root term",
            "cost <= nash_cost + regret",
            refuted_by=lambda: on_paths([X, X], [[0], [1], [0, 1]], [(1, [0, 0, 1])]),
        ),
    ],
    vacuous_when=f"{ROOT} > {WORST_COST}",
    share=0.4,
)

near_nash_cost_latencies = Claim(
    "near-nash-cost-latencies",
    "nash_distance <= slope*regret",
    over="routing",
    summary="The mean squared distance from a day's latencies to the equilibrium's is at most s R.",
    source=ligett("Section 4.6", derived=True),
    attained_by=lambda: seesaw(swing=Fraction(1, 10)),
    false_neighbours=[Neighbour("the regret squared", "nash_distance <= slope*regret^2")],
    share=0.3,
)

near_nash_cost_potential = Claim(
    "near-nash-cost-potential",
    "daily_potential - beckmann <= regret",
    over="routing",
    summary="The time-averaged potential is within the regret of the least.",
    source=ligett("Section 4.6", derived=True),
    attained_by=lambda: on_paths([0, 1], days=[(9, [1, 0]), (1, [0, 1])]),
    false_neighbours=[Neighbour("the mean flow's gap for the regret", "daily_potential - beckmann <= mean_flow_gap")],
    share=0.3,
)
