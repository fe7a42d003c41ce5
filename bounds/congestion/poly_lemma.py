"""For a polynomial f with nonnegative coefficients and whole x, y: y*f(x + 1) <= x*f(x)/2 + C*y*f(y)/2."""

from fractions import Fraction
from typing import Any

from sympy import Symbol

from ...generators.families import Example
from ...generators.numbers import numbers
from ...generators.parameters import Integer, Rational
from ..claim import Claim, Neighbour
from ..proofs.lattice import Lattice
from ..sources import ligett
from ..symbols import x, y


def least_constant(degree: int) -> tuple[int, int]:
    """The least C for this degree, and the x that needs it when y = 1."""
    return max((2 * (load + 1) ** degree - load ** (degree + 1), load) for load in range(2 * degree + 2))


def _lemma(name: str, degree: int) -> Claim:
    constant, load = least_constant(degree)
    coefficients = [f"c{power}" for power in range(degree + 1)]
    parameters = dict.fromkeys(coefficients, Integer(0, 1, most=1000)) | dict.fromkeys("xy", Integer(0, 5, most=1000))

    def f(argument: Any) -> Any:
        return sum(Symbol(each) * argument**power for power, each in enumerate(coefficients))

    def statement(factor: int) -> Any:
        return y * f(x + 1) <= x * f(x) / 2 + factor * y * f(y) / 2

    def monomial_at(**loads: int | Fraction) -> Example:
        return Example(numbers(), parameters=dict.fromkeys(coefficients, 0) | {coefficients[-1]: 1} | loads)

    return Claim(
        name,
        statement(constant),
        over=numbers,
        parameters=parameters,
        summary=f"The inequality that makes games of degree {degree} ({Fraction(constant, 2)}, 1/2)-smooth.",
        source=ligett("Lemma 5.5.5"),
        proof=Lattice(x, y),
        attained_by=lambda: monomial_at(x=load, y=1),
        false_neighbours=[
            Neighbour(f"{constant - 1} for {constant}", statement(constant - 1)),
            Neighbour(
                "loads that are not whole",
                parameters=parameters | dict.fromkeys("xy", Rational(0, 1)),
                refuted_by=lambda: monomial_at(x=0, y=Fraction(1, constant)),
            ),
        ],
        share=0.3,
    )


quadratic = _lemma("poly-lemma", 2)
cubic = _lemma("poly-lemma-cubic", 3)
quartic = _lemma("poly-lemma-quartic", 4)
quintic = _lemma("poly-lemma-quintic", 5)
