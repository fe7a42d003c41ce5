"""What independent samples say about a mean, with no assumption on their distribution but its range."""

import math
from fractions import Fraction
from typing import Any

import numpy as np

from ..games.brackets import ROUNDING, Bracket

FALSE_ALARM = 1e-12  # the chance that one comparison is decided wrongly
STAKES = 1 / (1 + 2.0 ** np.arange(-8, 9, 2))


def mean_bracket(samples: Any, top: float, chance: float = FALSE_ALARM) -> Bracket:
    """A bracket that misses the mean of a variable in [0, top] with at most this chance."""
    shares = np.clip(np.asarray(samples, float) / top, 0, 1)
    low, high = Fraction(_least_mean(shares, chance / 2)), 1 - Fraction(_least_mean(1 - shares, chance / 2))
    return Bracket((low - ROUNDING) * Fraction(top), (high + ROUNDING) * Fraction(top), float(shares.mean() * top))


def _least_mean(shares: Any, chance: float) -> float:
    """A gambler who stakes a fixed part of her wealth on each sample, at the true mean's odds, breaks even.

    So by Markov's inequality a mean at which she would have grown rich is too low.
    """
    riches = math.log(len(STAKES) / chance)
    low, high = 0.0, float(shares.mean())
    for _ in range(24 if high else 0):
        mean = (low + high) / 2
        wealth = np.log1p(np.outer(STAKES, shares / mean - 1)).sum(axis=1).max()
        low, high = (mean, high) if wealth >= riches else (low, mean)
    return low
