"""Shrinking a counterexample: fewest players, strategies and parts, then small numbers."""

import dataclasses
import math
from collections.abc import Callable, Iterable
from typing import TypeVar

from ...core.errors import LimitError, Undefined, Unsatisfiable
from ...generators.families import Example, Point
from ...generators.growth import sizes_of
from ...generators.parts import Parts
from ...generators.space import key_of
from ..question import Question
from ..trial import Trial, measure
from .moves import Search
from .records import Records
from .work import Work

Candidate = TypeVar("Candidate")

SHRINKING_WORK = 6000
FEWEST_TRIED = 25  # candidates, unless each is very dear
FRESH_SEARCH_WORK = 100
FRESH_SEARCHES = 4
SMALL = 9
GROWING_WORK = 2500  # of a fresh search that may pass the usual sizes


def shrunk(
    trial: Trial, point: Point, seed: object, work: Work, afresh: bool = True, deadline: float = math.inf
) -> tuple[Trial, Point | None]:
    """The smallest counterexample found, and the point from which it was built, unless it was then cut down."""
    shrinker = _Shrinker(trial, work, point, deadline)
    space, family = trial.question.space, trial.question.family
    parts = Parts.of(family)
    point = shrinker.descend(point, space.smaller, shrinker.member, key_of)
    # Striking out a player seldom leaves a counterexample, even where a smaller one exists: so search again.
    ceilings: list[str] = []
    for size in family.sizes[:2] if afresh else ():
        while smaller := _search_within(
            trial.question,
            [*ceilings, f"{size} <= {point[size] - 1}"],
            seed,
            space.with_fewer(point, size),
            GROWING_WORK * (point[size] - 1 > sizes_of(family)[size].high),
        ):
            shrinker.trial = measure(trial.question, family.at(smaller))
            point = shrinker.descend(smaller, space.smaller, shrinker.member, key_of)
        ceilings.append(f"{size} <= {point[size]}")
    # An LP's solution is tied tightly to its play, so large weights are best replaced by another solution.
    for attempt in range(FRESH_SEARCHES * afresh):
        if not parts or point[parts.linear].max() <= SMALL:
            break
        if other := _search_within(trial.question, ceilings, (seed, attempt)):
            rival = _Shrinker(measure(trial.question, family.at(other)), work, other)
            other = rival.descend(other, space.smaller, rival.member, key_of)
            if other[parts.linear].sum() < point[parts.linear].sum() and other[parts.size] <= point[parts.size] + 1:
                shrinker, point = rival, other
    if family.hypotheses is not None and (example := family.at(point)).play is None:
        # The hypotheses recognise the family's members, so the model itself may be cut down.
        smallest = shrinker.descend(
            example.instance,
            lambda model: model.reductions(),
            lambda model: Example(model, None, example.parameters),
            lambda model: model.model_dump_json(),
        )
        return shrinker.trial, point if smallest is example.instance else None
    return shrinker.trial, point


def _search_within(
    question: Question, ceilings: list[str], seed: object, hints: Iterable[Point] = (), growth: float = 0
) -> Point | None:
    claim = dataclasses.replace(question.claim, where=[*question.claim.conditions, *ceilings])
    try:
        search = Search(Question(claim), (seed, ceilings))
        work = FRESH_SEARCH_WORK * (4 if Parts.of(question.family) else 1)  # an LP over parts is dear
        search.run(work, hints=list(filter(search.question.space.allows, hints)))
        search.grow(growth)
    except (Unsatisfiable, LimitError):
        return None
    return search.best_point if search.refuted else None


class _Shrinker(Records):
    def __init__(self, trial: Trial, work: Work, point: Point, deadline: float = math.inf) -> None:
        super().__init__(trial.question, 0, deadline=deadline)
        self.trial, self.work, self._point, self._tried = trial, work, point, set()
        first = work(game := trial.case.instance) + work.screening.hers(work.extent(game, self.shape_of(point)))
        first += work.building.hers((0, *self.shape_of(point)))
        self.budget = max(SHRINKING_WORK, FEWEST_TRIED * min(first, SHRINKING_WORK / 12))
        self.dearest = max(SHRINKING_WORK / 25, 4 * first)  # a regular instance can be far cheaper than its neighbours
        self.ways["given"] += 1

    def descend(
        self,
        current: Candidate,
        simpler: Callable[[Candidate], Iterable[Candidate]],
        build: Callable[[Candidate], Example | None],
        key: Callable[[Candidate], object],
    ) -> Candidate:
        """Take the first simpler candidate that still refutes, until none does."""
        while True:
            for candidate in simpler(current):
                if self.spent > self.budget or self.late:
                    return current
                point = candidate if isinstance(candidate, dict) else self._point
                if (known := key(candidate)) not in self._tried and self._refutes(build(candidate), point):
                    current, self._point = candidate, point
                    break
                self._tried.add(known)
            else:
                return current

    def member(self, point: Point) -> Example | None:
        try:
            return self.built(point)
        except (Undefined, LimitError):
            return None

    def _is_refuted_sooner(self, point: Point) -> bool:
        return False  # a candidate is judged as it is, and shorter runs have their own turn

    def _refutes(self, example: Example | None, point: Point) -> bool:
        self.spent += 1
        if example is None:
            return False
        self.attempt(example, "shrunk", point)
        self.trial = self.latest if self.latest and self.latest.refutes else self.trial
        return self.trial is self.latest
