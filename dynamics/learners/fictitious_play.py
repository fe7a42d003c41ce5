"""Fictitious play: the best reply to all the past rounds together, and the first such reply if there are several."""

from ..learner import Learner, Vector


def update(total_loss: Vector, loss: Vector, chosen: int, tuning: Vector, play: Vector) -> None:
    best = 0
    for action in range(len(play)):
        total_loss[action] += loss[action]
        play[action] = 0.0
        if total_loss[action] < total_loss[best]:
            best = action
    play[best] = 1.0


fictitious_play = Learner("fictitious-play", update, needs_ties=True)
