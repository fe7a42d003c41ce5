"""The one path that every claim takes: generate, measure, compare, search, shrink, certify."""

import math
from typing import Any

from ..bounds.claim import Claim
from ..games.errors import LimitError, Undefined, Unproved
from ..games.formula import text
from .effort import Effort
from .exhibits import exhibit
from .question import Question
from .results import Result
from .scaling import growth_of
from .search import Search
from .shrinking import shrunk
from .trial import Trial, measure
from .verifier import verify

SPREAD_KEPT = 200


def examine(claim: Claim, effort: Effort, seed: object, *, deadline: float = math.inf, shrink: bool = True) -> Result:
    question = Question(claim)
    search = Search(question, (seed, claim.id), cross_checks=effort.cross_checks)
    for example in claim.all_examples():
        if not search.refuted:
            search.attempt(example, "constructed")
    if not search.refuted:
        search.run(effort.work * claim.share, deadline)
    if not search.refuted:
        search.simulate(effort.simulations)
    if search.best is None:
        outcome = {
            "verdict": "undecided",
            "notes": [_why_none(search)],
            "evidence": "exact",
            "closeness": None,
        }
    elif search.refuted:
        small = shrunk(search.best, search.best_point, seed) if shrink and search.best_point else search.best
        outcome = _refutation(small)
    else:
        outcome = _no_counterexample(search, search.best, effort, seed)
    spread = sorted(score for score in search.spread if math.isfinite(score))
    return Result(
        id=claim.id,
        expected=claim.expected,
        statement=text(question.statement),
        family=question.family.name,
        hypotheses=[text(hypothesis) for hypothesis in claim.hypotheses],
        summary=claim.summary,
        source=claim.source,
        instances=search.ways.total(),
        vacuous=search.vacuous,
        ways=dict(search.ways),
        cross_checked=search.cross_checked,
        spread=[round(score, 4) for score in spread[:: -(len(spread) // SPREAD_KEPT + 1)]],
        **outcome,
    )


def _why_none(search: Search) -> str:
    reasons = [reason for reason, _ in search.skipped.most_common(1)] or ["time ran out"]
    return f"the claim applied to none of the {search.skipped.total()} instances tried: {reasons[0]}"


def _refutation(trial: Trial) -> dict[str, Any]:
    """A counterexample counts only once the verifier has accepted it, as read back from its file's text."""
    witness = exhibit(trial)
    outcome = {"evidence": trial.evidence, "closeness": trial.comparison.closeness}
    try:
        reason = verify(witness.from_document(witness.document())).reason
    except LimitError as error:
        reason = str(error)
    if reason is None:
        return outcome | {"verdict": "refuted", "witness": witness}
    return outcome | {
        "verdict": "undecided",
        "closest": witness,
        "notes": [f"a counterexample could not be verified: {reason}"],
    }


def _no_counterexample(search: Search, best: Trial, effort: Effort, seed: object) -> dict[str, Any]:
    claim, doubts, notes, growth = search.question.claim, [], [], None
    if not best.case.exactly:
        try:
            best = measure(search.question, best.example)
        except Undefined as error:
            doubts.append(f"the closest call has no exact value: {error}")
    if best.refutes:
        return _refutation(best)
    if search.unsure:
        doubts.append(f"{search.unsure} instances were too close to the bound to decide")
    if claim.rate:
        growth = growth_of(claim, claim.rate, effort, seed)
        if growth.exponent is None or abs(growth.exponent - claim.rate.exponent) > claim.rate.within:
            doubts.append(f"{growth.quantity} grows with exponent {growth.exponent}, not {claim.rate.exponent:.3g}")
    if claim.proof:
        try:
            notes.append(claim.proof.establish(claim))
        except Unproved as error:
            doubts.append(f"the proof does not go through: {error}")
    said_nothing = search.vacuous == search.ways.total()
    return {
        "verdict": "undecided" if doubts else "vacuous" if said_nothing else "proved" if claim.proof else "held",
        "evidence": best.evidence,
        "closeness": best.comparison.closeness,
        "closest": exhibit(best) if best.case.exactly else None,
        "growth": growth,
        "notes": doubts + notes,
    }
