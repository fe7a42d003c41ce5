"""What a search has tried and found, and the work that it has spent."""

import contextlib
import math
import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from random import Random

import numpy as np

from ...core.errors import LimitError, PigouError, Undefined
from ...core.model import redefinitions
from ...core.steps import TooSlow, allowance
from ...generators.families import Example, Point
from ...generators.growth import FEW, sizes_of
from ...generators.space import entries_in, key_of
from ...quantities.definitions import EVIDENCE, Evidence, quantities_of
from ...quantities.finite.bracketed import is_large
from ..coverage import reaches
from ..question import Question
from ..trial import DoesNotApply, NoPlay, Trial, cross_check, is_settled, measure, screen
from .meter import TOO_DEAR, Extent
from .work import EXACT_WORK, Work, exact_work

RECORDS_KEPT = 20  # successive closest calls, in case the last ones fail when measured exactly
FORCED_AFTER = 30  # instances too dear for the effort, after which the cheapest is measured all the same
DEAREST_SHARE = 1 / 5  # of a budget, that one instance may take
FRONT = 8  # shapes
GAIN = 1e-9
OUTSIDE = -1e9  # the score of an instance that just fails the hypotheses

REPEAT_WORK = 0.1
STEPS = 250  # of the solvers, in one unit of work
UNLIMITED = 1e15
PATIENT_STEPS = 1e6
ENTRIES_BUILT = 100  # of a point, in the time of one unit
PLAIN_RECIPE = 5  # the work of a recipe that only lays a model out, which the price of a screening covers

Shape = tuple[int, ...]  # the sizes of a point, the large ones roughly
Front = list[tuple[float, Point]]


class Records:
    """`peaks[size][value]` is the best score among instances of that size. `elite` has each shape's best point."""

    def __init__(
        self,
        question: Question,
        seed: object,
        *,
        cross_checks: int = 0,
        deadline: float = math.inf,
        enough: float = math.inf,
        watch: Callable[[str], object] | None = None,
        report: Callable[[], object] | None = None,
    ) -> None:
        self.question, self.random, self.sizes = question, Random(str(seed)), sizes_of(question.family)
        self.ways: Counter[str] = Counter()
        self.skipped: Counter[str] = Counter()
        self.evidence: Evidence = "exact"  # the weakest behind any measurement
        self.strangers: set[str] = set()  # kinds that were built, and whose rules are not those of the family's kind
        self.spread: list[float] = []
        self.peaks: dict[str, dict[int, float]] = defaultdict(dict)
        self.elite: dict[Shape, tuple[float, Point]] = {}
        self.costs: dict[Shape, float] = {}  # the work of the latest instance
        self.notes: dict[str, str] = {}  # on what the moves covered, by move
        self.limit: float | None = None  # a score that instances approach, and none has reached
        self.unconfirmed = ""  # the limit that kept a counterexample in floats from being measured exactly
        self.vacuous = self.unsure = self.cross_checked = 0
        self.outside = 0  # instances that failed the hypotheses
        self.spent, self.budget, self.dearest = 0.0, math.inf, math.inf
        self.grace = self.longest = 0.0  # by how much a try may be prolonged at once, and how far in all
        self.peak = -math.inf  # the best score since a move last reset it
        self.latest: Trial | None = None
        self._records: deque[tuple[Trial, Point | None]] = deque(maxlen=RECORDS_KEPT)
        self._cross_checks, self.deadline, self.watch, self._report = cross_checks, deadline, watch, report
        self._scores: dict[Hashable, float] = {}
        self.enough = enough
        self.work, self._cheapest = Work(question), math.inf

    @property
    def best(self) -> Trial | None:
        return self._records[-1][0] if self._records else None

    @property
    def best_point(self) -> Point | None:
        return self._records[-1][1] if self._records else None

    @property
    def record(self) -> float:
        return self.best.comparison.score if self.best else -math.inf

    @property
    def refuted(self) -> bool:
        return self.best is not None and self.best.refutes

    @property
    def late(self) -> bool:
        return time.time() >= self.deadline

    @property
    def done(self) -> bool:
        return self.spent >= self.budget or self.is_over

    @property
    def is_over(self) -> bool:
        """Whether no further budget would be of use."""
        return self.refuted or reaches(self.record, self.limit, self.enough) or self.late

    def begin(self, budget: float) -> None:
        self.spent, self.budget, self.dearest = 0.0, budget, max(budget * DEAREST_SHARE, 40)

    @contextlib.contextmanager
    def affording(self, dearest: float) -> Iterator[None]:
        """For a while, let one instance take this much work."""
        usual, self.dearest = self.dearest, dearest
        try:
            yield
        finally:
            self.dearest = usual

    def charge(self, work: float) -> None:
        self.spent += work

    def count_in(self, other: "Records") -> None:
        """Add what another search of the same statement has covered."""
        self.ways, self.skipped = self.ways + other.ways, self.skipped + other.skipped
        self.vacuous, self.unsure = self.vacuous + other.vacuous, self.unsure + other.unsure
        self.evidence, self.notes = max(self.evidence, other.evidence, key=EVIDENCE.index), self.notes | other.notes
        self.limit = max((each for each in (self.limit, other.limit) if each is not None), default=None)
        for name in self.sizes:
            for size, score in other.peaks[name].items():
                self.peaks[name][size] = max(score, self.peaks[name].get(size, -math.inf))

    def attempt(self, example: Example, way: str, point: Point | None = None) -> float:
        """Hold one instance against the claim, keep count, and return how close it came."""
        game, self.latest = example.instance, None
        if type(game) is not self.question.family.of and (
            redefinitions(type(game)) or quantities_of(type(game)).replaced
        ):
            self.strangers.add(game.kind)
        extent = self.work.extent(game, self.shape_of(point) if point else ())
        ours = self.work(game, example.play is not None)
        work = ours + self.work.screening.hers(extent)
        self._cheapest = min(self._cheapest, work)
        forced = not self.ways and self.skipped[TOO_DEAR] >= FORCED_AFTER and work <= 2 * self._cheapest
        if example.certificates and is_large(game):
            work = ours = sum(game.shape)  # type: ignore[attr-defined]
        if point is not None and work > self.dearest and not forced:
            self.skipped[TOO_DEAR] += 1
            self.spent += 0.5 * bool(self.ways)
            return -math.inf
        try:
            trial = self._measured(example, point, extent, ours, self.dearest if point and self.ways else UNLIMITED)
        except (Undefined, LimitError) as reason:
            self.skipped[str(reason)] += 1
            self.outside += type(reason) is DoesNotApply
            on_sight = type(reason) is DoesNotApply and self.question.is_narrowed_cheaply
            self.spent += 0.5 if on_sight or isinstance(reason, LimitError) else ours
            self.spent += work * EXACT_WORK * isinstance(reason, NoPlay)  # which only an exact program can tell
            self.spent += self.work.screening.hers(extent) * isinstance(reason, TooSlow)
            self.spent += self.work.screening.refusal(extent) * (not isinstance(reason, LimitError))
            return OUTSIDE * (1 + reason.shortfall) if isinstance(reason, DoesNotApply) else -math.inf
        if point and (trial.refutes or trial.comparison.score > self.record) and not self.question.family.has(point):
            raise PigouError(f"the search left the ranges of {self.question.family.name}, which is a fault in pigou")
        self.latest = trial
        self.ways[way] += 1
        if point:
            self.costs[self.shape_of(point)] = work
        self.evidence = max(self.evidence, trial.evidence, key=EVIDENCE.index)
        self.vacuous += trial.vacuous
        self.unsure += trial.case.exactly and trial.unsure
        score = trial.comparison.score
        self.peak = max(self.peak, score)
        self.spread += [score] * (trial.comparison.closeness is not None)
        self._count_sizes(trial, point)
        if way == "sampled" and self._cross_checks:
            self._cross_checks -= 1
            self.cross_checked += cross_check(trial, example.play is not None)
        # Of constructions that tie, the last is the largest.
        if self.best is None or (trial.refutes, score, way == "constructed") > (self.best.refutes, self.record, False):
            self._records.append((trial, point))
        if self._report:
            self._report()
        return score

    def _measured(self, example: Example, point: Point | None, extent: Extent, ours: float, most: float) -> Trial:
        """An instance that turns out far dearer than `most` is given up, unless floats have shown it to refute."""
        before = self.spent
        with self.allowed(most), self.work.screening.watching(extent, most, self.charge):
            trial = screen(self.question, example)
        if not (settled := is_settled(trial)):
            if point and ours * exact_work(trial) > most and self._is_refuted_sooner(point):
                raise TooSlow(TOO_DEAR)
            is_suspect = trial.comparison.holds is False and trial.evidence != "statistical"
            try:
                with self.allowed(UNLIMITED if is_suspect else most):
                    trial = measure(self.question, example)
            except LimitError as reason:
                self.unconfirmed = str(reason) if is_suspect else self.unconfirmed
                raise
        self.spent = max(self.spent, before + ours * (1 + trial.case.exactly * exact_work(trial)))
        self.spent += self.work.screening.hers(extent) * (2 - settled)
        return trial

    def _is_refuted_sooner(self, point: Point) -> bool:
        """Try a run a quarter as long, before paying for many replays of this one."""
        shorter = {
            name: point[name] // 4
            for name, size in self.sizes.items()
            if name not in self.question.family.sizes and point[name] // 4 >= max(size.low, FEW)
        }
        if shorter and self.question.space.allows(point | shorter):
            self.visit(point | shorter, "climbed")
        return self.refuted

    @contextlib.contextmanager
    def allowed(self, most: float) -> Iterator[None]:
        """Pay for the solvers' steps inside, and stop them once they are well past `most`."""
        allowed = min(UNLIMITED, max(PATIENT_STEPS, 3 * STEPS * most))
        with allowance(allowed, TOO_DEAR) as steps:
            try:
                yield
            finally:
                self.spent += (allowed - steps.left) / STEPS

    def _count_sizes(self, trial: Trial, point: Point | None) -> None:
        score, case = trial.comparison.score, trial.case
        for name in self.sizes:
            size = point[name] if point else case.parameters.get(name)
            if size is None and name in case.quantities:
                with contextlib.suppress(Undefined):
                    size = case[name]
            if isinstance(size, int):
                self.peaks[name][size] = max(score, self.peaks[name].get(size, -math.inf))
        if point is not None:
            top, best = self.elite.get(shape := self.shape_of(point), (-math.inf, None))
            if best is None or score > top or (score == top and _height(point) <= _height(best)):
                self.elite[shape] = score, point

    def prolong(self, score: float) -> None:
        """A try that is gaining near the record is not cut short."""
        if self.shortfall(score) < 0.05:
            self.budget = max(self.budget, min(self.spent + self.grace, self.longest))

    def shortfall(self, score: float) -> float:
        """The share of the record that a score misses, from 0 to 1."""
        record = self.record
        return min(1, (record - score) / abs(record)) if record > score and 0 < abs(record) < math.inf else 0

    def front(self) -> Front:
        """The best points of those shapes that beat every smaller shape, from the best down."""
        ranked = sorted(self.elite.items(), key=lambda each: (-round(each[1][0], 9), math.prod(each[0]), sum(each[0])))
        kept: dict[Shape, tuple[float, Point]] = {}
        for shape, best in ranked:
            if len(kept) < FRONT and not any(all(map(int.__le__, other, shape)) for other in kept):
                kept[shape] = best
        return list(kept.values())

    def shape_of(self, point: Point) -> Shape:
        return tuple(_coarse(point[name]) for name in self.sizes)

    def visit(self, point: Point, way: str) -> float:
        self.latest = None
        if (key := key_of(point)) in self._scores:
            self.spent += REPEAT_WORK
            return self._scores[key]
        if self.watch:
            self.watch(
                ", ".join(
                    f"{name} = {value.tolist() if isinstance(value, np.ndarray) else value}"
                    for name, value in point.items()
                )
            )
        self.spent += entries_in(point) / ENTRIES_BUILT * bool(self.ways)
        try:
            example = self.built(point)
        except (Undefined, LimitError) as reason:
            self.skipped[str(reason)] += 1
            self.spent += 1
            return -math.inf
        put_off = self.skipped[TOO_DEAR]
        score = self.attempt(example, way, point)
        if self.skipped[TOO_DEAR] == put_off:
            self._scores[key] = score
        return score

    def built(self, point: Point) -> Example:
        """Her recipe may run a whole simulation. One that is slow at every size is paid for, and not turned away."""
        meter, extent = self.work.building, (0, *self.shape_of(point))
        most = max(self.dearest, 4 * meter.least) if self.ways else UNLIMITED
        if meter.hers(extent) > most:
            raise TooSlow(TOO_DEAR)
        try:
            with meter.watching(extent, most, self.charge):
                return self.question.family.at(point)
        finally:
            self.spent += max(0, meter.hers(extent) - PLAIN_RECIPE, meter.refusal(extent) - PLAIN_RECIPE)

    def confirm(self) -> None:
        """Measure the closest call exactly. One that is then outside the hypotheses or limits gives way to the last."""
        for trial, point in reversed(self._records):
            with contextlib.suppress(Undefined, LimitError):
                self._records.append((trial if trial.case.exactly else measure(self.question, trial.example), point))
                return


def _coarse(size: int) -> int:
    """Large sizes that are within a quarter of each other count as one."""
    return size if size <= 12 else 2 + int(math.log(size, 1.25))


def _height(point: Point) -> int:
    """Of its largest whole entries. Among equals the lower is kept, since its pattern is the likelier to grow."""
    return sum(
        int(abs(each).max(initial=0))
        for each in point.values()
        if isinstance(each, np.ndarray) and each.size and type(each.flat[0]) is int
    )
