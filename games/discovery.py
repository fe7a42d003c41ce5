"""Finding the entries of a package, so that a new one is one new file."""

import importlib
import pkgutil
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

from .errors import InputError, unknown

Entry = TypeVar("Entry")


def members(package: str) -> Iterator[Any]:
    """The public top-level values of every module under `package`, in a fixed order."""
    root = importlib.import_module(package)
    for module in pkgutil.walk_packages(root.__path__, f"{package}."):
        namespace = vars(importlib.import_module(module.name))
        yield from [value for name, value in namespace.items() if not name.startswith("_")]


def source_files() -> list[Path]:
    """The files whose contents decide what pigou finds, for telling when something stored is out of date."""
    root = Path(__file__).parents[1]
    layers = ("games", "solvers", "dynamics", "generators", "bounds", "checkers")
    return sorted(file for layer in layers for file in (root / layer).rglob("*.py"))


class Registry(Generic[Entry]):
    """The instances of `kind` in a package, by name, together with those that users add."""

    def __init__(self, what: str, kind: type[Entry], package: str, name_of: Callable[[Entry], str]) -> None:
        self.what, self.kind, self._package, self.name_of = what, kind, package, name_of
        self._added: dict[str, Entry] = {}

    @cached_property
    def built_in(self) -> dict[str, Entry]:
        found: dict[str, Entry] = {}
        for entry in members(self._package):
            if isinstance(entry, self.kind) and found.setdefault(self.name_of(entry), entry) is not entry:
                raise InputError(f"the {self.what} {self.name_of(entry)!r} is defined twice")
        return found

    def add(self, entry: Entry) -> None:
        name = self.name_of(entry)
        if self.built_in.get(name, entry) is not entry:
            raise InputError(f"pigou already has a {self.what} called {name!r}; choose another name")
        self._added[name] = entry

    def added(self) -> list[Entry]:
        return [entry for name, entry in self._added.items() if name not in self.built_in]

    def all(self) -> dict[str, Entry]:
        return self.built_in | self._added

    def __getitem__(self, wanted: str | Entry) -> Entry:
        if isinstance(wanted, self.kind):
            return wanted
        if not isinstance(wanted, str):
            raise InputError(f"expected a {self.what} or its name, not {wanted!r:.60}")
        if wanted not in (entries := self.all()):
            raise unknown(self.what, wanted, entries)
        return entries[wanted]
