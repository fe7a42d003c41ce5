"""The worst adversary on two actions, by backward recursion over the gap between their total costs."""

from itertools import groupby
from typing import Any

import numpy as np

from ...games import limits
from ...games.kinds.experts import Adversary
from ...solvers.compiling import kernel
from ..learner import Learner, Vector
from .runs import Run

MOST_ROUNDS = 2**15  # the table of best moves takes rounds^2 / 4 bytes

MOVES = [(0, 1), (0, 0), (1, 0)]  # by their step in the gap, plus 1


def minimax(learner: str | Learner, rounds: int, factor: float = 1, **settings: Any) -> Adversary:
    """The costs in {0, 1} that maximise the learner's total cost minus `factor` times the best action's.

    That is exact for `factor >= 1` and a learner whose distribution depends on the gap alone, as Hedge's
    does. For any other learner the sequence is merely a hard one.
    """
    limits.within(rounds, MOST_ROUNDS, "rounds for the minimax adversary")
    first = []  # her probability of action 0, as the gap falls from 0 and as it rises
    for move in (MOVES[0], MOVES[2]):
        run = Run(learner, 2, rounds, **settings)
        first.append(run.advance(np.tile(np.array(move, float), (rounds, 1)), traced=True).plays[:, 0])
    chances = np.concatenate([[0], first[0][:0:-1], first[1], [0]])
    moves, table = np.empty(rounds, np.int64), np.zeros(rounds**2 // 4 + 1, np.uint8)
    _recurse(chances, float(factor), np.empty((2, len(chances))), table, moves)
    # Most of the sequence alternates, so it is stored by runs of equal pairs.
    pairs = [tuple(moves[start : start + 2].tolist()) for start in range(0, rounds, 2)]
    runs = [(pair, len(list(same))) for pair, same in groupby(pairs)]
    phases = [{"rounds": len(pair) * count, "costs": [MOVES[m] for m in dict.fromkeys(pair)]} for pair, count in runs]
    return Adversary(phases=phases)


@kernel
def _recurse(chances: Vector, factor: float, values: Vector, table: Vector, moves: Vector) -> None:
    """Gaps are offset by `rounds`. The best action's total is half of: all that was charged, less the final gap."""
    rounds = len(moves)
    for gap in range(2 * rounds + 1):
        values[rounds % 2, gap] = factor * abs(gap - rounds) / 2
    for now in range(rounds - 1, -1, -1):
        later, current = values[(now + 1) % 2], values[now % 2]
        for gap in range(rounds - now, rounds + now + 1):
            down = later[gap - 1] + 1 - chances[gap] - factor / 2
            up = later[gap + 1] + chances[gap] - factor / 2
            current[gap] = best = max(down, later[gap], up)
            # Near ties go the same way each time, so that rounding does not scatter the pattern.
            move = 0 if down > best - 1e-13 else 2 if up > best - 1e-13 else 1
            state = now * now + now + gap - rounds
            table[state >> 2] |= move << 2 * (state & 3)
    gap = 0
    for now in range(rounds):
        state = now * now + now + gap
        moves[now] = table[state >> 2] >> 2 * (state & 3) & 3
        gap += moves[now] - 1
