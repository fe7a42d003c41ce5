"""The worst costs for the perturbed leader on two actions. Her choice depends on the round as well as on the gap."""

import math
from functools import lru_cache
from itertools import groupby
from typing import Any

import numpy as np

from ...games.kinds.experts import Contest
from ..families import family
from ..parameters import Integer

CHARGES = {-1: (0, 1), 0: (0, 0), 1: (1, 0)}  # by their step in the gap: the first action's total less the second's


@family(Contest, rounds=Integer(1, 500, most=50_000))
def hannan_minimax(rounds: int) -> Contest:
    """The perturbed leader against the costs in {0, 1} that give her the most regret, by backward recursion."""
    return Contest(learner="perturbed-leader", phases=_worst_phases(rounds))


@lru_cache(maxsize=64)
def _worst_phases(rounds: int) -> list[dict[str, Any]]:
    reach = math.isqrt(rounds) + 1  # a wider gap is never overturned, so nothing is gained beyond it
    gaps = np.arange(-reach, reach + 1)
    value, options = np.zeros(len(gaps)), np.full((3, len(gaps)), -math.inf)
    steps = np.empty((rounds, len(gaps)), np.int8)
    for time in range(rounds, 0, -1):
        behind = np.maximum(0, 1 - abs(gaps) / math.sqrt(time)) ** 2 / 2  # her chance of the action that trails
        first = np.where(gaps < 0, 1 - behind, behind)
        options[0, 1:] = (1 - first - (gaps > 0))[1:] + value[:-1]
        options[1] = value
        options[2, :-1] = (first - (gaps < 0))[:-1] + value[1:]
        value = options.max(axis=0)
        steps[time - 1] = (options > value - 1e-13).argmax(axis=0) - 1  # near ties go the same way each time
    path, gap = [], reach
    for row in steps:
        path.append(CHARGES[int(row[gap])])
        gap += int(row[gap])
    pairs = groupby(tuple(path[start : start + 2]) for start in range(0, rounds, 2))
    return [{"rounds": len(pair) * len(list(same)), "costs": pair} for pair, same in pairs]
