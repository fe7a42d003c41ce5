"""The lemma on whole numbers that makes affine congestion games (5/3, 1/3)-smooth.

On one resource, i is the load at the optimum and j the load in play.
"""

from fractions import Fraction

from sympy import Eq

from ...generators.families import Example
from ...generators.numbers import numbers
from ...generators.parameters import Integer, Rational
from ..claim import Claim, Neighbour
from ..proofs.algebra import Algebra
from ..sources import ligett
from ..symbols import i, j

WHOLE = dict.fromkeys("ij", Integer(0, 6, most=10**6))
REAL = dict.fromkeys("ij", Rational(0, 3))
# Each of these is 0 or 1 at all three points of equality.
PROOF = Algebra(integers=[i, j - i, j - 2 * i + 1])


def at(*points: tuple[int | Fraction, int | Fraction]) -> list[Example]:
    return [Example(numbers(), parameters=dict(zip("ij", point))) for point in points]


FRACTIONAL = Neighbour("loads that are not whole", parameters=REAL, refuted_by=lambda: at((1, Fraction(3, 2))))

affine_lemma = Claim(
    "affine-lemma",
    i * (j + 1) <= 5 * i**2 / 3 + j**2 / 3,
    over=numbers,
    parameters=WHOLE,
    summary="The inequality on one resource's two loads behind the bound 5/2.",
    source=ligett("Lemma 5.5.2", derived=True),
    proof=PROOF,
    attained_by=lambda: at((1, 1), (1, 2)),
    false_neighbours=[FRACTIONAL, Neighbour("the nonatomic pair (1, 1/4)", i * (j + 1) <= i**2 + j**2 / 4)],
    share=0.2,
)

identity = Claim(
    "affine-lemma-identity",
    Eq(i * j, j**2 / 3 + 3 * i**2 / 4 - (j - 3 * i / 2) ** 2 / 3),
    over=numbers,
    parameters=REAL,
    summary="The lemma's first part, which completes a square.",
    source=ligett("Lemma 5.5.2"),
    proof=Algebra(),
    false_neighbours=[Neighbour("the square added", Eq(i * j, j**2 / 3 + 3 * i**2 / 4 + (j - 3 * i / 2) ** 2 / 3))],
    share=0.2,
)

remainder = Claim(
    "affine-lemma-remainder",
    9 * i**2 / 8 + 3 * i / 2 - (j - 3 * i / 2) ** 2 / 2 <= 5 * i**2 / 2,
    over=numbers,
    parameters=WHOLE,
    summary="The lemma's second part, which needs whole numbers.",
    source=ligett("Lemma 5.5.2"),
    proof=PROOF,
    attained_by=lambda: at((1, 1), (1, 2)),
    false_neighbours=[FRACTIONAL],
    share=0.2,
)
