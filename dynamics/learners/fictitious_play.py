"""Fictitious play: the best reply to all the past rounds together, and the first such reply if there are several."""

from ..learner import Learner
from .follow_the_leader import update

fictitious_play = Learner("fictitious-play", update, needs_ties=True)
