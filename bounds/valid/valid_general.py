"""Vetta's inequality, and the bound on no-regret play that follows from it without monotonicity.

The thesis defines what a set adds to another only where the two are disjoint. So the statements need monotone
welfare, or else that a player's strategies never overlap.
"""

from dataclasses import replace

from ...generators.valid.random_games import VALID
from ...generators.valid.tight import spoiler, squatter
from ..claim import Claim, Neighbour
from ..sources import ligett
from ..symbols import corrected_welfare, opt, regret, vetta_bound
from .valid_pota import NOT_MONOTONE

DEFINED = "is_monotone == 1 or overlaps == 0"

valid_vetta_lemma = Claim(
    "valid-vetta-lemma",
    opt <= vetta_bound,
    over="valid",
    where=DEFINED,
    summary="The optimum is at most any profile's welfare, plus what the optimal sets add to it, "
    "less what its own sets add to the optimum.",
    source=ligett("Lemma 5.4.4"),
    attained_by=squatter,
    false_neighbours=[replace(NOT_MONOTONE, why="overlapping strategies, and welfare that is not monotone")],
    share=0.5,
)

valid_general = Claim(
    "valid-general",
    opt <= corrected_welfare + regret,
    over="valid",
    where=DEFINED,
    summary="In any valid game, the optimum is at most twice the welfare, less two corrections, plus the regret.",
    source=ligett("Theorem 5.4.3", derived=True),
    attained_by=squatter,
    false_neighbours=[*valid_vetta_lemma.false_neighbours, Neighbour("no regret term", opt <= corrected_welfare)],
    share=0.5,
)

valid_vetta_lemma_set_functions = replace(
    valid_vetta_lemma,
    id="valid-vetta-lemma-set-functions",
    over="set-function",
    where=["is_submodular == 1", DEFINED],
    summary="The same lemma, searched over submodular welfare that need not be monotone.",
    attained_by=(),
    false_neighbours=[
        Neighbour("overlapping strategies", where="is_submodular == 1", refuted_by=spoiler),
        Neighbour("welfare that is not submodular", where=DEFINED),
    ],
)

valid_general_set_functions = replace(
    valid_general,
    id="valid-general-set-functions",
    over="set-function",
    where=[*VALID, DEFINED],
    summary="The same theorem, searched over valid games whose welfare need not be monotone.",
    attained_by=(),
    share=1,
)
