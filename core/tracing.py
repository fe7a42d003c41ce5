"""Numbers that carry a linear form beside their value, and log each comparison that they take part in.

Run on these, plain Python describes its own linear program: the comparisons bound a cell round the point, and inside
that cell the result is one quotient of forms. A product of two unknowns is replaced by its tangent.
"""

from __future__ import annotations

import math
import numbers
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, NoReturn

import numpy as np

from .errors import PigouError
from .numbers import Carried, Floats, Operand
from .steps import TooSlow

Part = Floats | float  # a constant, or the coefficients of the unknowns and then a constant

ONE = 1.0  # the one bottom of every plain form, so that `is` finds it
TIE = 1e-10


class Untraceable(PigouError):
    """The code does something to a number that no linear form can follow."""


class Row(NamedTuple):
    """`form` is not negative, or if `strict` is positive, because `low` was no greater than `high`.

    Those are the origins of two numbers, which were `asked` to compare by this sign.
    """

    form: Floats
    strict: bool
    low: object = None
    high: object = None
    asked: str = ""


class Trace:
    """The point at which traced numbers have their values, and what has been done to them there."""

    def __init__(self, values: Sequence[float] | Floats, most_operations: float = math.inf) -> None:
        self.point = np.append(np.array(values, float), 1.0)
        self.rows: list[Row] = []
        self.tangents = self.operations = 0
        self.most_operations = most_operations  # between two resettings of the count
        self._one = np.eye(1, len(self.point), len(values))[0]

    def unknowns(self) -> list[Traced]:
        return [Traced(self, form) for form in np.eye(len(self.point))[:-1]]

    def value(self, part: Part) -> float:
        return float(part.dot(self.point)) if isinstance(part, np.ndarray) else part

    def form(self, part: Part) -> Floats:
        return part if isinstance(part, np.ndarray) else part * self._one

    def plus(self, one: Part, other: Part) -> Part:
        if isinstance(one, float) == isinstance(other, float):
            return one + other
        form, constant = (other, one) if isinstance(one, float) else (one, other)
        return form + constant * self._one if constant else form

    def times(self, one: Part, other: Part) -> Part:
        if isinstance(one, float):
            return other if one == 1 else one * other
        if isinstance(other, float):
            return self.times(other, one)
        self.count_tangent()
        first, second = self.value(one), self.value(other)
        return first * other + second * one - first * second * self._one

    def count_tangent(self) -> None:
        self.tangents += 1
        self.operations += 1

    def count_operation(self) -> None:
        self.operations += 1
        if self.operations > self.most_operations:
            raise TooSlow("the instance is too large to trace")

    def lift(self, value: Operand) -> Traced:
        return value if isinstance(value, Traced) else Traced(self, float(value))

    def require(self, value: Operand) -> None:
        """Add the row that `value` is at most 0, whether or not it is here."""
        least = (value := self.lift(value)).origin
        while self.rows and (row := self.rows[-1]).asked == "<" and row.low is least:
            least = self.rows.pop().high if row.strict else self.rows.pop().low  # which was least does not matter
        self.rows.append(Row(-self.form(value.top), False))

    @contextmanager
    def unlogged(self) -> Iterator[None]:
        length = len(self.rows)
        try:
            yield
        finally:
            del self.rows[length:]


def _operand(method: Callable[[Traced, Traced], Operand]) -> Callable[[Traced, Operand], Operand]:
    def lifted(self: Traced, other: Operand) -> Operand:
        self.trace.count_operation()
        if type(other) is not Traced:
            if type(other) is not int and not isinstance(other, numbers.Real):
                return NotImplemented
            other = Traced(self.trace, float(other))
        return method(self, other)

    return lifted


class Traced(Carried):
    """`top/bottom`, where `bottom` is positive. A positive multiple of a number keeps its `origin`."""

    __slots__ = ("bottom", "origin", "top", "trace")
    denominator = 1  # so that code which clears denominators leaves it alone

    def __init__(self, trace: Trace, top: Part, bottom: Part = ONE, origin: object = None) -> None:
        self.trace, self.top, self.bottom, self.origin = trace, top, bottom, origin or object()

    @property
    def numerator(self) -> Traced:
        return self

    @property
    def value(self) -> float:
        return self.trace.value(self.top) / self.trace.value(self.bottom)

    def _add(self, other: Traced) -> Traced:
        """A long sum of quotients would multiply all their bottoms, so each gives way to its tangent."""
        if self.bottom is other.bottom or (
            isinstance(other.bottom, float) and (isinstance(self.bottom, float) or isinstance(other.top, float))
        ):
            return self._plus(other)
        if isinstance(self.top, float) and isinstance(self.bottom, float):
            return other._plus(self)
        return self._level()._plus(other._level())

    def _level(self) -> Traced:
        return self if isinstance(self.bottom, float) else self.through(lambda value: value)

    def _plus(self, other: Traced) -> Traced:
        trace = self.trace
        if isinstance(other.top, float) and not other.top:
            return self
        if self.bottom is other.bottom or (isinstance(self.bottom, float) and isinstance(other.bottom, float)):
            return Traced(trace, trace.plus(self.top, other.top), self.bottom)
        top = trace.plus(trace.times(self.top, other.bottom), trace.times(other.top, self.bottom))
        return Traced(trace, top, trace.times(self.bottom, other.bottom))

    def _times(self, other: Traced) -> Traced:
        if isinstance(other.top, float) and isinstance(other.bottom, float):
            return Traced(self.trace, self.trace.times(other.top, self.top), self.bottom, self.origin)
        top, bottom = self.trace.times(self.top, other.top), self.trace.times(self.bottom, other.bottom)
        return Traced(self.trace, top, bottom, other.origin if isinstance(self.top, float) else None)

    def _over(self, other: Traced) -> Traced:
        if isinstance(other.top, float) and isinstance(other.bottom, float):
            return self._times(Traced(self.trace, 1 / other.top))
        if not (size := self.trace.value(other.top)):
            raise ZeroDivisionError
        sign, trace = 1.0 if size > 0 else -1.0, self.trace
        top, bottom = trace.times(self.top, other.bottom), trace.times(self.bottom, other.top)
        return Traced(trace, trace.times(sign, top), trace.times(sign, bottom), (self.origin, other.origin))

    def _minus(self, other: Traced) -> Traced:
        if self.bottom is other.bottom and not (isinstance(self.top, float) or isinstance(other.top, float)):
            return Traced(self.trace, self.top - other.top, self.bottom)
        return self._plus(-other)

    def _excess(self, other: Traced) -> tuple[Floats, int]:
        """A form with the sign of `self - other`, and that sign."""
        trace, mine, hers = self.trace, self.top, other.top
        if self.bottom is not other.bottom:
            mine, hers = trace.times(mine, other.bottom), trace.times(hers, self.bottom)
        form = trace.form(mine) - trace.form(hers)
        excess = form.dot(trace.point)
        return form, 0 if abs(excess) <= TIE * abs(trace.value(mine)) else 1 if excess > 0 else -1

    def _below(self, other: Traced, asked: str = "<") -> bool:
        if isinstance(other.top, float) and abs(other.top) == np.inf:
            return other.top > 0
        if isinstance(self.top, float) and abs(self.top) == np.inf:
            return self.top < 0
        form, sign = self._excess(other)
        low, high = (self, other) if sign < 0 else (other, self)
        self.trace.rows.append(Row(-form if sign < 0 else form, sign < 0, low.origin, high.origin, asked))
        return sign < 0

    def _equals(self, other: Traced) -> bool:
        if isinstance(other.top, float) and abs(other.top) == np.inf:
            return False
        form, sign = self._excess(other)
        self.trace.rows += [Row(form, False), Row(-form, False)] * (not sign)
        return not sign

    def through(self, function: Callable[[float], float]) -> Traced:
        """A smooth function of it, by its tangent."""
        trace, value = self.trace, self.value
        step = 1e-6 * (abs(value) or 1)
        slope = (function(value + step) - function(value)) / step
        change = trace.plus(self.top, trace.times(-value, self.bottom)) / trace.value(self.bottom)
        trace.count_tangent()
        return Traced(trace, trace.plus(slope * change, float(function(value))))

    def __pow__(self, exponent: Operand) -> Operand:
        if exponent in (0, 1, -1):
            return 1 if exponent == 0 else self if exponent == 1 else 1 / self
        return self.through(lambda value: value ** float(exponent))

    def __neg__(self) -> Traced:
        return Traced(self.trace, -self.top, self.bottom)

    def __abs__(self) -> Traced:
        return -self if self < 0 else self

    def __bool__(self) -> bool:
        return bool(self.value)

    def _lost(self, *_: object) -> NoReturn:
        raise Untraceable("a number is rounded, or turned into a float or into text")

    __add__ = __radd__ = _operand(_add)
    __mul__ = __rmul__ = _operand(_times)
    __sub__ = _operand(_minus)
    __rsub__ = _operand(lambda self, other: other._plus(-self))
    __truediv__ = __floordiv__ = _operand(_over)  # whole division is mostly of what is known to divide
    __rtruediv__ = __rfloordiv__ = _operand(lambda self, other: other._over(self))
    __lt__ = _operand(_below)
    __gt__ = _operand(lambda self, other: other._below(self, ">"))
    __le__ = _operand(lambda self, other: not other._below(self, "<="))
    __ge__ = _operand(lambda self, other: not self._below(other, ">="))
    __eq__ = _operand(_equals)  # pyright: ignore[reportAssignmentType]
    __hash__ = object.__hash__
    __float__ = __int__ = __index__ = __round__ = __floor__ = __ceil__ = __mod__ = __str__ = __format__ = _lost  # pyright: ignore[reportAssignmentType]
