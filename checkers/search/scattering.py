"""Independent draws from many narrow parts of a family. On a plateau, where a climb has no slope, these cover most."""

import math
from bisect import insort

from ...generators.families import Point
from ...generators.growth import regularised
from ...generators.subfamilies import Subfamily
from .records import GAIN, Records

WORK, FEWEST, MOST = 150, 3, 100  # of one scatter, and its draws
DRAWING_WORK = 0.5
DEAREST = 1 / 25  # of what an instance may otherwise take, since a scatter gains only by the number of its draws
REFUSALS = 8  # first draws that cannot be measured, which end a scatter


class Scatter:
    def __init__(self, records: Records) -> None:
        self.records, self.space, self.random = records, records.question.space, records.random
        self._peaks: list[float] = []

    def promising(self, scalars: Point) -> tuple[Point, Subfamily] | None:
        """The best draw at these sizes, with the part that it is from, if it beats two in three of the others' best."""
        records, top, best = self.records, -math.inf, None
        sizes, end = {name: scalars[name] for name in records.sizes}, records.spent + WORK
        cheapest = min(records.costs.values(), default=math.inf)
        dearest = min(records.dearest, max(records.dearest * DEAREST, 4 * cheapest))
        for count in range(MOST):
            if records.is_over or (count >= FEWEST and records.spent > end) or (count >= REFUSALS and not best):
                break
            others = self.space.draw_scalars(self.random) | sizes
            point, within = self._drawn(others if self.space.allows(others) else scalars)
            with records.affording(dearest):
                score = records.visit(point, "regular")
            if score > top:
                top, best = score, (point, within)
        insort(self._peaks, top)
        return best if top > self._peaks[len(self._peaks) * 2 // 3] + GAIN else None

    def _drawn(self, scalars: Point) -> tuple[Point, Subfamily]:
        random = self.random
        self.records.spent += DRAWING_WORK
        if random.random() < 0.3:
            within = Subfamily.drawn(self.space, scalars, random, symmetric=False)
            return regularised(within.space, scalars, random), within
        within = Subfamily.drawn(self.space, scalars, random, symmetric=random.random() < 0.7)
        return within.imposed(within.space.draw(random, scalars)), within
