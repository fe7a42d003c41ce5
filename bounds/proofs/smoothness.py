"""From smoothness to a bound on every play.

No player's best fixed strategy costs her more than her part of the optimum would have. Averaged over a play,
smoothness therefore gives cost - regret <= lambda*opt + mu*cost. That step is taken as known. What is checked
is that the class is smooth, and that the statement follows.
"""

from dataclasses import dataclass
from typing import Any

import sympy

from ...games.errors import Unproved
from ...games.finite import FiniteGame
from ...games.formula import parse, text
from ...games.kinds.congestion import CongestionGame
from ..claim import Claim
from ..symbols import (
    approx_regret,
    cost,
    epsilon,
    opt,
    poa_ce,
    poa_pure,
    pota,
    regret,
    smooth_lambda,
    smooth_mu,
    weighted_regret,
    welfare,
    x,
    y,
)
from .algebra import assumptions, deduce, slacks
from .lattice import on_lattice

UNIT_WEIGHTS = "least_weight == 1 and largest_weight == 1"


def _require(claim: Claim, kind: type, hypotheses: str) -> None:
    if not issubclass(claim.family.of, kind):
        raise Unproved(f"the argument is about a {kind.__name__}")
    deduce(parse(hypotheses), assumptions(claim))


def _for_costs(claim: Claim, lam: Any, mu: Any) -> list[Any]:
    deviations = lam * opt + mu * cost
    known = [deviations - cost + regret]
    if issubclass(claim.family.of, CongestionGame):  # there the social cost is the sum of the players' costs
        known.append((1 + epsilon) * deviations - cost + approx_regret)
    return known


@dataclass(frozen=True)
class Smoothness:
    """Congestion games of unit players and polynomial latencies of this `degree` are (`lam`, `mu`)-smooth."""

    lam: Any
    mu: Any
    degree: int = 1

    def establish(self, claim: Claim) -> str:
        _require(claim, CongestionGame, f"degree <= {self.degree} and least_coefficient >= 0 and {UNIT_WEIGHTS}")
        if self.mu >= 1:
            raise Unproved("mu must be below 1")
        # On a resource of load x, the y who use it at the optimum would each find a load of at most x + 1.
        lemmas = [self.lam * y ** (k + 1) + self.mu * x ** (k + 1) - y * (x + 1) ** k for k in range(self.degree + 1)]
        side = max(on_lattice(lemma, x, y) for lemma in lemmas)
        known = [*_for_costs(claim, self.lam, self.mu), opt, cost - opt]
        known += [self.lam - (1 - self.mu) * ratio for ratio in (poa_pure, poa_ce, pota)]
        identities = deduce(claim.formula, known + assumptions(claim))
        smooth = f"the class is ({self.lam}, {self.mu})-smooth, by all loads up to {side} and by algebra beyond"
        return "; ".join([smooth, *identities])


class OwnSmoothness:
    """The statement follows from each game's own pair, `smooth_lambda` and `smooth_mu`."""

    def establish(self, claim: Claim) -> str:
        _require(claim, FiniteGame, UNIT_WEIGHTS)
        # A statement that mentions one of these has a value only on games of that sense.
        if cost in claim.formula.free_symbols:
            known = [*_for_costs(claim, smooth_lambda, smooth_mu), 1 - smooth_mu]
        elif welfare in claim.formula.free_symbols:
            known = [welfare + regret - smooth_lambda * opt + smooth_mu * welfare, 1 + smooth_mu]
        else:
            raise Unproved("the argument bounds a play's cost or welfare")
        return "; ".join(["smoothness is averaged over the play", *deduce(claim.formula, known + assumptions(claim))])


@dataclass(frozen=True)
class WeightedSmoothness:
    """Congestion games of any weights and affine latencies are (`lam`, `mu`)-smooth. The pair may be irrational."""

    lam: Any
    mu: Any

    def establish(self, claim: Claim) -> str:
        _require(claim, CongestionGame, "degree <= 1 and least_coefficient >= 0")
        # A deviator now finds a load of at most x + y. For latency x the slack is a quadratic form in real loads.
        form = sympy.hessian(self.lam * y**2 + self.mu * x**2 - y * (x + y), (x, y))
        if not all(map(_nonnegative, [*form.diagonal(), form.det()])):
            raise Unproved(f"the class is not ({self.lam}, {self.mu})-smooth")
        if getattr(claim.formula, "rel_op", None) not in ("<=", ">="):
            raise Unproved("the statement is no single weak inequality")
        slack = sympy.expand(slacks(claim.formula)[0].doit())
        times = slack.coeff(weighted_regret)
        rest = sympy.expand(slack - times * (self.lam * opt + self.mu * cost - cost + weighted_regret))
        amounts = [times, rest.coeff(opt), rest.coeff(cost)]
        left = sympy.expand(rest - amounts[1] * opt - amounts[2] * cost)
        if not all(map(_nonnegative, [*amounts, left])):
            raise Unproved(f"{text(claim.formula)} does not follow from smoothness")
        return f"the class is ({text(self.lam)}, {text(self.mu)})-smooth, since a quadratic form is semidefinite"


def _nonnegative(number: Any) -> bool:
    return not number.free_symbols and sympy.expand(number).is_nonnegative is True
