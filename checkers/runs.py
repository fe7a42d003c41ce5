"""The jobs that users start: checking claims, hunting for a counterexample, and auditing the harness."""

import dataclasses
import itertools
import math
import time as clock
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from ..bounds.claim import Claim
from ..games.errors import InputError, Unsatisfiable
from ..games.formula import as_condition, text
from ..games.numbers import rounded
from ..generators.families import Family
from .effort import Effort
from .engine import examine
from .question import Question
from .results import Result
from .selection import Selector, select
from .workers import in_order

Progress = Callable[[int, int], None]  # told how many steps are done, and of how many

ALONE = 3  # restarts of a hunt that run before other processes are started: most hunts end sooner


def _quietly(done: int, total: int) -> None:
    pass


def check(
    *claims: Selector,
    effort: str = "normal",
    seed: int = 0,
    workers: int = 1,
    out: str | Path | None = None,
    progress: Progress = _quietly,
) -> list[Result]:
    """Check claims, given as objects, ids, patterns or `.py` files; with none, the whole catalogue.

    Witnesses are saved under `out`, if it is given.
    """
    tasks = [partial(examine, claim, Effort.named(effort), seed) for claim in _ready(select(claims))]
    return _all(tasks, workers, out, progress)


def audit(
    *claims: Selector,
    unaided: bool = False,
    effort: str = "normal",
    seed: int = 0,
    workers: int = 1,
    out: str | Path | None = None,
    progress: Progress = _quietly,
) -> list[Result]:
    """Attack the claims' false neighbours. A result that is not `refuted` is a survivor.

    With `unaided`, the search is not given the tight constructions or known counterexamples.
    """
    neighbours = [each.unaided() if unaided else each for claim in select(claims) for each in claim.neighbours()]
    tasks = [partial(_attack, claim, _searching(effort), seed) for claim in _ready(neighbours)]
    return _all(tasks, workers, out, progress)


def hunt(
    formula: Any,
    over: str | Family,
    where: Any = None,
    *,
    time: float | None = None,
    effort: str = "normal",
    seed: int = 0,
    workers: int = 1,
    out: str | Path | None = None,
    progress: Progress = _quietly,
) -> Result:
    """Search a family for a counterexample to `formula`, for `time` seconds or else with a fixed effort.

    The result holds the shrunk and verified `witness`, or else the `closest` call. Raises `Unsatisfiable`
    if no instance meets `where`.
    """
    if time is not None and not 0 < time < math.inf:
        raise InputError(f"time must be a positive number of seconds, not {time}")
    (claim,) = _ready([Claim(text(as_condition(formula)), formula, over, where)])
    plan = _searching(effort)
    deadline = math.inf if time is None else clock.time() + time
    restarts = range(plan.restarts) if time is None else itertools.count()
    tasks = (partial(examine, claim, plan, (seed, restart), deadline=deadline) for restart in restarts)

    def results() -> Iterable[Result]:
        for batch, count in ((itertools.islice(tasks, ALONE), 1), (tasks, workers)):
            with closing(in_order(batch, count)) as running:
                for result in running:
                    yield result
                    left = deadline - clock.time()
                    progress(*((next(done), plan.restarts) if time is None else (int(time - left), math.ceil(time))))
                    if left <= 0:
                        return

    done = itertools.count(1)
    result = _until_refuted(results())
    if not result.instances:
        raise Unsatisfiable(result.notes[0])
    return result.saved(out)


def _searching(effort: str) -> Effort:
    return dataclasses.replace(Effort.named(effort), simulations=0, cross_checks=0)


def _ready(claims: list[Claim]) -> list[Claim]:
    """Raise now, before any work is done, what a mistake in a claim would raise later."""
    for claim in claims:
        Question(claim).narrowed()
    return claims


def _all(tasks: list[Any], workers: int, out: str | Path | None, progress: Progress) -> list[Result]:
    results: list[Result] = []
    progress(0, len(tasks))
    for result in in_order(tasks, min(workers, len(tasks) // 4)):
        results.append(result.saved(out))
        progress(len(results), len(tasks))
    return results


def _attack(claim: Claim, effort: Effort, seed: int) -> Result:
    attempts = [claim, *[claim.unaided()] * (effort.restarts - 1)]
    return _until_refuted(examine(each, effort, (seed, restart), shrink=False) for restart, each in enumerate(attempts))


def _until_refuted(results: Iterable[Result]) -> Result:
    """The restarts of one search as one result, stopping at the first that refutes."""
    seen: list[Result] = []
    for result in results:
        seen.append(result)
        if result.verdict == "refuted":
            break
    order = ["vacuous", "held", "proved", "undecided", "refuted"]
    best = max(seen, key=lambda each: (each.instances > 0, order.index(each.verdict), rounded(each.closeness or 0)))
    totals = {name: sum(getattr(each, name) for each in seen) for name in ("instances", "vacuous", "cross_checked")}
    return best.model_copy(update=totals | {"ways": dict(sum((Counter(each.ways) for each in seen), Counter()))})
