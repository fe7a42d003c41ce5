"""Recipes for runs of learners who have an approximation oracle. The verifier replays them."""

import math
from functools import cached_property
from typing import Annotated, Literal

import pydantic

from .. import limits
from ..errors import FieldError
from ..linear_problems import Actions, LinearProblem, Listed, Vector, require_length
from ..model import Count, Model, NonEmpty, NonNegative, Positive, Record

MOST_SECONDS = 3600  # that a replay may be expected to take
Seed = Annotated[int, pydantic.Field(ge=0)]


class Phase(Record):
    """For `rounds` rounds, the vectors of `costs` come in turn."""

    costs: Annotated[tuple[Annotated[tuple[NonNegative, ...], NonEmpty], ...], NonEmpty]
    rounds: Annotated[Count, pydantic.Field(le=10**12)]


class OnProblem(Model):
    """An instance that is about one offline problem."""

    problem: LinearProblem

    def check(self) -> None:
        self.problem.check()
        limits.within(int(self.work / 2000), MOST_SECONDS, "seconds of replay")

    def require_decision(self, start: Vector | None) -> None:
        if start is not None and not self.problem.allows(start):
            raise FieldError(
                ("start",), "must be one of the decisions of a problem of type actions, listed or set-cover"
            )


class OracleRun(OnProblem):
    """The costs are fixed in advance. The learner is tuned to, and judged on, the last `window` rounds, or all."""

    phases: Annotated[tuple[Phase, ...], NonEmpty]
    window: Count | None = None

    @cached_property
    def length(self) -> int:
        return sum(phase.rounds for phase in self.phases)

    @property
    def rounds(self) -> int:
        return self.window or self.length

    def check(self) -> None:
        for place, phase in enumerate(self.phases):
            require_length(phase.costs, self.problem.ray_count, ("phases", place, "costs"))
        if self.rounds > self.length:
            raise FieldError(("window",), f"is longer than the {self.length} rounds of the phases")
        super().check()

    def work_of(self, calls: float) -> float:
        return 2 + len(self.phases) / 3 + calls * self.problem.call_time / 500


class LeaderRun(OracleRun):
    """Follow the leader."""

    kind: Literal["leader"] = "leader"

    @cached_property
    def scale(self) -> int:
        """What makes all costs whole."""
        return math.lcm(*{cost.denominator for phase in self.phases for row in phase.costs for cost in row})

    @cached_property
    def is_rational(self) -> bool:
        """Whether the scaled run stays among the whole numbers that floats hold exactly."""
        largest = max(max(row) for phase in self.phases for row in phase.costs) * self.scale * self.length
        if not isinstance(problem := self.problem, Listed):
            return largest * problem.dimension < 2**32
        entries = [abs(entry) for vector in problem.decisions + problem.rays for entry in vector]
        largest *= max(entries) ** 2 * problem.dimension * problem.ray_count * problem.alpha.numerator
        return largest < 2**53 and all(entry.denominator == 1 for entry in entries)

    @property
    def work(self) -> float:
        return self.work_of(self.rounds) + self.rounds * self.problem.dimension / 30_000


class PerturbedRun(OracleRun):
    """Follow the perturbed leader. Her expected cost is estimated from `draws` rounds, drawn at random."""

    kind: Literal["perturbed-leader"] = "perturbed-leader"
    seed: Seed = 0
    draws: Annotated[Count, pydantic.Field(le=10**6)] = 4000

    @property
    def work(self) -> float:
        return self.work_of(self.draws / 4)


class Projecting(OracleRun):
    """A run of the reduction. It begins at the decision `start`, or at the oracle's answer to equal weights."""

    steps: Literal["line-search", "printed", "pairwise"] = "pairwise"
    start: Vector | None = None

    def check(self) -> None:
        super().check()
        self.require_decision(self.start)

    @property
    def zigzag(self) -> float:
        """Roughly the time of a projection, in calls. A line search along a face of many corners slows with T."""
        if self.problem == Actions(type="actions", count=2):
            return 1.5
        return self.problem.dimension if self.steps == "pairwise" else 2 + self.rounds / 400


class ReductionRun(Projecting):
    """The reduction with full information. `radius` replaces the true bound on the length of a decision."""

    kind: Literal["oracle-reduction"] = "oracle-reduction"
    radius: Positive | None = None
    fault: Literal["last-answer", "loose-tolerance"] | None = None

    @property
    def work(self) -> float:
        slow = 4 * (min(self.problem.ratio, 100) + 2) ** 2 * math.sqrt(self.rounds)
        return self.work_of(self.length * (slow if self.steps == "printed" else self.zigzag))


class BanditRun(Projecting):
    """The reduction with bandit feedback. Expectations are estimated from `runs` independent runs."""

    kind: Literal["oracle-bandit"] = "oracle-bandit"
    fault: Literal["no-importance-weights", "slow-exploration"] | None = None
    seed: Seed = 0
    runs: Annotated[Count, pydantic.Field(le=1000)] = 40

    @property
    def work(self) -> float:
        probes = self.length * min(1, 4 * self.problem.dimension * self.rounds ** (-1 / 3))
        return 1 + self.work_of(probes * (30 * self.rounds ** (2 / 3) if self.steps == "printed" else self.zigzag))


class ProjectionRun(OnProblem):
    """One approximate projection of `target`, beginning at the decision `start`.

    With no `step` it searches along each line, and with `pairwise` it rebalances past answers between calls.
    `correction` replaces alpha + 1 in the extended oracle.
    """

    kind: Literal["oracle-projection"] = "oracle-projection"
    start: Vector
    target: Vector
    tolerance: Positive = 1
    step: Annotated[Positive, pydantic.Field(le=1)] | None = None
    pairwise: bool = False
    correction: NonNegative | None = None

    def check(self) -> None:
        super().check()
        self.require_decision(self.start)
        if len(self.target) != len(self.start):
            raise FieldError(("target",), f"has {len(self.target)} entries, where {len(self.start)} are needed")

    @property
    def work(self) -> float:
        return 2 + (float(min(1 / self.step, 10**7)) / 2000 if self.step else 0)
