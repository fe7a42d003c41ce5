"""Regret matching: play each action in proportion to the positive part of its total regret.

Regret matching+ forgets negative regret at once, so an action that turns good is taken up sooner.
"""

import math

from ..learner import Learner, Vector


def update(regret: Vector, loss: Vector, chosen: int, tuning: Vector, play: Vector) -> None:
    floor, expected, total = tuning[0], 0.0, 0.0
    for action in range(len(play)):
        expected += play[action] * loss[action]
    for action in range(len(play)):
        regret[action] = max(regret[action] + (expected - loss[action]), floor)
        total += max(regret[action], 0.0)
    for action in range(len(play)):
        play[action] = max(regret[action], 0.0) / total if total > 0 else 1 / len(play)


GUARANTEE = "sqrt(actions / rounds)"

regret_matching = Learner("regret-matching", update, lambda actions, rounds: [-math.inf], guarantee=GUARANTEE)
regret_matching_plus = Learner("regret-matching-plus", update, lambda actions, rounds: [0.0], guarantee=GUARANTEE)
