"""The jobs that users start: checking claims, hunting for a counterexample, and auditing the harness.

All three take the same options. `workers` processes share the work, or the Dask cluster at `scheduler`;
the results do not depend on that. Given a folder `out`, witnesses are saved in it, and so is a journal from
which the same call resumes if it is stopped.
"""

import itertools
import math
import time as clock
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ...bounds.claim import CLAIMS, Claim
from ...core.errors import InputError, Unsatisfiable
from ...core.formula import Formula, Where
from ...core.model import Model
from ...core.steps import Progress, quietly
from ...generators.families import Family
from ..coverage import until_settled
from ..effort import Effort
from ..parallel.tasks import Task
from ..parallel.workers import running
from ..question import Question, asked
from ..reaching import Certifying
from ..results import Result, Results
from ..selection import Selector, select

LONG_JOB = 12_000  # work, beyond which other processes are started at once


def check(
    *claims: Selector,
    effort: str = "normal",
    seed: int = 0,
    workers: int = 1,
    scheduler: str | None = None,
    out: str | Path | None = None,
    progress: Progress = quietly,
) -> Results:
    """Check claims, given as objects, ids, patterns or `.py` files; with none, the whole catalogue."""
    plan = Effort.named(effort)
    plans = plan, plan.doubting()
    tasks = [Task(claim, plans[CLAIMS.own(claim.id) is not claim], seed) for claim in _ready(select(claims))]
    return _all(tasks, workers, scheduler, out, progress)


def audit(
    *claims: Selector,
    unaided: bool = False,
    effort: str = "normal",
    seed: int = 0,
    workers: int = 1,
    scheduler: str | None = None,
    out: str | Path | None = None,
    progress: Progress = quietly,
) -> Results:
    """Attack the claims' false neighbours. A result that is not `refuted` is a survivor.

    With `unaided`, the search is not given the tight constructions or known counterexamples.
    """
    plan = Effort.named(effort).searching()
    neighbours = [each.unaided() if unaided else each for claim in select(claims) for each in claim.neighbours()]
    tasks = [Task(claim, plan, seed, attempts=plan.restarts, shrink=False) for claim in _ready(neighbours)]
    return _all(tasks, workers, scheduler, out, progress)


def hunt(
    formula: Formula,
    over: str | Family | Model,
    where: Where = None,
    *,
    parameters: Mapping[str, object] | None = None,
    time: float | None = None,
    effort: str = "normal",
    seed: int = 0,
    workers: int = 1,
    scheduler: str | None = None,
    out: str | Path | None = None,
    progress: Progress = quietly,
) -> Result:
    """Search a family for a counterexample to `formula`, for `time` seconds or else with a fixed effort.

    Over one game, the search is over its plays and the formula's free parameters. `parameters` fixes some of
    those, such as `{"epsilon": "1/2"}`.

    The result holds the shrunk and verified `witness`, or else the `closest` call. Raises `Unsatisfiable`
    if no instance meets `where`.
    """
    claim, plan = asked(formula, over, where, parameters), Effort.named(effort).searching()
    (result,) = searched([claim], plan, seed, time, workers, scheduler, out, progress)
    return result.saved(out)


def searched(
    claims: Sequence[Claim],
    plan: Effort,
    seed: int,
    time: float | None,
    workers: int,
    scheduler: str | None,
    out: str | Path | None,
    progress: Progress,
) -> list[Result]:
    """Each claim's restarts as one result. With `time` there is one claim, and its search restarts until then."""
    if time is not None and not 0 < time < math.inf:
        raise InputError(f"time must be a positive number of seconds, not {time}")
    start = clock.time()
    deadline = start + (time or math.inf)
    # One game is searched whole at the first try.
    count = len(list(plan.searches())) if Question(claims[0]).family.parameters else 1
    kind = Certifying if time and plan.maximises else Task
    tasks = (
        kind(claim, effort, (seed, restart), deadline=deadline)
        for claim in claims
        for restart, effort in enumerate(
            plan.searches(endless=True) if time and count > 1 else itertools.islice(plan.searches(), count)
        )
    )
    done = itertools.count(1)

    def counted(results: Iterator[Result]) -> Iterator[Result]:
        for result in results if time else itertools.islice(results, count):
            yield result
            progress(
                *((next(done), count * len(claims)) if time is None else (int(clock.time() - start), math.ceil(time)))
            )

    with running(tasks, workers, scheduler, out, long=plan.work > LONG_JOB / 2 or len(claims) > 3) as results:
        found = [until_settled(counted(results)) for _ in claims]
    for result in found:
        if result.never_applied:
            raise Unsatisfiable(result.notes[0])
    return found


def _ready(claims: list[Claim]) -> list[Claim]:
    """Raise now, before any work is done, what a mistake in a claim would raise later."""
    for claim in claims:
        Question(claim).narrowed()
    return claims


def _all(
    tasks: list[Task],
    workers: int,
    scheduler: str | None,
    out: str | Path | None,
    progress: Progress,
) -> Results:
    saved = Results()
    if not tasks:
        return saved
    progress(0, len(tasks))
    long = len(tasks) > 1 and sum(task.effort.work for task in tasks) > LONG_JOB
    with running(tasks, workers, scheduler, out, long=long) as results:
        for result in results:
            saved.append(result.saved(out))
            progress(len(saved), len(tasks))
    return saved
