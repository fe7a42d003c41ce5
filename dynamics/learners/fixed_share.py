"""Fixed share: Hedge, but a share of the weight is spread evenly each round, so that any action can recover."""

import math

from ..experts.settings import checked_epsilon
from ..learner import Learner, Vector


def update(memory: Vector, loss: Vector, chosen: int, tuning: Vector, play: Vector) -> None:
    rate, share, total = tuning[0], tuning[1], 0.0
    for action in range(len(play)):
        play[action] *= math.exp(-rate * loss[action])
        total += play[action]
    for action in range(len(play)):
        play[action] = (1 - share) * play[action] / total + share / len(play)


def tuning(actions: int, rounds: int, epsilon: float | None = None) -> list[float]:
    return [-math.log1p(-checked_epsilon(epsilon, math.sqrt((math.log(actions) + 1) / rounds))), 1 / rounds]


fixed_share = Learner("fixed-share", update, tuning, lambda actions: 0, "2*sqrt((log(actions) + 1) / rounds)")
