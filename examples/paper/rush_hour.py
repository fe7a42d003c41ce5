"""The paper's model: commuters choose when to leave, and a queue spills over into the next slot."""

from functools import cached_property
from typing import Literal

from pigou.checkers import quantity
from pigou.games import FiniteGame
from pigou.games.model import Count, NonNegative
from pigou.generators import Array, Integer, Rational, family


class RushHour(FiniteGame):
    """A commuter pays her slot's toll and crowd, and `spill` for each commuter in the slot before."""

    kind: Literal["rush-hour"] = "rush-hour"
    commuters: Count
    tolls: tuple[NonNegative, ...]
    spill: NonNegative

    @cached_property
    def shape(self):
        return (len(self.tolls),) * self.commuters

    @property
    def maximises(self):
        return False

    def losses(self, profile):
        return [self.tolls[slot] + profile.count(slot) + self.spill * profile.count(slot - 1) for slot in profile]


@family(RushHour, players=Integer(2, 4), slots=Integer(2, 3), tolls=Array(Integer(0, 4), "slots"), spill=Rational(0, 1))
def rush_hour(players, tolls, spill):
    """Two to four commuters, with small whole tolls."""
    return RushHour(commuters=players, tolls=tolls, spill=spill)


@quantity(RushHour)
def least_toll(case):
    """The toll of the cheapest slot."""
    return min(case.instance.tolls)


@quantity(RushHour, of_play=True)
def peak(case):
    """The largest crowd of a round, on average."""
    return case.play.mean(lambda profile: max(map(profile.count, profile)))
