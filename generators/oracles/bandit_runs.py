"""The reduction with bandit feedback, against searched cost sequences."""

from ...games.kinds.oracle_runs import BanditRun
from ...games.linear_problems import dot
from ..families import family
from ..parameters import Choice, Integer
from .sequences import (
    EXTREMES,
    LINE_SEARCH,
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
    covering,
    sequence,
    tilted,
    within_one,
)

ROUNDS = Integer(3000, 300_000, least=1, most=10**10)
FEWER_ROUNDS = Integer(3000, 50_000, least=1, most=10**10)  # for problems whose oracle calls take longer
FAULT = OnRequest(None, "no-importance-weights", "slow-exploration")


@family(BanditRun, rounds=ROUNDS, dimension=TWO, runs=Choice(40), fault=FAULT, steps=LINE_SEARCH)
def oracle_bandit_constant(
    rounds: int, dimension: int = 2, runs: int = 40, steps: str = "line-search", fault: str | None = None
) -> BanditRun:
    """The first action is free and the others cost 1. The learner starts on the last."""
    return BanditRun(
        problem=actions(dimension),
        start=axes(dimension)[-1],
        runs=runs,
        **sequence(rounds, [1], [[[0] + [1] * (dimension - 1)]]),
        **{"steps": steps, "fault": fault},
    )


@family(
    BanditRun,
    rounds=ROUNDS,
    alpha=Integer(1, 1, most=100),
    **EXTREMES,
    fault=FAULT,
    steps=LINE_SEARCH,
    windows=WINDOWS,
)
def oracle_bandit(
    rounds: int,
    dimension: int,
    lengths: list[int],
    costs: list[Rows],
    alpha: int = 1,
    windows: int = 1,
    steps: str = "line-search",
    fault: str | None = None,
) -> BanditRun:
    """Plain actions that cost 0 or 1, of which the learner sees only her own. She starts on the last."""
    fields = sequence(rounds, lengths, costs, windows) | {"steps": steps, "fault": fault}
    return BanditRun(problem=actions(dimension, alpha), start=axes(dimension)[-1], **fields)


@family(BanditRun, rounds=FEWER_ROUNDS, **SEQUENCE, **LISTED, fault=FAULT, steps=PAIRWISE, windows=WINDOWS)
def oracle_bandit_listed(
    rounds: int,
    lengths: list[int],
    costs: list[Rows],
    decisions: Rows,
    tilts: Rows,
    alpha: int = 1,
    windows: int = 1,
    steps: str = "pairwise",
    fault: str | None = None,
) -> BanditRun:
    """Any decisions and any cone, with the costliest valid oracle and a spanner built for them."""
    problem = tilted(decisions, tilts, alpha)
    prices = [[dot(each, ray) for ray in problem.get("rays", axes(len(tilts)))] for each in decisions]
    fields = sequence(rounds, lengths, within_one(costs, prices), windows) | {"steps": steps, "fault": fault}
    return BanditRun(problem=problem, start=decisions[-1], **fields)


@family(BanditRun, rounds=FEWER_ROUNDS, **SEQUENCE, **SETS)
def oracle_bandit_set_cover(rounds: int, lengths: list[int], costs: list[Rows], holds: Rows) -> BanditRun:
    """Weighted set cover with the greedy oracle. The learner starts with every set."""
    everything = [1] * len(holds)
    fields = sequence(rounds, lengths, within_one(costs, [everything]))
    return BanditRun(problem=covering(holds), start=everything, **fields)
