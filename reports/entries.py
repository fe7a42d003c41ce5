"""The catalogue, families, quantities and learners, described from the code that defines them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ..games.formula import text

Facts = list[tuple[str, str]]


@dataclass(frozen=True)
class Entry:
    """`facts()` are the details beyond the `summary`, each with its label."""

    name: str
    summary: str
    facts: Callable[[], Facts]


def claims(own: Sequence[Any] = ()) -> Iterator[Entry]:
    from ..bounds.claim import CLAIMS, Claim

    def facts(claim: Claim) -> Facts:
        return [
            ("statement", text(claim.formula)),
            ("over", claim.family.name),
            *[("hypothesis", text(each)) for each in claim.hypotheses],
            *[(name, str(parameter)) for name, parameter in claim.parameters.items()],
            ("expected", claim.expected + ", and tight" * bool(claim.attained_by)),
            ("source", claim.source),
            *[("false neighbour", each.why) for each in claim.false_neighbours],
        ]

    return (Entry(each.id, each.summary, partial(facts, each)) for each in [*CLAIMS.all().values(), *own])


def families() -> Iterator[Entry]:
    from ..generators.families import FAMILIES

    for name, family in FAMILIES.all().items():
        facts = [
            ("builds", family.of.__name__),
            *[("hypothesis", str(each)) for each in family.hypotheses or ()],
        ]
        facts += [(key, str(parameter)) for key, parameter in family.parameters.items()]
        yield Entry(name, family.summary, facts.copy)


def quantities() -> Iterator[Entry]:
    from ..checkers.definitions import QUANTITIES

    for each in sorted(QUANTITIES.all().values(), key=lambda each: each.name):
        facts = [("of", "a play of " * each.of_play + each.of.__name__), ("evidence", each.evidence)]
        yield Entry(each.name, each.summary, facts.copy)


def learners() -> Iterator[Entry]:
    import sys

    from ..dynamics.learner import LEARNERS

    for name, learner in LEARNERS.all().items():
        module = sys.modules.get(learner.update.__module__)
        facts = [("regret per round", f"at most {learner.guarantee}")] if learner.guarantee else []
        yield Entry(name, learner.update.__doc__ or getattr(module, "__doc__", None) or "", facts.copy)


def sections_with(files: Sequence[Path] = ()) -> dict[str, Callable[[], Iterator[Entry]]]:
    """What there is to list, including whatever the users' Python `files` define."""
    own = []
    for path in files:
        from ..checkers.selection import run_file

        own += run_file(path)
    return {"claims": partial(claims, own), "families": families, "quantities": quantities, "learners": learners}
