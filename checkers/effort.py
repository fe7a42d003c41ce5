"""Effort is counted in work, not seconds, so a seed gives the same result on any machine."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

from ..core.errors import unknown


@dataclass(frozen=True)
class Effort:
    """For one claim: the budgets of the search at usual sizes and beyond, the games that learners play, and the
    instances solved twice.

    A hunt or an audit makes `restarts` separate searches, each `stamina` times as long as that of one claim in a check.
    Only a search that `proves` tries the whole class too.
    One that `maximises` looks for the largest value of the statement's left side, until that is `enough`.
    """

    work: float
    growth: float
    simulations: int
    cross_checks: int
    restarts: int
    stamina: float
    proves: bool = True
    maximises: bool = False
    enough: float = math.inf

    @staticmethod
    def named(name: str) -> "Effort":
        if name not in EFFORTS:
            raise unknown("effort", name, EFFORTS)
        return EFFORTS[name]

    def doubting(self) -> "Effort":
        """The effort for a user's claim, which is not known to be true, and so is followed much further up."""
        return replace(self, growth=self.work * HUNT_GROWTH)

    def searching(self) -> "Effort":
        """The effort of a hunt, which has one claim to spend it on."""
        return replace(self, growth=self.doubting().growth * self.stamina, simulations=0, cross_checks=0)

    def searches(self, endless: bool = False) -> Iterator["Effort"]:
        """Several long ones come after one that is brief, and settles most matters. Endless ones grow ever longer.

        When a clock is to stop a search for the largest value, a glance comes first, and leaves the time for a proof.
        """
        if endless and self.maximises:
            yield replace(self, work=min(self.work, GLANCE), growth=0)
        yield replace(self, growth=min(self.growth, self.work * HUNT_GROWTH / 2)) if self.restarts > 1 else self
        for restart in count() if endless else range(self.restarts if self.restarts > 1 else 0):
            yield replace(self, growth=self.growth * (1 + restart // self.restarts), proves=False)


HUNT_GROWTH = 14
GLANCE = 100  # the work of a search that only has to find some value

EFFORTS = {
    "quick": Effort(work=150, growth=30, simulations=1, cross_checks=1, restarts=2, stamina=1.5),
    "normal": Effort(work=600, growth=200, simulations=4, cross_checks=3, restarts=2, stamina=10),
    "deep": Effort(work=8000, growth=16_000, simulations=40, cross_checks=25, restarts=4, stamina=2.5),
}
