"""Hedge's second tuning: weights (1 - epsilon)^loss, for a cost within 1 + epsilon of the best action's."""

import dataclasses
import math

from ..experts.settings import checked_epsilon
from .hedge import hedge


def tuning(actions: int, rounds: int, epsilon: float | None = None) -> list[float]:
    return [-math.log1p(-checked_epsilon(epsilon, math.sqrt(math.log(actions) / rounds)))]


small_loss_hedge = dataclasses.replace(
    hedge, name="small-loss-hedge", tuning=tuning, guarantee="2*sqrt(log(actions) / rounds)"
)
