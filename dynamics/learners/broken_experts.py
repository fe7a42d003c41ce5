"""Learners with one mistake each, which the audit has to catch. They have names so that witnesses replay."""

import dataclasses
from functools import partial

from ..experts.feedback import SCALE, freeze_unlikely, laid_out
from ..experts.settings import checked_epsilon
from ..experts.wrapper import FEEDBACKS, Feedback, freezing, graph_layout
from ..learner import Vector
from .exp3 import exp3
from .small_loss_hedge import small_loss_hedge


def _see_unweighted(loss: Vector, chosen: int, play: Vector, kept: Vector, tuning: Vector, estimate: Vector) -> None:
    for action in range(len(play)):
        estimate[action] = tuning[SCALE] * loss[action] if action == chosen else 0


def _see_and_bury(loss: Vector, chosen: int, play: Vector, kept: Vector, tuning: Vector, estimate: Vector) -> None:
    """A frozen action is charged the most that any can be, so it never thaws."""
    for action in range(len(play)):
        estimate[action] = 0 if kept[action] > 0 else 1
    estimate[chosen] = tuning[SCALE] * loss[chosen] / play[chosen]


unweighted = freezing(
    small_loss_hedge, dataclasses.replace(FEEDBACKS["bandit"], see=_see_unweighted), name="broken-unweighted"
)

unweighted_exp3 = freezing(
    dataclasses.replace(small_loss_hedge, tuning=exp3.tuning),
    Feedback(freeze_unlikely, _see_unweighted, lambda *_: laid_out(threshold=0, cascade=0, scale=1)),
    name="broken-unweighted-exp3",
)

permanent_freezing = freezing(
    small_loss_hedge, dataclasses.replace(FEEDBACKS["bandit"], see=_see_and_bury), name="broken-permanent-freezing"
)

no_cascade = freezing(
    small_loss_hedge,
    dataclasses.replace(FEEDBACKS["graph"], layout=partial(graph_layout, cascade=0)),
    name="broken-no-cascade",
)

slow_rate = dataclasses.replace(
    small_loss_hedge,
    name="broken-slow-rate",
    tuning=lambda actions, rounds, epsilon=None: [checked_epsilon(epsilon, 0.5)],
    guarantee=None,
)
