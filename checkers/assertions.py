"""Claims as assertions, for use in tests."""

from pathlib import Path
from typing import Any

from ..generators.families import Family
from .describing import described
from .results import Result
from .runs import hunt

OUT = "pigou-report"


def assert_holds(
    formula: Any,
    over: str | Family,
    where: Any = None,
    *,
    effort: str = "quick",
    seed: int = 0,
    out: str | Path = OUT,
) -> Result:
    """Fail, showing the shrunk counterexample, unless a search finds the formula true and not vacuous."""
    __tracebackhide__ = True
    result = hunt(formula, over, where, effort=effort, seed=seed, out=out)
    if not result.as_expected:
        raise AssertionError(described(result))
    return result


def assert_refuted(
    formula: Any,
    over: str | Family,
    where: Any = None,
    *,
    effort: str = "normal",
    seed: int = 0,
    out: str | Path = OUT,
) -> Result:
    """Fail, showing the closest call, unless a search finds a verified counterexample."""
    __tracebackhide__ = True
    result = hunt(formula, over, where, effort=effort, seed=seed, out=out)
    if result.verdict != "refuted":
        raise AssertionError(described(result))
    return result
