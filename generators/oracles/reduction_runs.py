"""The reduction with full information, against searched cost sequences."""

from fractions import Fraction
from typing import Any

from ...games.kinds.oracle_runs import ReductionRun
from ..families import family
from ..parameters import Array, Choice, Integer
from .sequences import (
    EXTREMES,
    GRAPH,
    LISTED,
    PAIRWISE,
    SEQUENCE,
    SETS,
    TWO,
    WINDOWS,
    OnRequest,
    Rows,
    actions,
    axes,
    connected,
    covering,
    sequence,
    tilted,
)

ROUNDS = Integer(10, 1000, least=1, most=10**10)
FAULT = OnRequest(None, "last-answer", "loose-tolerance")
# The costs of the edge between two nodes stand above the diagonal.
ON_EDGES: dict[str, Any] = {name: SEQUENCE[name] for name in ("phases", "period", "lengths")} | {
    **GRAPH,
    "costs": Array(Choice(0, 1, Fraction(1, 2)), "phases", "period", "nodes", "nodes"),
}


@family(ReductionRun, rounds=ROUNDS, dimension=TWO, fault=FAULT, steps=PAIRWISE)
def oracle_reduction_constant(
    rounds: int, dimension: int = 2, steps: str = "pairwise", fault: str | None = None
) -> ReductionRun:
    """The first action is free and the others cost 1. The learner starts on the last."""
    fields = sequence(rounds, [1], [[[0] + [1] * (dimension - 1)]]) | {"steps": steps, "fault": fault}
    return ReductionRun(problem=actions(dimension), start=axes(dimension)[-1], **fields)


@family(
    ReductionRun,
    rounds=ROUNDS,
    alpha=Integer(1, 1, most=100),
    fault=FAULT,
    **EXTREMES,
    steps=PAIRWISE,
    windows=WINDOWS,
)
def oracle_reduction(
    rounds: int,
    dimension: int,
    lengths: list[int],
    costs: list[Rows],
    alpha: int = 1,
    windows: int = 1,
    steps: str = "pairwise",
    fault: str | None = None,
) -> ReductionRun:
    """Plain actions that cost 0 or 1, with the costliest valid oracle. The learner starts on the last."""
    fields = sequence(rounds, lengths, costs, windows) | {"steps": steps, "fault": fault}
    return ReductionRun(problem=actions(dimension, alpha), start=axes(dimension)[-1], **fields)


@family(ReductionRun, rounds=ROUNDS, fault=FAULT, **SEQUENCE, **LISTED, steps=PAIRWISE, windows=WINDOWS)
def oracle_reduction_listed(
    rounds: int,
    lengths: list[int],
    costs: list[Rows],
    decisions: Rows,
    tilts: Rows,
    alpha: int = 1,
    windows: int = 1,
    steps: str = "pairwise",
    fault: str | None = None,
) -> ReductionRun:
    """Any decisions and any cone, with the costliest valid oracle. The learner starts on the last."""
    fields = sequence(rounds, lengths, costs, windows) | {"steps": steps, "fault": fault}
    return ReductionRun(problem=tilted(decisions, tilts, alpha), start=decisions[-1], **fields)


@family(ReductionRun, rounds=ROUNDS, **SEQUENCE | {"dimension": Integer(2, 5, least=1, most=16)}, **SETS)
def online_set_cover(rounds: int, lengths: list[int], costs: list[Rows], holds: Rows) -> ReductionRun:
    """Weighted set cover with the greedy oracle. The learner starts with every set."""
    return ReductionRun(problem=covering(holds), start=[1] * len(holds), **sequence(rounds, lengths, costs))


def _on_edges(edges: list[tuple[int, int]], costs: list[list[Rows]]) -> list[Rows]:
    return [[[table[one][other] for one, other in edges] for table in cycle] for cycle in costs]


@family(ReductionRun, rounds=ROUNDS, **ON_EDGES)
def online_paths(rounds: int, nodes: int, links: Rows, lengths: list[int], costs: list[list[Rows]]) -> ReductionRun:
    """Shortest paths from the first node to the last."""
    edges = connected(nodes, links)
    problem = {"type": "shortest-path", "edges": edges, "source": 0, "target": nodes - 1}
    return ReductionRun(problem=problem, **sequence(rounds, lengths, _on_edges(edges, costs)))


@family(ReductionRun, rounds=Integer(40, 80, least=1, most=10**6), **ON_EDGES)
def online_tsp(rounds: int, nodes: int, links: Rows, lengths: list[int], costs: list[list[Rows]]) -> ReductionRun:
    """A closed walk through every node, with Christofides' algorithm for an oracle."""
    edges = connected(nodes, links)
    return ReductionRun(problem={"type": "tsp", "edges": edges}, **sequence(rounds, lengths, _on_edges(edges, costs)))


@family(ReductionRun, rounds=ROUNDS, height=Integer(1, 2000, most=10**6))
def unseen_optimum(rounds: int, height: int) -> ReductionRun:
    """The best decision is long, and a 2-approximation never returns it. The learner's radius leaves it out."""
    decisions = [["4/5", 0], ["2/5", "2/5"], ["1/5", height]]
    problem = {"type": "listed", "decisions": decisions, "alpha": 2, "answer": "first"}
    return ReductionRun(
        problem=problem, start=decisions[0], radius="4/5", steps="printed", **sequence(rounds, [1], [[[1, 0]]])
    )
