"""Hedge: an action's weight falls exponentially with its total loss."""

import math

from ..learner import Learner, Vector


def update(total_loss: Vector, loss: Vector, chosen: int, tuning: Vector, play: Vector) -> None:
    # Most rounds only nudge the weights. For |x| <= 1/8 this series is exp(x) to the last bit or two, and far quicker.
    rate, total, doubts = tuning[0], 0.0, 0
    for action in range(len(play)):
        total_loss[action] += loss[action]
        x = rate * (0.5 - loss[action])
        doubts += (abs(x) > 1 / 8) | (play[action] < 1e-290)
        square = x * x
        even = 1 + square * (1 / 2 + square * (1 / 24 + square * (1 / 720 + square * (1 / 40320))))
        odd = 1 + square * (1 / 6 + square * (1 / 120 + square * (1 / 5040 + square * (1 / 362880))))
        play[action] *= even + x * odd
        total += play[action]

    # After a long step, or near underflow, the weights come afresh from the totals, with the largest at 1.
    if doubts:
        least, total = math.inf, 0.0
        for action in range(len(play)):
            least = min(least, total_loss[action])
        for action in range(len(play)):
            play[action] = math.exp(-rate * (total_loss[action] - least))
            total += play[action]
    share = 1 / total
    for action in range(len(play)):
        play[action] *= share


hedge = Learner(
    "hedge",
    update,
    tuning=lambda actions, rounds: [math.sqrt(8 * math.log(actions) / rounds)],
    guarantee="sqrt(log(actions) / (2*rounds))",
)
