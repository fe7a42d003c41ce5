"""Optimistic Hedge: Hedge that expects the last round's losses to come again, and counts them twice."""

import math

from ..learner import Learner, Vector


def update(total_loss: Vector, loss: Vector, chosen: int, tuning: Vector, play: Vector) -> None:
    rate, least, total = tuning[0], math.inf, 0.0
    for action in range(len(play)):
        total_loss[action] += loss[action]
        least = min(least, total_loss[action] + loss[action])
    for action in range(len(play)):
        play[action] = math.exp(-rate * (total_loss[action] + loss[action] - least))
        total += play[action]
    for action in range(len(play)):
        play[action] /= total


# The error of the guess spans at most 2, so Hoeffding's lemma bounds total regret by log(actions)/rate + rate*rounds/2.
optimistic_hedge = Learner(
    "optimistic-hedge",
    update,
    tuning=lambda actions, rounds: [math.sqrt(2 * math.log(actions) / rounds)],
    guarantee="sqrt(2*log(actions) / rounds)",
)
