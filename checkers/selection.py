"""Choosing claims by id, by pattern or by file, and taking in what users define."""

import fnmatch
import os
import runpy
import traceback
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..bounds.claim import CLAIMS, Claim
from ..dynamics.learner import LEARNERS
from ..games.errors import InputError, unknown
from ..generators.families import FAMILIES
from .definitions import QUANTITIES, quantities_of

REGISTRIES = (FAMILIES, QUANTITIES, LEARNERS)

Selector = Claim | str | os.PathLike[str]


def register(*entries: Any) -> None:
    """Make families, quantities and learners known by name. Anything else is passed over."""
    for registry in REGISTRIES:
        for entry in entries:
            if isinstance(entry, registry.kind):
                registry.add(entry)  # type: ignore[arg-type]
    quantities_of.cache_clear()


def run_file(path: str | os.PathLike[str]) -> list[Claim]:
    """Run a user's Python file, register what it defines, and return its claims."""
    if not Path(path).is_file():
        raise InputError(f"there is no file {path}")
    try:
        values = list(runpy.run_path(str(path), run_name=Path(path).stem).values())
    except Exception as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        raise InputError(f"{path}{f', line {lines[-1]}' if lines else ''}: {type(error).__name__}: {error}") from error
    values += [each for value in values if isinstance(value, list | tuple) for each in value]
    register(*values)
    return [value for value in values if isinstance(value, Claim)]


def select(selectors: Iterable[Selector]) -> list[Claim]:
    """The claims that these ids, patterns and `.py` files name; with none, the whole catalogue."""
    chosen: dict[str, Claim] = {}
    for selector in list(selectors) or ["*"]:
        for claim in _named(selector):
            if chosen.setdefault(claim.id, claim) is not claim:
                raise InputError(f"two claims have the id {claim.id!r}")
    return list(chosen.values())


def _named(selector: Selector) -> list[Claim]:
    if isinstance(selector, Claim):
        return [selector]
    if str(selector).lower().endswith(".py"):
        if not (claims := run_file(selector)):
            raise InputError(f"{selector} defines no Claim at its top level")
        return claims
    if not (ids := fnmatch.filter(CLAIMS.all(), str(selector).lower())):
        raise unknown("claim", str(selector), CLAIMS.all())
    return [CLAIMS[each] for each in ids]
