"""A learner is one update rule, which serves against an adversary and inside a game alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

from ..games.discovery import Registry

Vector = np.ndarray[Any, Any]
Update = Callable[[Vector, Vector, int, Vector, Vector], None]


@dataclass(frozen=True)
class Learner:
    """`update(memory, loss, chosen, tuning, play)` runs after each round and rewrites `play` in place.

    `play` is the distribution over actions, uniform at first. `loss` holds every action's loss, in [0, 1],
    and `chosen` is the action drawn; a bandit learner reads only `loss[chosen]`. `memory` starts as
    `memory(actions)` zeros, and `tuning` is `tuning(actions, rounds)`. `guarantee` bounds the expected
    regret per round, as a formula in `actions` and `rounds`.
    """

    name: str
    update: Update
    tuning: Callable[[int, int], Sequence[float]] = lambda actions, rounds: ()
    memory: Callable[[int], int] = lambda actions: actions
    guarantee: str | None = None

    @cached_property
    def compiled(self) -> Any:
        from ..solvers.compiling import kernel

        return kernel(self.update, update_signature())


@cache
def update_signature() -> Any:
    """One fixed signature lets a compiled driver take any learner and still be cached."""
    from numba import float64, int64, void

    vector = float64[::1]
    return void(vector, vector, int64, vector, vector)


LEARNERS = Registry("learner", Learner, f"{__package__}.learners", lambda learner: learner.name)
