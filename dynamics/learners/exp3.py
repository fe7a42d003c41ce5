"""Exp3: Hedge under bandit feedback. The action drawn is charged its loss over its probability."""

import math

from ..learner import Learner, Vector

FADED = 1e-100  # a total weight below which all weights are rescaled


def update(memory: Vector, loss: Vector, chosen: int, tuning: Vector, play: Vector) -> None:
    """`memory` holds each action's exponent, then its weight, so that a round costs one exponential."""
    size = len(play)
    memory[chosen] -= tuning[0] * loss[chosen] / play[chosen]
    memory[size + chosen] = math.exp(memory[chosen])
    total = 0.0
    for action in range(size):
        total += memory[size + action]
    if total < FADED or not memory[2 * size]:
        memory[2 * size], top, total = 1, -math.inf, 0.0
        for action in range(size):
            top = max(top, memory[action])
        for action in range(size):
            memory[action] -= top
            memory[size + action] = math.exp(memory[action])
            total += memory[size + action]
    share = 1 / total
    for action in range(size):
        play[action] = memory[size + action] * share


exp3 = Learner(
    "exp3",
    update,
    tuning=lambda actions, rounds: [math.sqrt(2 * math.log(actions) / (actions * rounds))],
    memory=lambda actions: 2 * actions + 1,
    guarantee="sqrt(2*actions*log(actions) / rounds)",
)
