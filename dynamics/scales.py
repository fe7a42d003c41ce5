"""The range of each player's loss, which maps her losses into [0, 1] in the same way in every round."""

from functools import cache

import numpy as np

from ..solvers.tables import Arrays
from .learner import Vector


def loss_ranges(game: Arrays) -> tuple[Vector, Vector]:
    """A bound below and a bound above each player's loss, found without listing profiles.

    Each resource is taken at its own extreme, so the bounds are met if a strategy uses only one.
    """
    first, span, uses = game.first.tolist(), game.span.tolist(), game.uses.tolist()
    largest_codes: list[dict[int, int]] = [{} for _ in game.twin]
    fullest = [0] * len(game.social)
    for player, mine in enumerate(largest_codes):
        for resource, code, _ in uses[span[first[player]] : span[first[player + 1]]]:
            mine[resource] = max(code, mine.get(resource, 0))
        for resource, code in mine.items():
            fullest[resource] += code

    @cache
    def extremes(start: int, others: int) -> tuple[float, float]:
        charges = game.values[start : start + others + 1]
        return float(charges.min()), float(charges.max())

    lows, highs = np.full(len(game.twin), np.inf), np.full(len(game.twin), -np.inf)
    for player, mine in enumerate(largest_codes):
        for option in range(first[player], first[player + 1]):
            low = high = 0.0
            for resource, code, table in uses[span[option] : span[option + 1]]:
                if table >= 0:
                    least, most = extremes(table + code, fullest[resource] - mine[resource])
                    low, high = low + least, high + most
            lows[player], highs[player] = min(lows[player], low), max(highs[player], high)
    return lows, highs
