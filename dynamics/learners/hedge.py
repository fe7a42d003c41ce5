"""Hedge: an action's weight falls exponentially with its total loss."""

import math

from ..learner import Learner, Vector


def update(total_loss: Vector, loss: Vector, chosen: int, tuning: Vector, play: Vector) -> None:
    rate, least, total = tuning[0], math.inf, 0.0
    for action in range(len(play)):
        total_loss[action] += loss[action]
        least = min(least, total_loss[action])
    for action in range(len(play)):
        play[action] = math.exp(-rate * (total_loss[action] - least))  # the largest weight is 1
        total += play[action]
    for action in range(len(play)):
        play[action] /= total


hedge = Learner(
    "hedge",
    update,
    tuning=lambda actions, rounds: [math.sqrt(8 * math.log(actions) / rounds)],
    guarantee="sqrt(log(actions) / (2*rounds))",
)
