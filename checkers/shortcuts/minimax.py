"""The value of a matrix game, by an exact linear program."""

import itertools
from typing import Any

import numpy as np

from ...games.arithmetic import largest
from ...games.finite import FiniteGame
from ...games.forms import Form
from ...games.numbers import Exact, divide, whole, written
from ..case import Case
from ..definitions import shortcut
from ..quantities.zero_sum import row_payoffs
from .finite import reference


def _second_opinion(case: Case[FiniteGame]) -> float | None:
    model: Any = case.shared(reference)
    rows = range(case.instance.shape[0])
    return model and model.minimum(Form.of(largest(-model.deviation(0, row) for row in rows)))


@shortcut(FiniteGame, reference=_second_opinion)
def minimax_value(case: Case[FiniteGame]) -> Exact:
    from ...solvers.certified import maximise_exactly

    payoffs, denominator = whole(itertools.chain(*case.shared(row_payoffs)))
    (rows, columns), lift = case.instance.shape, 1 - min(payoffs)
    # With positive payoffs, the largest total of column weights that holds each row to 1 is one over the value.
    lifted = np.array(payoffs, object).reshape(rows, columns) + lift
    optimum = maximise_exactly(np.ones(columns, object), lifted, np.ones(rows, object))
    case.offers["minimax_value"] = lambda: {
        "rows": list(map(written, optimum.prices)),
        "columns": [written(optimum.solution.get(column, 0)) for column in range(columns)],
    }
    return divide(divide(1, optimum.value) - lift, denominator)
