"""Interval arithmetic with rational ends, for values that are known only to lie in a range."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from .errors import Undefined
from .numbers import Exact, divide, rounded

End = Exact | float  # a float end is an infinity

PRECISION = 320  # bits, for roots, logarithms and exponentials
ROUNDING = Fraction(1, 10**9)  # the relative error allowed to a float that enters a verdict


@dataclass(frozen=True)
class Bracket:
    """A real number between `low` and `high`, of which `estimate` is the best guess."""

    low: End
    high: End
    estimate: float

    @staticmethod
    def between(low: End, high: End) -> Bracket:
        ends = [rounded(end) for end in (low, high) if not isinstance(end, float)] or [rounded(low)]
        return Bracket(low, high, sum(ends) / len(ends))

    @staticmethod
    def of(value: End | Bracket) -> Bracket:
        """An exact number as it is, and a float with room for its rounding errors."""
        if isinstance(value, Bracket):
            return value
        if isinstance(value, float) and math.isnan(value):
            raise Undefined("the value is not a number")
        if isinstance(value, float) and math.isfinite(value):
            margin = ROUNDING * max(1, abs(Fraction(value)))
            return Bracket(Fraction(value) - margin, Fraction(value) + margin, value)
        return Bracket(value, value, rounded(value))

    def __float__(self) -> float:
        return self.estimate

    def __neg__(self) -> Bracket:
        return Bracket(-self.high, -self.low, -self.estimate)

    def __abs__(self) -> Bracket:
        return Bracket(max(self.low, -self.high, 0), max(self.high, -self.low), abs(self.estimate))

    def __add__(self, other: Any) -> Bracket:
        if not isinstance(other, End | Bracket):
            return NotImplemented
        other = Bracket.of(other)
        low, high = self.low + other.low, self.high + other.high
        if low != low or high != high:
            raise Undefined("infinity minus infinity")
        return Bracket(low, high, self.estimate + other.estimate)

    def __mul__(self, other: Any) -> Bracket:
        if not isinstance(other, End | Bracket):
            return NotImplemented
        other = Bracket.of(other)
        ends = [a * b if a and b else 0 for a in (self.low, self.high) for b in (other.low, other.high)]
        return Bracket(min(ends), max(ends), self.estimate * other.estimate)

    def __rtruediv__(self, other: End | Bracket) -> Bracket:
        if self.low <= 0 <= self.high:
            raise Undefined("division by a number that may be zero")
        low, high = (0 if isinstance(end, float) else divide(1, end) for end in (self.high, self.low))
        return Bracket(low, high, 1 / self.estimate if self.estimate else math.inf) * other

    def __truediv__(self, other: End | Bracket) -> Bracket:
        return self * (1 / Bracket.of(other))

    def __sub__(self, other: End | Bracket) -> Bracket:
        return self + -other

    def __rsub__(self, other: End) -> Bracket:
        return -self + other

    __radd__ = __add__
    __rmul__ = __mul__

    def through(self, rising: Callable[[End], End | Bracket]) -> Bracket:
        """The image under a nondecreasing function."""
        low, high = Bracket.of(rising(self.low)).low, Bracket.of(rising(self.high)).high
        inside = self.low < self.estimate < self.high
        return Bracket(low, high, float(rising(self.estimate))) if inside else Bracket.between(low, high)


def enclose(function: Callable[[Any], Any], argument: Exact) -> Bracket:
    """A rigorous bracket round `function(argument)`, where `function` works on flint's balls."""
    import flint

    with flint.ctx.workprec(PRECISION):
        ball = function(flint.arb(flint.fmpq(argument.numerator, argument.denominator)))
        ends = [end.man_exp() for end in (ball.lower(), ball.upper())]
    low, high = (int(mantissa) * Fraction(2) ** int(exponent) for mantissa, exponent in ends)
    return Bracket.between(low, high)
