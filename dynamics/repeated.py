"""Repeated play of a finite game by learners who draw their actions and then see every action's loss."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Any

import numba
import numpy as np

from ..games import limits
from ..games.finite import FiniteGame
from ..games.play import Play
from ..solvers.compiling import kernel
from ..solvers.linear import Array
from ..solvers.tables import Arrays, Tables, loss_on_joining, settle, shift
from .learner import LEARNERS, Learner, update_signature


@dataclass(frozen=True)
class Simulation:
    """`play` is how often each profile came up."""

    play: Play


def simulate(game: FiniteGame, learner: str | Learner = "hedge", rounds: int = 10_000, seed: int = 0) -> Simulation:
    learner, tables = LEARNERS[learner], Tables(game)
    limits.within(math.prod(game.shape), limits.TABLE_ENTRIES, "profiles to count")
    memory = np.zeros((len(game.shape), max(map(learner.memory, game.shape))))
    tuning = np.array([learner.tuning(actions, rounds) for actions in game.shape], float)
    counts = np.zeros(math.prod(game.shape), np.int64)
    widest = np.ptp(tables.arrays.values) * np.diff(tables.arrays.span).max() if len(tables.arrays.values) else 0
    arguments = (tables.arrays, memory, tuning, widest or 1.0, rounds, np.random.default_rng(seed), counts)
    _driver(tuple(map(numba.typeof, arguments)))(learner.compiled, *arguments)
    profiles = np.transpose(np.unravel_index(counts.nonzero()[0], game.shape)).tolist()
    return Simulation(Play.from_counts(dict(zip(map(tuple, profiles), counts[counts > 0].tolist()))))


@cache
def _driver(types: tuple[Any, ...]) -> Any:
    return kernel(_repeat, numba.void(update_signature().as_type(), *types))


def _repeat(
    update: Any,
    game: Arrays,
    memory: Array,
    tuning: Array,
    width: float,
    rounds: int,
    random: Any,
    counts: Array,
) -> None:
    players, first = len(game.twin), game.first
    state, profile = np.zeros(len(game.social), np.int64), np.zeros(players, np.int64)
    play, loss = np.empty(first[-1]), np.empty(first[-1])
    for player in range(players):
        play[first[player] : first[player + 1]] = 1 / (first[player + 1] - first[player])
    for _ in range(rounds):
        number = 0
        for player in range(players):
            option, left = first[player], random.random()
            while option + 1 < first[player + 1] and left >= play[option]:
                option, left = option + 1, left - play[option]
            profile[player] = option - first[player]
            number = number * (first[player + 1] - first[player]) + profile[player]
        counts[number] += 1
        settle(game, state, profile)
        for player in range(players):
            low, high = first[player], first[player + 1]
            shift(game, state, low + profile[player], -1)
            for option in range(low, high):
                loss[option] = loss_on_joining(game, state, option) / width
            shift(game, state, low + profile[player], 1)
            loss[low:high] -= loss[low:high].min()
            update(memory[player], loss[low:high], profile[player], tuning[player], play[low:high])
