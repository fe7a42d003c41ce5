"""Certifying the largest value that a search found: from below by a witness, and from above by a proof."""

import contextlib
import dataclasses
import math
import time
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

import sympy

from ..bounds.claim import Claim
from ..core.errors import LimitError, Undefined, Unproved
from ..core.evaluation import value_of
from ..core.formula import Formula, text, unevaluated
from ..core.numbers import Exact, rounded
from ..generators.families import Example, Point
from ..generators.recipes import point_from
from .engine import REPORT_SECONDS, held_to_verifier
from .parallel.tasks import Interim, Task
from .parallel.workers import STOPPED
from .proving.prover import prove
from .proving.upper_bounds import upper_bounds
from .question import Question
from .results import Result
from .search.shrinking import shrunk
from .search.work import Work
from .trial import Trial, measure
from .user_code import traced
from .verifying.building_witness import plain

NEARBY = 1e-6  # a value in floats is shown to be reached to within this share
SHRINKING_SECONDS = 0.3  # past a deadline
UNPROVED = "no upper bound was proved: "
UNVERIFIED = "the value has no witness that can be verified: "

Found = tuple[Trial, Point | None]


def unmeasured(claim: Claim, result: Result) -> Undefined:
    return Undefined(f"{text(claim.expression)} was not measured exactly on any instance: {'; '.join(result.notes)}")


def trial_of(claim: Claim, result: Result) -> Found:
    """The search's best instance, measured again."""
    question, shown_by = Question(claim, True), result.closest
    if shown_by is None:
        raise unmeasured(claim, result)
    if (point := point_from(question.family, shown_by.recipe)) is not None:
        example = question.family.at(point)
        return measure(
            question,
            dataclasses.replace(example, play=example.play or (shown_by.play if question.needs_play else None)),
        ), point
    named = {name: {"play": shown_by.play.document()} for name in question.extremes if shown_by.play}
    certificates = named | {name: each for name, each in shown_by.certificates.items() if "play" in each}
    play = shown_by.play if question.needs_play else None
    return measure(question, Example(shown_by.game, play, shown_by.parameters, certificates)), None


def witnessed(claim: Claim, result: Result, found: Found, shrink_until: float = math.inf) -> Result:
    """The result with the value of the instance `found`, and a witness that refutes "the expression is less"."""
    (trial, point), expression = found, claim.expression
    value: Any = trial.comparison.closeness
    if isinstance(value, Exact):
        refuted = unevaluated(sympy.Lt, expression, sympy.Rational(value))
    else:
        below = Fraction(f"{value - NEARBY * max(abs(value), 1e-2):.8g}") if math.isfinite(value) else 10**9
        refuted = unevaluated(sympy.Le, expression, sympy.Rational(below))
    shown_by = measure(_stating(claim, refuted), trial.example)
    if point and shown_by.refutes and trial.evidence == "exact" and time.time() < shrink_until:
        shown_by, point = shrunk(shown_by, point, 0, Work(shown_by.question), afresh=False, deadline=shrink_until)
        value = max(value, plain(value_of(expression, shown_by.case)))
    witness, reason = held_to_verifier(shown_by, point)
    notes = (*result.notes, *[f"{UNVERIFIED}{reason}"] * bool(reason))
    fields = {"closeness": value, "evidence": trial.evidence, "witness": None if reason else witness, "notes": notes}
    return result.model_copy(update=fields)


def bounded(claim: Claim, result: Result, bounds: Iterable[Exact | sympy.Expr]) -> Result:
    """The result with a proof of its own value, or else of the least of `bounds` that has one."""
    value: Any = result.closeness
    obstacle = "no program bounds it"
    for bound in sorted({*[value] * isinstance(value, Exact), *bounds}, key=rounded):
        try:
            if rounded(bound) >= rounded(value):
                number = bound if isinstance(bound, sympy.Expr) else sympy.Rational(bound)
                proof = prove(_stating(claim, unevaluated(sympy.Le, claim.expression, number)))
                return result.model_copy(update={"proof": proof})
        except Unproved as error:
            obstacle = str(error)
    return result.model_copy(update={"notes": (*result.notes, UNPROVED + obstacle)})


def _stating(claim: Claim, statement: Formula) -> Question:
    return Question(dataclasses.replace(claim, id=text(statement), statement=statement))


class Certifying(Task):
    """A search by the clock. It certifies as it goes, so that nothing is left to do wherever it is stopped."""

    @traced()
    def run(self, watch: Callable[[str], object] | None = None, interim: Interim | None = None) -> Result:
        claim, start, spent, shown = self.claim, time.time(), 0.0, {}

        def reported(result: Result) -> Result:
            if interim:
                interim(result)
            return result

        def certify(result: Result) -> None:
            """At once for a new record, unless witnesses have taken more than a tenth of the time."""
            nonlocal spent, shown
            began = time.time()
            if result.closeness != shown.get("closeness") and spent < REPORT_SECONDS + (began - start) / 10:
                with contextlib.suppress(Undefined, LimitError):
                    certified = witnessed(claim, result, trial_of(claim, result), shrink_until=0)
                    shown = {name: getattr(certified, name) for name in ("closeness", "evidence", "witness", "notes")}
                spent += time.time() - began
            if shown:  # this is read only if the search is stopped
                reported(result.model_copy(update=shown | {"notes": (*shown["notes"], STOPPED)}))

        if (result := super().run(watch, certify)).closest is None:
            return result
        certify(result)
        result = reported(witnessed(claim, result, trial_of(claim, result), self.deadline + SHRINKING_SECONDS))
        # The class's bound owes nothing to the search, so it is left to the one that only glances.
        return bounded(claim, result, () if self.effort.growth else upper_bounds(Question(claim, True)))
