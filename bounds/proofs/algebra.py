"""Polynomial identities and inequalities, proved for all values of their variables.

An inequality is proved by writing its slack as a sum of products of things known to be nonnegative. An LP
finds the coefficients, and sympy confirms the identity.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import sympy

from ...games.errors import RoundingTrouble, Unproved
from ...games.evaluation import sides
from ...games.formula import as_formula, conjuncts, text
from ...games.numbers import exact, whole
from ...generators.parameters import Integer, Rational
from ..claim import Claim

MOST_PRODUCTS = 3000


@dataclass(frozen=True)
class Algebra:
    """The statement follows from the claim's hypotheses and the lower ends of its parameters' ranges.

    Two kinds of hint say what else is nonnegative: q^2 for each q in `squares`, and q*(q - 1) for each q in
    `integers`, which must have whole coefficients and only `Integer` parameters. An upper bound that the
    argument needs belongs in the claim's `where`.
    """

    squares: Sequence[Any] = ()
    integers: Sequence[Any] = ()

    def establish(self, claim: Claim) -> str:
        hints = [as_formula(each) ** 2 for each in self.squares]
        for each in map(as_formula, self.integers):
            require_whole(each, claim)
            hints.append(each * (each - 1))
        identities = deduce(claim.formula, assumptions(claim) + hints)
        return "for all values, " + "; ".join(identities)


def require_whole(expression: Any, claim: Claim) -> None:
    names = expression.free_symbols
    whole_names = all(isinstance(claim.family.parameters.get(each.name), Integer) for each in names)
    if not (whole_names and is_polynomial(expression) and sympy.Poly(expression, *names).domain.is_ZZ):
        raise Unproved(f"{text(expression)} need not be a whole number")


def assumptions(claim: Claim) -> list[Any]:
    """The polynomials that the claim takes to be nonnegative. Hypotheses of any other form go unused."""
    known = []
    for name, parameter in claim.family.scalars.items():
        # A parameter of the family's own may share its name with a quantity, which its range does not bind.
        is_free = name in claim.parameters and name not in claim.family.sizes
        if is_free and isinstance(parameter, Integer | Rational):
            least = parameter.least if isinstance(parameter, Integer) else parameter.low
            known.append(sympy.Symbol(name) - sympy.Rational(least))
    for hypothesis in claim.hypotheses:
        if isinstance(hypothesis, sympy.Rel) and not isinstance(hypothesis, sympy.Ne):
            known += filter(is_polynomial, slacks(hypothesis))
    return known


def deduce(statement: Any, known: Sequence[Any]) -> list[str]:
    """Identities that show `statement` wherever it has a value and all of `known` are nonnegative."""
    identities = []
    for relation in conjuncts(statement):
        if not isinstance(relation, sympy.Le | sympy.Ge | sympy.Eq):
            raise Unproved(f"{text(relation)} is neither an equation nor a weak inequality")
        for slack in slacks(relation):
            top, bottom = sympy.fraction(sympy.cancel(slack))
            if not (is_polynomial(top) and is_polynomial(bottom)):
                raise Unproved(f"{text(relation)} is not algebra on rational numbers")
            if top == 0:
                identities.append(f"the two sides of {text(relation)} expand to the same")
                break
            sign = next((each for each in (1, -1) if _as_sum(each * bottom, known) is not None), None)
            if sign is None or (total := _as_sum(sign * top, known)) is None:
                raise Unproved(f"{text(relation)} does not follow from what is known")
            cleared = "" if bottom == 1 else f", times {text(sign * bottom)},"
            identities.append(f"the slack of {text(relation)}{cleared} is {text(total)}")
    return identities


def slacks(relation: Any) -> list[Any]:
    small, large = sides(relation)
    return [large - small, small - large] if relation.rel_op == "==" else [large - small]


def is_polynomial(expression: Any) -> bool:
    names = expression.free_symbols
    if not names:
        return bool(expression.is_Rational)
    return bool(expression.is_polynomial(*names)) and all(
        c.is_Rational for c in sympy.Poly(expression, *names).coeffs()
    )


def _products(factors: Sequence[tuple[Any, Any]], one: Any, degree: int) -> Iterator[tuple[Any, tuple[Any, ...]]]:
    """Each product of at most this degree, lowest number of factors first, expanded and as its factors."""
    level: list[tuple[Any, tuple[Any, ...], int, int]] = [(one, (), 0, degree)]
    while level:
        yield from [(product, used) for product, used, _, _ in level]
        level = [
            (product * polynomial, (*used, written), index, left)
            for product, used, first, room in level
            for index, (polynomial, written) in enumerate(factors[first:], first)
            if (left := room - max(map(sum, polynomial.monoms()))) >= 0
        ][:MOST_PRODUCTS]


def _as_sum(goal: Any, known: Sequence[Any]) -> Any:
    """`goal` as a nonnegative combination of products of `known`, or None if none is found."""
    if goal.is_Rational:
        return goal if goal >= 0 else None
    known = [each for each in dict.fromkeys(known) if is_polynomial(each) and sympy.expand(each).free_symbols]
    names = sorted(goal.free_symbols.union(*[each.free_symbols for each in known]), key=str)
    ring = sympy.ring(names, sympy.QQ)[0]
    target, factors = ring(goal), [(ring(each), each) for each in known]
    within_goal = [each for each in factors if each[1].free_symbols <= goal.free_symbols]
    degree = max(map(sum, target.monoms()))
    for usable, most in ((within_goal, degree), (factors, degree), (within_goal, degree + 1)):
        products = list(_products(usable, ring.one, most))
        if weights := _weights(target, [product for product, _ in products]):
            terms = [[weight] * (weight != 1) + list(products[index][1]) for index, weight in weights.items()]
            if sympy.expand(sum(sympy.Mul(*term) for term in terms) - goal) == 0:
                return sympy.Add(*[sympy.Mul(*term, evaluate=False) for term in terms], evaluate=False)
    return None


def _weights(target: Any, products: Iterable[Any]) -> dict[int, Any] | None:
    import numpy as np

    from ...solvers.certified import maximise_exactly
    from ...solvers.linear import NoOptimum, Program

    columns = [*products, target]
    monomials = sorted(set().union(*columns))
    table = [whole(exact(_fraction(column.get(monomial, 0))) for column in columns)[0] for monomial in monomials]
    equations = np.array(table, object)
    both_ways = np.vstack([equations, -equations])
    problem = np.full(len(columns) - 1, -1, object), both_ways[:, :-1], both_ways[:, -1]
    try:
        program = Program(*problem)
        program.solve()
        solution = maximise_exactly(*problem, start=program.basis()).solution
    except (NoOptimum, RoundingTrouble):
        return None
    return {index: sympy.Rational(weight) for index, weight in solution.items()}


def _fraction(coefficient: Any) -> Any:
    return sympy.QQ.to_sympy(coefficient) if coefficient else 0
