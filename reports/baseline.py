"""A record of verdicts to commit, and what a later check changes in it."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pydantic

from ..bounds.claim import Claim
from ..checkers.results import Result, Verdict
from ..games.errors import FieldError, InputError
from ..games.formats.documents import as_json, read_document
from ..games.formats.files import write_text
from ..games.model import FORMAT, Document, Record, fields_of
from .invocation import Invocation, matches
from .wording import closeness, is_tight

# Whether a search reaches a bound can depend on its luck, so a baseline speaks of this one search.
EFFORT, SEED = "normal", 0


class Entry(Record):
    """`file` is the user's file that defines the claim, as a path from the baseline's folder."""

    verdict: Verdict
    tight: pydantic.StrictBool = False
    statement: str = ""
    file: str | None = None


class _Stored(Document):
    claims: dict[str, Entry]


@dataclass(frozen=True)
class Change:
    """One difference from the baseline. One that `fails` is a regression; any other is only news."""

    claim: str
    what: str
    fails: bool

    def __str__(self) -> str:
        return f"{self.claim}: {self.what}"


class Baseline:
    """The file at `path`, which is read at once. If it is to be `updated`, it need not exist yet."""

    def __init__(self, path: Path, *, updated: bool = False) -> None:
        self.path, self.updated = path, updated
        if path.suffix.lower() == ".toml":
            raise InputError(f"{path}: a baseline is JSON; give it a name that ends in .json")
        if not path.exists() and not updated:
            raise InputError(f"there is no baseline {path}; write one with --update-baseline")
        self.entries = read_document(path, _entries_in) if path.exists() else {}

    def compare(
        self,
        results: Sequence[Result],
        claims: Mapping[Claim, Path | None],
        run: Invocation,
        check: Callable[..., Sequence[Result]],
    ) -> list[Change]:
        """How `results` differ from the file, which is then rewritten if it is to be updated.

        `claims` are the claims checked, each with its file. Entries that `run` did not ask for are left alone.
        """
        files = {claim.id: file and self._relative(file) for claim, file in claims.items()}
        tight = self._tight(results, list(claims), run, check)
        now = {
            each.id: Entry(verdict=each.verdict, tight=tight[each.id], statement=each.statement, file=files[each.id])
            for each in results
        }
        gone = self._gone(now, run)
        if not self.updated and not gone and not now.keys() & self.entries.keys():
            raise InputError(f"{self.path} has none of the claims checked; add them with --update-baseline")
        changes = [Change(name, f"has disappeared; it was {self.entries[name].verdict}", True) for name in gone]
        changes += [change for each in results for change in _changes(self.entries.get(each.id), now[each.id], each)]
        if self.updated:
            kept = {name: entry for name, entry in self.entries.items() if name not in gone} | now
            listed = {name: kept[name].model_dump(exclude_none=True) for name in sorted(kept)}
            write_text(self.path, as_json({"format": FORMAT, "claims": listed}))
        return sorted(changes, key=lambda change: (not change.fails, change.claim))

    def _relative(self, file: str | Path) -> str:
        return Path(os.path.relpath(Path(file).resolve(), self.path.resolve().parent)).as_posix()

    def _tight(
        self, results: Sequence[Result], claims: list[Claim], run: Invocation, check: Callable[..., Sequence[Result]]
    ) -> dict[str, bool]:
        """Which bounds are reached. Where another seed or effort could change the answer, the fixed search decides."""
        tight = {each.id: is_tight(each) for each in results}
        standing = {each.id for each in results if each.verdict in ("held", "proved")}

        def in_doubt(claim: Claim) -> bool:
            was_tight = claim.id in self.entries and self.entries[claim.id].tight
            if tight[claim.id] and claim.attained_by:
                return False
            return claim.id in standing and (self.updated or was_tight != tight[claim.id])

        if (run.effort, run.seed) != (EFFORT, SEED) and (doubtful := list(filter(in_doubt, claims))):
            tight |= {each.id: is_tight(each) for each in check(*doubtful, effort=EFFORT, seed=SEED)}
        return tight

    def _gone(self, now: Mapping[str, Entry], run: Invocation) -> list[str]:
        """The entries that `run` asks for and that were not there to check."""
        patterns = [each for each in run.claims if each not in run.files] if run.claims else ["*"]
        files = set(map(self._relative, run.files))
        # A file that is new to the baseline, but holds an old file's claims, takes that file's place.
        known = {entry.file for entry in self.entries.values()}
        files |= {old.file for name, old in self.entries.items() if name in now and now[name].file not in known}

        def asked_for(name: str, file: str | None) -> bool:
            if file is None:
                return matches(name, patterns)
            return file in files or (bool(run.files) and not (self.path.resolve().parent / file).exists())

        missing = {name: entry for name, entry in self.entries.items() if name not in now}
        return [name for name, old in missing.items() if asked_for(name, old.file) and matches(name, run.only or ["*"])]


def _entries_in(document: object) -> dict[str, Entry]:
    fields = fields_of(document)
    if not isinstance(fields.get("claims"), dict):
        raise FieldError((), "this is no baseline: it has no object 'claims'")
    return _Stored(**fields).claims


def _changes(old: Entry | None, new: Entry, result: Result) -> Iterator[Change]:
    if old is None:
        yield Change(result.id, f"is new, and {new.verdict}", False)
        return
    if old.verdict != new.verdict:
        yield Change(result.id, f"was {old.verdict}, is now {new.verdict}", True)
    elif old.tight and not new.tight:
        yield Change(result.id, f"the bound is no longer reached; closeness was 1, is now {closeness(result)}", True)
    elif new.tight and not old.tight:
        yield Change(result.id, "the bound is now reached", False)
    if old.statement != new.statement:
        yield Change(result.id, f"the statement was {old.statement}, is now {new.statement}", False)
