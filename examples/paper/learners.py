"""The paper's learner, in plain Python."""

import math

import numpy as np
from pigou.dynamics import Learner


def update(memory, loss, chosen, tuning, play):
    play *= 1 - tuning[0] * loss
    play /= np.sum(play)


shrinking_weights = Learner(
    "shrinking-weights",
    update,
    tuning=lambda actions, rounds: [min(0.5, math.sqrt(math.log(actions) / rounds))],
    guarantee="2*sqrt(log(actions) / rounds)",
)
