"""Which of a family's parameters are traced, alone or together, and what is said if none can be."""

import traceback
from collections import Counter
from pathlib import Path

import numpy as np

from ....core.errors import LimitError, PigouError, Undefined
from ....core.steps import TooSlow
from ....games.finite.game import FiniteGame
from ....generators.families import Point
from ....generators.parameters import Integer
from ....generators.parts import Parts
from ...user_code import is_users
from ..records import Records, Shape
from .unknowns import Entries, Stock, amount_of
from .walk import Walk, dearest_trace

MOST_UNKNOWNS = 400
STOCKS = (40, 100, 260)  # parts that are offered to a program; with fewer, a walk takes more steps
FAILURES = 3  # after which a parameter is given up, if it has never served

Names = tuple[str, ...]


class Cells:
    """Walks through the cells of a family's numeric parameters."""

    def __init__(self, records: Records) -> None:
        self.records, self.question, self.random = records, records.question, records.random
        family, quantities = self.question.family, self.question.quantities
        is_exact = all(quantities[name].evidence == "exact" for name in self.question.names if name in quantities)
        is_plain = self.question.her_code or issubclass(family.of, FiniteGame)
        self.usable = [name for name in family.parameters if is_exact and is_plain and amount_of(family, name)]
        self._failures: Counter[Names] = Counter()
        self._served: set[str] = set()
        self._flat: set[str] = set()
        self._reason = ""
        self._too_dear: list[tuple[Names, Shape, float]] = []  # traces that passed this much work

    def stocked(self) -> list[str]:
        """The sizes that a program sets by itself, since it is offered a stock of parts."""
        return [parts.size for name in self.usable if (parts := self._parts_of(name))]

    def reconsider(self) -> None:
        """A parameter that made no difference on a plateau may do so at a new record."""
        self.usable += sorted(self._flat - {*self.usable})

    def walk(self, point: Point, measured: bool) -> bool:
        """From the point's own worst plays if `measured`. False if nothing can be traced."""
        if not self.usable:
            return False
        together = tuple(name for name in self.usable if name in self._served and not self._parts_of(name))
        is_joint = len(together) > 1 and self._failures[together] < FAILURES and self.random.random() < 0.75
        groups: list[Names] = [(name,) for name in self.usable if not (is_joint and name in together)] + [
            together
        ] * is_joint
        for names in self.random.sample(groups, len(groups)) * min(2, len(groups)):
            if (
                {*names} <= {*self.usable}
                and not self.records.done
                and (found := self._guarded(names, point, measured))
            ):
                point, measured = found, True
        return True

    def _guarded(self, names: Names, point: Point, measured: bool) -> Point | None:
        parts = self._parts_of(names[0])
        if not parts and not 0 < sum(np.size(point[name]) for name in names) <= MOST_UNKNOWNS:
            return None
        shape = self.records.shape_of(point | {parts.size: 0} if parts else point)
        stocks = [each for each in (STOCKS if parts else (0,)) if self._is_affordable(names, (*shape, each))]
        if not stocks:
            return None
        stock, walk = self.random.choices(stocks, [each + 1 for each in stocks])[0], None
        try:
            unknowns = Stock(parts, point, self.random, stock) if parts else Entries(self.question.family, names, point)
            with np.errstate(all="ignore"):
                found = (walk := Walk(self.records, unknowns)).run(point, measured)
            if walk.is_flat:
                self._flat.update(names)
                self._fail(names, "")
            elif walk.best:
                self._served.update(names)
                self.records.notes.pop("tracing", None)
            return found
        except (Undefined, LimitError, ZeroDivisionError) as reason:
            self.records.spent += 2
            if isinstance(reason, TooSlow) and walk and not walk.best:
                self._too_dear.append((names, (*shape, stock), dearest_trace(self.records)))
        except Exception as error:  # her code may do anything to a number that it did not expect
            self._fail(names, _described(error))
        return None

    def _is_affordable(self, names: Names, shape: Shape) -> bool:
        """False once a smaller trace has been given up, or two of this shape, unless far more is allowed by now."""
        allowed = dearest_trace(self.records)
        failed = (other for those, other, most in self._too_dear if those == names and allowed < 2 * most)
        return [other for other in failed if all(map(int.__le__, other, shape))] in ([], [shape])

    def _fail(self, names: Names, reason: str) -> None:
        self._failures[names] += 1
        self.records.spent += 2
        self._reason = reason or self._reason
        if self._failures[names] >= FAILURES and names[0] not in self._served:
            self.usable.remove(names[0])
        if self.question.her_code and self._reason and not self._served:
            self.records.notes["tracing"] = (
                f"the search was weaker, since its code could not be traced: {self._reason:.200}"
            )

    def _parts_of(self, name: str) -> Parts | None:
        """Set if the array weighs parts of which an instance may have many, so that a program can bring in new ones."""
        family = self.question.family
        array = family.arrays.get(name)
        if array is None or array.closed or not (size := array.sizes[0]) or size in ("players", "links", "strategies"):
            return None
        parts, count = Parts(family, name), family.scalars[size]
        roomy = isinstance(count, Integer) and count.most >= 12 and array.sizes.count(size) == 1
        others = [family.arrays[each] for each in parts.along if each != name]
        patterned = others and all(each.sizes.count(size) == 1 for each in others)
        return parts if array.linear or (roomy and patterned and size not in self.question.names) else None


def _described(error: Exception) -> str:
    frames = [(each.f_globals, line) for each, line in traceback.walk_tb(error.__traceback__)]
    hers = [
        (file, line) for names, line in frames if is_users(names.get("__name__", ""), file := names.get("__file__"))
    ]
    place = f"{Path(str(hers[-1][0])).name}, line {hers[-1][1]}: " if hers else ""
    return place + (str(error) if isinstance(error, PigouError) else f"{type(error).__name__}: {error}")
