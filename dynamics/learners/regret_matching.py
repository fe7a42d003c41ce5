"""Regret matching: play each action in proportion to the positive part of its total regret."""

from ..learner import Learner, Vector


def update(regret: Vector, loss: Vector, chosen: int, tuning: Vector, play: Vector) -> None:
    expected, total = 0.0, 0.0
    for action in range(len(play)):
        expected += play[action] * loss[action]
    for action in range(len(play)):
        regret[action] += expected - loss[action]
        total += max(regret[action], 0.0)
    for action in range(len(play)):
        play[action] = max(regret[action], 0.0) / total if total > 0 else 1 / len(play)


regret_matching = Learner("regret-matching", update, guarantee="sqrt(actions / rounds)")
