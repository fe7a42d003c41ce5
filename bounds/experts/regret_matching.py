"""Regret matching has total regret at most sqrt(d T), and neither of Hedge's logarithmic bounds."""

from ...generators.parameters import Integer
from ..claim import Claim, Neighbour
from ..sources import ligett
from .hedge import SMALL_LOSS
from .settings import HALF, facing, played_by

MANY_ACTIONS = played_by("regret-matching", actions=Integer(2, 40, most=4096), rounds=Integer(1, 200, most=10**9))

regret_matching = Claim(
    "regret-matching",
    "regret <= sqrt(actions / rounds)",
    over="adversaries",
    parameters=MANY_ACTIONS,
    summary="Playing in proportion to positive regrets gives total regret at most sqrt(d T).",
    source=ligett("Section 2.2.4", derived=True),
    examples=facing("regret-matching", "decoys", 65, 65, epsilon=HALF),
    false_neighbours=[
        Neighbour("sqrt(T ln d)", "regret <= sqrt(log(actions) / rounds)"),
        Neighbour("Hedge's small-loss bound", SMALL_LOSS),
    ],
    share=0.7,
)

regret_matching_step = Claim(
    "regret-matching-step",
    "potential_step <= actions",
    over="adversaries",
    parameters=MANY_ACTIONS,
    summary="Under regret matching, a round adds at most d to the sum of squares of the positive regrets.",
    source=ligett("Section 2.2.4", derived=True),
    examples=facing("regret-matching", "one-switch", 40, 10, share=HALF),
    false_neighbours=[
        Neighbour("ln d for d", "potential_step <= log(actions)"),
        Neighbour("Hedge", parameters=played_by("hedge"), refuted_by=facing("hedge", "zero-loss", 2, 2000)),
    ],
    share=0.5,
)
