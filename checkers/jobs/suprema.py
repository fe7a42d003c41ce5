"""The supremum of an expression over a family: from below by a witness, and from above by a proof."""

import contextlib
import dataclasses
import math
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from random import Random
from typing import Any

import sympy

from ...bounds.claim import Claim
from ...core.errors import InputError, LimitError, Undefined, unknown
from ...core.evaluation import value_of
from ...core.formula import Formula, Where, as_formula, conditions_in, text, unevaluated
from ...core.model import Model
from ...core.numbers import Exact, exact, rounded, shown, tidy
from ...core.steps import Progress, quietly
from ...games.finite.game import FiniteGame
from ...generators.families import Family
from ...generators.growth import resized
from ..coverage import ceiling, merged
from ..effort import GLANCE, Effort
from ..proving.upper_bounds import upper_bounds
from ..question import Question, asked
from ..reaching import UNPROVED, UNVERIFIED, Found, bounded, trial_of, unmeasured, witnessed
from ..results import Growth, Result, Supremum
from ..search.rates import power_law
from ..trial import measure
from ..verifying.building_witness import plain
from .runs import searched

MOST_SIZES = 200
APPROACHED = 1 / 200  # the share below a limit at which a value may be said to tend to it


def worst(
    expression: Formula,
    over: str | Family | Model,
    where: Where = None,
    *,
    along: str | None = None,
    parameters: Mapping[str, object] | None = None,
    time: float | None = None,
    effort: str = "normal",
    seed: int = 0,
    workers: int = 1,
    scheduler: str | None = None,
    out: str | Path | None = None,
    progress: Progress = quietly,
) -> Any:
    """The supremum of `expression` over a family, as a `Supremum`. The options are those of `hunt`.

    With `along`, such as `"players=2..8"`, a dictionary of them by size.

    >>> found = worst("pota", "affine-congestion", "players <= 3", effort="quick")
    >>> found.at_least, found.at_most
    (Fraction(5, 2), Fraction(5, 2))
    """
    if along and time:
        raise InputError("time is for one search, and along makes one for each size; give an effort in its place")
    claims = _claims(expression, over, where, parameters, along)
    plan = dataclasses.replace(Effort.named(effort).searching(), maximises=True)
    if time is not None:
        (result,) = searched([claims[0]], plan, seed, time, workers, scheduler, out, progress)
        return _supremum(claims[0], result).saved(out)
    bounds = {size: list(upper_bounds(Question(claim, True))) for size, claim in claims.items()}

    def certified(size: int, result: Result, best: Found) -> Supremum:
        return _supremum(claims[size], bounded(claims[size], witnessed(claims[size], result, best), bounds[size]))

    # Where the two sides meet, there is nothing left to search for.
    found, briefly = {}, {}
    brief = dataclasses.replace(plan, work=min(plan.work, GLANCE), growth=plan.growth / plan.stamina / 2, restarts=1)
    for size, claim in claims.items():
        for bound in map(rounded, bounds[size]):
            (result,) = searched([claim], dataclasses.replace(brief, enough=bound), seed, None, 1, None, None, quietly)
            briefly[size] = result
            if rounded(result.closeness or 0) >= bound * (1 - APPROACHED):
                found[size] = certified(size, result, trial_of(claim, result))
    still = {size: claim for size, claim in claims.items() if not (size in found and found[size].is_settled)}
    plan = dataclasses.replace(plan, growth=plan.growth / min(len(claims), plan.stamina))
    results = searched(list(still.values()), plan, seed, None, workers, scheduler, out, progress) if still else []
    results = [merged(result, briefly[size]) if size in briefly else result for size, result in zip(still, results)]
    for size, (result, best) in zip(still, _never_falling(list(still.values()), results, along)):
        found[size] = certified(size, result, best)
    saved = {size: found[size].saved(out) for size in claims}
    return saved if along else saved[0]


def scale(
    quantity: Formula,
    over: str | Family,
    along: str,
    *,
    where: Where = None,
    against: Formula | None = None,
    effort: str = "normal",
    seed: int = 0,
    workers: int = 1,
    progress: Progress = quietly,
) -> Growth:
    """The largest `quantity` found at each size, such as `along="players=2..4096"` or `"players=2,3,5"`.

    `against` is a second quantity, measured on the same instances.
    """
    claims = _claims(quantity, over, where, None, along)
    second = None if against is None else _claims(against, over, where, None, along)[min(claims)].expression
    named = Effort.named(effort)
    # In a finite game the other sizes must follow the one that grows. A run's rate is meant at its usual settings.
    growth = named.work / 2 * issubclass(claims[min(claims)].family.of, FiniteGame)
    plan = dataclasses.replace(named.searching(), work=named.work / 2, growth=growth, restarts=1, maximises=True)
    results = searched(list(claims.values()), plan, seed, None, workers, None, None, progress)
    trials = [trial for _, (trial, _) in _never_falling(list(claims.values()), results, along)]
    points = [(size, trial.comparison.closeness) for size, trial in zip(claims, trials)]
    beside = [(size, plain(value_of(second, trial.case))) for size, trial in zip(claims, trials) if second is not None]
    first = claims[min(claims)]
    fields = {"against": None if second is None else text(second), "against_points": beside}
    return power_law(text(first.expression), _sizes(along)[0], first.family.name, points, **fields)


def _claims(
    expression: Formula,
    over: str | Family | Model,
    where: Where,
    values: Mapping[str, object] | None,
    along: str | None,
) -> dict[int, Claim]:
    """By size. A size that the family lacks, or a misspelt name, is refused before any work is done."""
    if not isinstance(formula := as_formula(expression), sympy.Expr):
        raise InputError("a supremum is of an expression, such as pota, and not of a comparison; `hunt` takes those")
    claim = asked(unevaluated(sympy.Le, formula, 1), over, where, values)
    if along is None:
        return {0: claim}
    name, sizes = _sizes(along)
    if name not in claim.family.scalars:
        raise unknown(f"parameter of {claim.family.name}", name, claim.family.scalars)
    claims = {
        size: dataclasses.replace(claim, where=[*claim.conditions, *conditions_in(f"{name} == {size}")])
        for size in sizes
    }
    return {size: Question(each).narrowed().claim for size, each in claims.items()}


def _sizes(along: str) -> tuple[str, list[int]]:
    written = re.fullmatch(
        r"\s*(\w+)\s*=\s*(?:(\d{1,12})\s*\.\.\s*(\d{1,12})|(\d{1,12}(?:\s*,\s*\d{1,12})+))\s*", along
    )
    if not written:
        raise InputError(f"write the sizes like players=2..4096 or players=2,3,5, not {along!r}")
    if written[4]:
        values = sorted(set(map(int, written[4].split(","))))
    else:
        low, high = int(written[2]), int(written[3])
        doubling = [low << step for step in range(high.bit_length()) if low << step < high] + [high]
        values = list(range(low, high + 1)) if high - low < 12 else doubling
    if not 2 <= len(values) <= MOST_SIZES or values[0] < 1:
        raise InputError(f"{along!r} must give from 2 to {MOST_SIZES} positive sizes, rising")
    return written[1], values


def _never_falling(claims: Sequence[Claim], results: Sequence[Result], along: str | None) -> list[tuple[Result, Found]]:
    """Each size's best, unless that of the size before still fits, with idle players or parts added, and is worse."""
    found: list[tuple[Result, Found]] = []
    for claim, result in zip(claims, results):
        best, question = trial_of(claim, result), Question(claim, True)
        before, name = found[-1][1] if found else (best[0], None), _sizes(along)[0] if along else ""
        for fill in ("idle", "copy") if before[1] and before[0].comparison.score > best[0].comparison.score else ():
            size = {name: question.space.settings[0][name]}
            point = resized(question.family, before[1] or {}, size, fill, Random(0))
            with contextlib.suppress(Undefined, LimitError):
                padded = measure(question, question.family.at(point))
                best = max(best, (padded, point), key=lambda each: each[0].comparison.score)
        found.append((result, best))
    return found


def _supremum(claim: Claim, result: Result) -> Supremum:
    """What a search has certified."""
    if result.closest is None:
        raise unmeasured(claim, result)
    value: Any = result.closeness
    proof, bound = result.proof, ceiling(result.proof)
    at_most = proof and (exact(bound) if bound.is_Rational else math.nextafter(rounded(bound), math.inf))
    limit = None if at_most == value else _limit(value, result.limit, at_most)
    # Each of several searches has its own account of what it could not certify.
    notes = [each for each in result.notes if not each.startswith((UNPROVED, *[UNVERIFIED] * bool(result.witness)))]
    obstacles = [each for each in result.notes if each.startswith(UNPROVED)] or [UNPROVED + "time ran out"]
    notes += obstacles[:1] * (proof is None)
    caveat = "" if limit == at_most else "; other instances may pass it"
    notes += [f"the values found tend to {shown(limit)}, and none reaches it{caveat}"] * (limit is not None)
    tight = result.witness if at_most == value else None
    return Supremum(
        expression=text(claim.expression),
        family=claim.family.name,
        at_least=value,
        at_most=at_most,
        tends_to=limit,
        evidence=result.evidence,
        instances=result.instances,
        searched=result.searched,
        rising=() if tight else result.rising,
        notes=notes,
        witness=result.witness,
        proof=proof and proof.model_copy(update={"tight": tight}),
    )


def _limit(value: Exact | float, approached: float | None, at_most: object) -> Exact | None:
    """The simple fraction just above the value: the end of its cell, the proved bound, or what its digits suggest."""
    if not math.isfinite(number := rounded(value)):
        return None
    guesses = [at_most] if isinstance(at_most, Exact) else []
    if approached and abs((end := Fraction(approached).limit_denominator(10**4)) - approached) < 1e-8:
        guesses.insert(0, end)
    near = [each for each in guesses if value < each <= value + abs(value) * APPROACHED]
    if not near and isinstance(value, Fraction) and value.denominator > 100:
        simple = value.limit_denominator(math.isqrt(value.denominator) // 3)
        near = [simple] * (0 < simple - value < abs(number) * 2e-3 / simple.denominator)
    return tidy(near[0]) if near else None
