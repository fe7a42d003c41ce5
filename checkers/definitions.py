"""Named quantities, and the shortcuts that compute some of them faster."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal

from ..games.discovery import Registry, members
from ..games.model import Model

Evidence = Literal["exact", "numerical", "statistical"]
EVIDENCE: list[Evidence] = ["exact", "numerical", "statistical"]  # from strongest to weakest


@dataclass(frozen=True)
class Quantity:
    """`define(case)` gives the value on a model of type `of`, or raises `Undefined`.

    A value is exact, or a float, or a `Bracket` where certificates or statistics only bound it. A quantity
    `of_play` is written in terms of `case.play`. `at_most` and `at_least` are formulas that bound it under
    any behaviour at all, and so tell when a claim is vacuous. `analyze` gives it by default if it is `shown`.
    With `as_float` it does so as a float, even on an instance where the value is rational.
    It `reads` these free parameters, which a search then varies over the ranges given.
    """

    name: str
    of: type[Model]
    define: Callable[[Any], Any]
    of_play: bool = False
    evidence: Evidence = "exact"
    at_most: str | None = None
    at_least: str | None = None
    shown: bool = False
    as_float: bool = False
    reads: Mapping[str, Any] = field(default_factory=dict, hash=False)

    @property
    def summary(self) -> str:
        return inspect.getdoc(self.define) or ""


def quantity(of: type[Model], **options: Any) -> Callable[[Callable[[Any], Any]], Quantity]:
    """Declare a quantity, named after the function. The options are the fields of `Quantity`."""
    return lambda define: Quantity(define.__name__, of, define, **options)


@dataclass(frozen=True)
class Shortcut:
    """`solve(case)` gives the value of the quantity `name`. Unless `case.exactly`, a float will do.

    `reference(case)` is a second opinion from the plain cvxpy model, or None if that would take too long.
    """

    name: str
    of: type[Model]
    solve: Callable[[Any], Any]
    reference: Callable[[Any], float | None] | None = None


def shortcut(of: type[Model], **options: Any) -> Callable[[Callable[[Any], Any]], Shortcut]:
    return lambda solve: Shortcut(solve.__name__, of, solve, **options)


QUANTITIES = Registry(
    "quantity", Quantity, f"{__package__}.quantities", lambda each: f"{each.name} of {each.of.__name__}"
)


def _for_model(entries: Any, model: type[Model]) -> dict[str, Any]:
    """The entries that apply to `model`, by name. One for a subclass replaces one for its parent."""
    fitting = [entry for entry in entries if issubclass(model, entry.of)]
    return {entry.name: entry for entry in sorted(fitting, key=lambda entry: len(entry.of.__mro__))}


@lru_cache(maxsize=256)
def quantities_of(model: type[Model]) -> dict[str, Quantity]:
    return _for_model(QUANTITIES.all().values(), model)


@lru_cache(maxsize=256)
def shortcuts_of(model: type[Model]) -> dict[str, Shortcut]:
    return _for_model([each for each in members(f"{__package__}.shortcuts") if isinstance(each, Shortcut)], model)
