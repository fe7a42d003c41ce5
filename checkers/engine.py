"""The one path that every claim takes: generate, measure, compare, search, shrink, certify."""

import contextlib
import math
import time
from collections.abc import Callable, Iterator

from ..bounds.claim import CLAIMS, Claim
from ..core.errors import InputError, LimitError, Undefined, Unproved
from ..core.formula import text
from ..core.numbers import shown
from ..generators.families import Point
from ..generators.recipes import recipe_of
from ..quantities.definitions import EVIDENCE
from .coverage import covered
from .effort import Effort
from .proving.prover import prove, worst_games
from .question import Question
from .results import Result
from .search.moves import Search
from .search.rates import growth_of
from .search.restating import grow_restated
from .search.shrinking import shrunk
from .selection import register
from .trial import Trial, measure
from .user_code import traced
from .verifying.building_witness import exhibit
from .verifying.proof import Proof
from .verifying.verifier import verify
from .verifying.witness import Witness

SPREAD_KEPT = 200
REPORT_SECONDS = 0.3
PROGRAM_WORK = 20


@traced()
def examine(
    claim: Claim,
    effort: Effort,
    seed: object,
    *,
    deadline: float = math.inf,
    shrink: bool = True,
    watch: Callable[[str], object] | None = None,
    interim: Callable[[Result], object] | None = None,
) -> Result:
    """`watch` is told of each member of the family before it is built, and `interim` of the result so far."""
    start, due, measuring, shown_best, closest = time.perf_counter(), -math.inf, 0.0, None, {}
    register(claim.family.of)  # a user's own kind of model, so that its witness can be read back

    def result(outcome: dict[str, object]) -> Result:
        return Result(**heading(claim), **_counts(search) | outcome, seconds=time.perf_counter() - start)

    def report() -> None:
        """Often, yet in a tenth of the time, so that little is lost if the next instance never ends."""
        nonlocal due, measuring, shown_best, closest
        began = time.perf_counter()
        if not (interim and (best := search.best) and not search.refuted and began > due):
            return
        if best is not shown_best and measuring < REPORT_SECONDS + (began - start) / 10:
            with contextlib.suppress(Undefined, LimitError):
                exact = best if best.case.exactly else measure(question, best.example)
                closest = {"closest": exhibit(exact), "closeness": exact.comparison.closeness}
            shown_best, measuring, began = best, measuring + time.perf_counter() - began, time.perf_counter()
        is_doubtful = search.unsure or search.unconfirmed
        verdict = "undecided" if is_doubtful else "vacuous" if search.vacuous == search.ways.total() else "held"
        if closest:
            interim(result({"verdict": verdict, "evidence": search.evidence, **closest}))
        due = began + min(10 * (time.perf_counter() - began), REPORT_SECONDS)

    question = Question(claim, effort.maximises)
    search = Search(
        question,
        (seed, claim.id),
        cross_checks=effort.cross_checks,
        deadline=deadline,
        enough=effort.enough,
        watch=watch,
        report=report,
    )
    proof = _searched(search, effort)
    if search.best is None:
        return result(_never_applied(search))
    if not search.refuted:
        return result(_no_counterexample(search, search.best, proof, effort, seed))
    trial, point = search.best, search.best_point
    if interim and deadline < math.inf:
        interim(result(_refutation(trial, point) | {"furthest": trial.comparison.closeness}))
    smallest, recipe = shrunk(trial, point, seed, search.work) if shrink and point else (trial, point)
    furthest = max(trial, smallest, key=lambda each: each.comparison.score).comparison.closeness
    return result(_refutation(smallest, recipe) | {"furthest": furthest})


def _searched(search: Search, effort: Effort) -> Proof | Unproved | None:
    """Known instances, the usual sizes, the whole class, and then larger sizes, while the matter is still open."""
    proof = None
    for example in search.question.claim.all_examples():
        if not search.refuted:
            search.attempt(example, "constructed")
    if not search.refuted:
        search.run(effort.work)
    if effort.proves and not search.refuted:
        proof = _attempt_proof(search, effort)
    if not (search.refuted or isinstance(proof, Proof)) and search.question.family.parameters and effort.growth:
        search.grow(effort.growth - grow_restated(search, effort.growth))
    if not search.refuted:
        search.simulate(effort.simulations)
    search.confirm()
    return proof


def _counts(search: Search) -> dict[str, object]:
    spread, point = sorted(score for score in search.spread if math.isfinite(score)), search.best_point
    point = point or next((each for _, each in search.elite.values()), None)
    tops = {name: max(each) + 1 for name, each in search.peaks.items() if each and point}
    return covered(
        search.peaks,
        [name for name, top in tops.items() if not search.question.space.allows({**(point or {}), name: top})],
    ) | {
        "instances": search.ways.total(),
        "vacuous": search.vacuous,
        "skipped": search.skipped.total(),
        "ways": dict(search.ways),
        "cross_checked": search.cross_checked,
        "spread": [round(score, 4) for score in spread[:: -(len(spread) // SPREAD_KEPT + 1)]],
        "limit": search.limit,
    }


def heading(claim: Claim) -> dict[str, object]:
    """The fields of a result that only repeat its claim."""
    return {
        "id": claim.id,
        "expected": claim.expected,
        "statement": text(claim.formula),
        "family": claim.family.name,
        "hypotheses": [text(hypothesis) for hypothesis in claim.hypotheses],
        "topic": claim.topic,
        "written": claim.statement if isinstance(claim.statement, str) else text(claim.formula),
        "ranges": list(map(text, Question(claim).ranges)),
        "summary": claim.summary,
        **{name: getattr(claim, name) for name in ("headline", "lemma_of", "repaired_by")},
        "source": claim.source,
    }


def _never_applied(search: Search) -> dict[str, object]:
    reason = max(search.skipped, key=search.skipped.__getitem__, default="time ran out")
    note = f"the claim applied to none of the {search.skipped.total()} instances tried: {reason}"
    return {"verdict": "undecided", "notes": [note], "evidence": "exact", "closeness": None}


def held_to_verifier(trial: Trial, point: Point | None) -> tuple[Witness, str | None]:
    """The trial's witness, and why the verifier rejects it as read back from its file's text, if it does."""
    witness = exhibit(trial).model_copy(update={"recipe": point and recipe_of(point)})
    try:
        return witness, verify(witness.from_document(witness.document())).reason
    except InputError as error:  # it is past a limit, such as that on the digits of a number
        return witness, str(error)


def _refutation(trial: Trial, point: Point | None) -> dict[str, object]:
    """A counterexample counts only once the verifier has accepted it."""
    register(type(trial.case.instance))  # a user's own kind of model, so that its witness can be read back
    witness, reason = held_to_verifier(trial, point)
    outcome = {"evidence": trial.evidence, "closeness": trial.comparison.closeness}
    if reason is None:
        return outcome | {"verdict": "refuted", "witness": witness}
    return outcome | {
        "verdict": "undecided",
        "closest": witness,
        "notes": [f"a counterexample could not be verified: {reason}"],
    }


def _not_tight(question: Question) -> Iterator[str]:
    for example in question.claim.tight_examples():
        try:
            closeness = (trial := measure(question, example)).comparison.closeness
        except (Undefined, LimitError) as reason:
            yield f"cannot be measured: {reason}"
            continue
        if not (closeness == 1 if trial.evidence == "exact" else math.isclose(trial.comparison.score, 1, rel_tol=1e-6)):
            yield f"reaches only {shown(closeness)} of the bound"


def _no_counterexample(
    search: Search, best: Trial, proof: Proof | Unproved | None, effort: Effort, seed: object
) -> dict[str, object]:
    claim, doubts, notes, growth = search.question.claim, [], [], None
    if not best.case.exactly:
        doubts.append("none of the closest calls can be measured exactly and still meets the hypotheses")
    if search.unconfirmed:
        doubts.append(f"an instance fails in floats, but could not be measured exactly: {search.unconfirmed}")
    if search.unsure:
        doubts.append(f"{search.unsure} instances were too close to the bound to decide")
    doubts += [f"an instance in attained_by {why}" for why in _not_tight(search.question)]
    if claim.rate:
        growth = growth_of(claim, claim.rate, effort, seed)
        if growth.exponent is None or abs(growth.exponent - claim.rate.exponent) > claim.rate.within:
            doubts.append(f"{growth.quantity} grows with exponent {growth.exponent}, not {claim.rate.exponent:.3g}")
    if isinstance(proof, Unproved) and claim.proof:
        doubts.append(f"the proof does not go through: {proof}")
    elif isinstance(proof, Unproved) and not CLAIMS.own(claim.id):
        notes.append(f"not proved: {proof}")
    closest = (
        exhibit(best).model_copy(update={"recipe": search.best_point and recipe_of(search.best_point)})
        if best.case.exactly
        else None
    )
    said_nothing = search.vacuous == search.ways.total()
    verdict = "undecided" if doubts else "vacuous" if said_nothing else "proved" if isinstance(proof, Proof) else "held"
    proved = proof if isinstance(proof, Proof) and verdict == "proved" else None
    return {
        "verdict": verdict,
        "evidence": max(search.evidence, best.evidence, key=EVIDENCE.index),
        "closeness": best.comparison.closeness,
        "closest": closest,
        "proof": proved and proved.model_copy(update={"tight": closest if best.comparison.closeness == 1 else None}),
        "growth": growth,
        **({"rising": ()} if proved else {}),
        "notes": doubts + notes + list(search.notes.values()) * (not proved) + ([proved.summary] if proved else []),
    }


def _attempt_proof(search: Search, effort: Effort) -> Proof | Unproved | None:
    """The class's programs give the proof, and also the games that come closest, or that refute the claim."""
    try:
        if search.strangers:
            raise Unproved(f"the family builds instances of kind {min(search.strangers)!r}, with rules of their own")
        proof = None if effort.maximises else prove(search.question)
    except Unproved as reason:
        proof = reason
    search.spent, search.budget = 0, 2 * (effort.work + effort.growth)
    for example in worst_games(search.question) if search.record < 1 or not isinstance(proof, Proof) else ():
        search.spent += PROGRAM_WORK
        search.attempt(example, "solved")
        if search.done or (isinstance(proof, Proof) and search.record >= 1):
            break
    return proof
