"""One walk: trace the statement, solve the cell's program, step over a wall, and trace again."""

import contextlib
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from ....core.errors import RoundingTrouble, Undefined
from ....core.numbers import Exact, Floats
from ....core.steps import TooSlow
from ....core.tracing import Trace
from ....generators.families import Point
from ....solvers.lp.highs import NoOptimum
from ..records import Records
from .cell_program import Cell, solved_cell
from .guides import Guide, carried, first_guide, keeps, moved
from .traced_instance import TracedInstance
from .unknowns import Unknowns

PATIENCE = 20  # steps without a gain that end a walk, at the least
HEATS = (0, 0.003, 0.015, 0.05, 0.15, 0.15)  # as in a climb, but cells differ more in value than near points do
MARGINS = (0, Fraction(1, 2000), Fraction(1, 50))  # by which a strict comparison is kept from becoming a tie
SACRIFICES = (0.001, 0.006)  # shares of the value that are given up, so that no comparison is lost to rounding
REACHES = (0.05, 0.3, 0.3, 1.5)  # how far a tangent is trusted, as a share of each unknown
OPERATIONS = 100  # on traced numbers, in one unit of work
STEP_SHARE, LEAST_STEP, DEAREST_STEP = 2, 60, 1500  # a trace may take half of what an instance may, within these
DEAR = 30  # the work of an instance
NOTABLE = 3e-4  # a smaller share of the value does not prolong a walk
PROMISING = 5  # times the usual limit on the work of one instance


def dearest_trace(records: Records) -> float:
    return min(max(records.dearest / STEP_SHARE, LEAST_STEP), DEAREST_STEP)


@dataclass(frozen=True)
class Place:
    """Where a walk is: the instance with unknowns in it, the plays that it follows, and the cell that these give."""

    instance: TracedInstance
    guide: Guide
    cell: Cell

    @property
    def here(self) -> Floats:
        return self.cell.toward(self.cell.best)


class Walk:
    """Each step changes the guide, the point that is traced, or a parameter that is no unknown."""

    def __init__(self, records: Records, unknowns: Unknowns) -> None:
        self.records, self.question, self.random, self.unknowns = records, records.question, records.random, unknowns
        family, self._dearest = self.question.family, dearest_trace(records)
        self.trace = Trace(unknowns.start, self._dearest * OPERATIONS / (1 + len(unknowns.start) / 500))
        self._traced = unknowns.traced(self.trace)
        self._others = {name: 1.0 for name in family.parameters if name not in {*unknowns.fixed, *records.sizes}}
        self._heat = self.random.choice(HEATS)
        self._her_work: float | None = None
        self.best: Place | None = None
        self.is_flat = False  # whether the statement takes no notice of the unknowns
        self._top, self._found = -math.inf, None

    def run(self, point: Point, measured: bool) -> Point | None:
        """The best member of the family on the way."""
        records, random, place, stalled = self.records, self.random, None, 0.0
        patience = min(PATIENCE / (1 - random.random()) ** 0.7, 10 * PATIENCE)
        instance = TracedInstance(self.question, self.unknowns.point | self._traced, self.trace)
        while stalled < patience and not records.done:
            if place:
                reached, stalled = self._step(place), stalled + 1 + records.shortfall(place.cell.value)
            else:
                guide = first_guide(records, point, measured and not stalled)
                here = self.unknowns.jittered(self.unknowns.start, random, bool(stalled))
                reached, stalled = self._solved(instance, guide, here, -math.inf), stalled + 3
            if reached is None:
                continue
            if not self.best and not reached.cell.gains[:-1].any() and not reached.cell.rows[0, :-1].any():
                self.is_flat = True
                return None
            place = reached
            if self.best is None or place.cell.value > self.best.cell.value + 1e-6:
                before, value = self._top, place.cell.value
                # A cell is measured once it may be a record. If it does not keep its promise, it is marked down.
                if value > self._bar(place) and self._realise(place) < 0.98 * value:
                    if self._found and not (place.cell.is_exact and self._is_guided(place)):
                        place = replace(place, cell=replace(place.cell, value=self._top))
                    stalled = 0 if self._top > before + 1e-6 else stalled + 2
                elif self.best is None or value > self.best.cell.value * (1 + NOTABLE):
                    stalled = 0
                    records.prolong(value)
                self.best = place
        if self.best and self.best.cell.value > self._top + 1e-6 and not records.is_over:
            self._realise(self.best)
        return self._found

    def _is_guided(self, place: Place) -> bool:
        """Whether the guide stands for all that the statement measures, so that its cells promise nothing false."""
        return bool(place.guide) and self.question.extremes - self.question.family.scalars.keys() <= place.guide.keys()

    def _bar(self, place: Place) -> float:
        """The value past which a cell is measured at once. Where that is dear and tells little, it can wait."""
        records = self.records
        is_dear = records.costs.get(records.shape_of(self.unknowns.point), math.inf) > DEAR and records.ways
        return max(records.record, 1 if is_dear and self._is_guided(place) else -math.inf) + 1e-6

    def _step(self, place: Place) -> Place | None:
        random, instance, guide, here = self.random, place.instance, place.guide, None
        if self._others and random.random() < 0.25:
            changed = self.question.space.nudge(instance.point, random, self._others)
            instance = TracedInstance(self.question, changed, self.trace)
        elif guide and random.random() < 0.7:
            guide = moved(guide, instance.shape, random)
        elif place.cell.is_exact:
            here = place.cell.beyond(random)
        loss = self._heat * random.expovariate(1)
        here = self.unknowns.jittered(place.here, random, True) if here is None else here
        return self._solved(instance, guide, here, place.cell.value * (1 - loss) - 1e-9, place.instance)

    def _solved(
        self, instance: TracedInstance, guide: Guide, here: Floats, least: float, before: TracedInstance | None = None
    ) -> Place | None:
        """None if the value is below `least`. Tangents are laid again, nearer each time, while they promise more."""
        reach, place = self.random.choice(REACHES), None
        with contextlib.suppress(Undefined, ZeroDivisionError, NoOptimum, RoundingTrouble):
            for _ in range(3):
                self.trace.point[:-1], self.trace.tangents = here, 0
                with self._charged():
                    if guide and before and before is not instance:
                        guide = carried(guide, before.menus, instance.menus, self.random)
                    program = instance.program(guide, self.random)
                cell = solved_cell(*program, self.unknowns.lows, self.unknowns.highs, reach, self.records.charge)
                if cell.value < least:
                    return None
                place = Place(instance, guide, cell)
                if not self.trace.tangents:
                    break
                here, reach, before = place.here, reach / 3, None
            return place
        return None

    @contextlib.contextmanager
    def _charged(self) -> Iterator[None]:
        """Pay for one trace. Her code is watched in the first, for what it does besides arithmetic."""
        trace, records = self.trace, self.records
        try:
            with (
                records.work.screening.counting(2 * self._dearest)
                if self._her_work is None
                else contextlib.nullcontext() as count
            ):
                yield
        except TooSlow:
            records.spent += self._dearest * (self._her_work is None)
            raise
        finally:
            operations, trace.operations = trace.operations, 0
            records.spent += operations / OPERATIONS * (1 + len(trace.point) / 500) + 1 + (self._her_work or 0)
        self._her_work = max(0, count.work - operations / OPERATIONS) if count else self._her_work

    def _realise(self, place: Place) -> float:
        """Measure members of the family at the cell's best point, or just inside it. The best score so far."""
        records, cell = self.records, place.cell
        # A cell that promises a counterexample is worth a dear measurement.
        is_promising = cell.value > max(1, records.record) and (cell.is_exact or self._is_guided(place))
        with records.affording(records.dearest * (PROMISING if is_promising else 1)):
            for loss, values in self._solutions(cell):
                members = list(filter(self.question.space.allows, self.unknowns.members(place.instance.point, values)))
                for point in [each for each in members if keeps(self.records, each, place.guide)] or members[
                    : not self._found
                ]:
                    if (score := records.visit(point, "traced")) > self._top:
                        self._top, self._found = score, point
                    if score >= cell.value - abs(cell.value) * (1e-9 + loss):
                        if loss and cell.is_exact and cell.strict.any() and score >= records.record:
                            records.limit = cell.value
                        return self._top
                    if records.refuted or (not records.latest and score == -math.inf):
                        return self._top
        return self._top

    def _solutions(self, cell: Cell) -> Iterator[tuple[float, list[Exact]]]:
        """Points of the cell, each with the share of the value that it may fall short by."""
        for margin in MARGINS if cell.strict.any() else MARGINS[:1]:
            if (values := cell.vertex(margin)) is not None:
                yield 20 * float(margin), values
        if (self.unknowns.is_rounded or not cell.is_exact) and cell.value > self.records.record + 1e-6:
            for share in SACRIFICES:
                if (values := cell.interior(share)) is not None:
                    yield 2 * share, values
