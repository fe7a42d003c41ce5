"""Barycentric spanners: for set cover, for tours, by exchanges and by composition; and why one must be given.

A cover s has the coefficient |s|/(n - 1) - s_i on the cover that omits set i. A closed walk s on m edges has
s_e/2 - |s|/(2m + 2) on the walk that repeats edge e. Both lie from -1 to 1.
"""

from ...generators.oracles.lemmas import (
    built_spanners,
    composed_spanners,
    hidden_direction,
    set_cover_spanners,
    tsp_spanners,
)
from ..claim import Claim, Neighbour
from ..sources import ligett

barycentric_spanner = Claim(
    "barycentric-spanner",
    "spanner_ratio <= 1",
    over=set_cover_spanners,
    where="mandatory_sets == 0",
    summary="The covers that omit one set are a 1-spanner.",
    source=ligett("Definition 3.4.1 and footnote 7", derived=True),
    attained_by=lambda: [set_cover_spanners(holds=[[1]] * sets) for sets in (3, 6, 10)],
    share=0.3,
    false_neighbours=[Neighbour("even if some set is in every cover", where=[])],
)

barycentric_spanner_mandatory = Claim(
    "barycentric-spanner-mandatory",
    "spanner_ratio <= beta",
    over=set_cover_spanners,
    summary="If k sets can each be omitted, those covers and the cover of all sets have beta = max(1, k - 1).",
    source=ligett("Section 3.4, footnote 7", derived=True),
    attained_by=lambda: set_cover_spanners(holds=[[1, 1], [1, 0], [1, 0], [1, 0]]),
    share=0.3,
)

barycentric_spanner_built = Claim(
    "barycentric-spanner-built",
    "spanner_ratio <= 1",
    over=built_spanners,
    summary="Exchanges that raise the volume end at a 1-spanner, for any decisions.",
    source=ligett("Section 3.4"),
    attained_by=lambda: built_spanners(decisions=[[1, 0], [1, 1], [1, 2]]),
    share=0.3,
)

barycentric_spanner_tsp = Claim(
    "barycentric-spanner-tsp",
    "spanner_ratio < 1",
    over=tsp_spanners,
    summary="Going along every edge twice, and along one twice more, spans the tours with coefficients below 1.",
    source=ligett("Section 3.4", derived=True),
    share=0.3,
    false_neighbours=[Neighbour("coefficients of at most 1/3", "spanner_ratio <= 1/3")],
)

barycentric_spanner_composed = Claim(
    "barycentric-spanner-composed",
    "composed_ratio <= inner_ratio * outer_ratio * middle_size",
    over=composed_spanners,
    summary="A gamma-spanner of a beta-spanner T is a spanner with the bound gamma beta |T|.",
    source=ligett("Section 3.4, footnote 7"),
    attained_by=lambda: composed_spanners(inner=[[1]], middle=[[2], [-2], [2]], mixtures=[[1, -1, 1]]),
    share=0.3,
    false_neighbours=[Neighbour("no factor for the size", "composed_ratio <= inner_ratio * outer_ratio")],
)

# Until a query hits, all answers are alike. So k queries, however chosen, hit with at most k times this chance,
# and a learner who has not hit pays the same in every round, whatever alpha is.
bandit_needs_spanner = Claim(
    "bandit-needs-spanner",
    "reveal_chance <= 0.45 * exp(-dimension/10)",
    over=hidden_direction,
    summary="Without a spanner, each oracle call has only an exponentially small chance to find the free decision.",
    source=ligett("Observation 3.4.4", derived=True),
    examples=lambda: [hidden_direction(dimension=size) for size in range(3, 40)],
    share=0.1,
    false_neighbours=[
        Neighbour("the exponent 0.2", "reveal_chance <= exp(-dimension/5)"),
        Neighbour("the exponent 0.15", "reveal_chance <= exp(-0.15*dimension)"),
    ],
)
