"""The worst play of a finite game: the one that takes a statement furthest toward being false.

If the statement is piecewise linear in the play's averages, one LP covers every play (the excess LP).
If not, the candidates are the plays that trade social loss against regret at a range of rates.
"""

import math
from collections.abc import Iterator
from typing import Any

from .. import solvers
from ..games.errors import Disagreement, Undefined
from ..games.evaluation import relations_in, sides, value_of
from ..games.forms import Form, NotLinear
from ..games.numbers import divide
from ..games.play import Averages, Play, PlayAverages
from .case import Case
from .question import Question
from .shortcuts.finite import reference, tables

RATES = [divide(quarters, 4) for quarters in (0, 2, 4, 6, 8, 16, 64)]
AGREEMENT = 1e-6  # between a solver and its reference, relative to the game's largest loss


def slacks(relation: Any, case: Case[Any]) -> list[Form]:
    """Forms that are all nonnegative when the relation, read as not strict, holds."""
    if relation.rel_op == "!=":
        raise NotLinear
    small, large = (value_of(side, case, case.exactly) for side in sides(relation))
    slack = Form.of(large - small)
    return [slack, -slack] if relation.rel_op == "==" else [slack]


def demands(question: Question, case: Case[Any]) -> list[Form]:
    """The hypotheses on the play, as forms that must not be positive."""
    if any(len(relations_in(hypothesis)) > 1 for hypothesis in question.on_play):
        raise NotLinear
    return [-slack for hypothesis in question.on_play for slack in slacks(hypothesis, case)]


def _programs(question: Question, case: Case[Any], play: Averages) -> Iterator[tuple[Form, list[Form]]]:
    """Forms to minimise, each with its constraints."""
    case = case.during(play)
    try:
        constraints = demands(question, case)
        solvers.convex_cases(constraints)
    except (NotLinear, Undefined):
        constraints = []
    try:
        goals = [slack for relation in relations_in(question.statement) for slack in slacks(relation, case)]
        for goal in goals:
            solvers.convex_cases([goal, *constraints])
    except (NotLinear, Undefined):
        regret, loss = sum(play.regrets), play.social_loss()
        goals = [rate * regret - loss for rate in RATES] + [loss, regret]
    return ((Form.of(goal), constraints) for goal in goals)


def _minima(question: Question, case: Case[Any]) -> Iterator[tuple[Any, list[tuple[Any, Any]]]]:
    play = solvers.AnyPlay(case.shared(tables), case.exactly)
    total = play.unknowns.total()
    for goal, constraints in _programs(question, case, play):
        yield play, list(solvers.minimisers(goal, [*constraints, total - 1, 1 - total], play.unknowns))


def worst_plays(question: Question, case: Case[Any]) -> Iterator[Averages]:
    for play, minima in _minima(question, case):
        if minima:
            _, weights = min(minima, key=lambda minimum: float(minimum[0]))
            if case.exactly:
                used = weights.nonzero()[0]
                yield PlayAverages(case.instance, Play.of(zip(play.profiles[used].tolist(), weights[used])))
            else:
                yield play.at(weights)


def compare_with_reference(question: Question, case: Case[Any]) -> bool:
    """Solve for the worst play again with cvxpy. False if the game is too large for that."""
    if (model := case.shared(reference)) is None:
        return False
    for (_, minima), program in zip(_minima(question, case), _programs(question, case, model)):
        ours = min((float(value) for value, _ in minima), default=math.inf)
        insist_equal("the worst play", ours, model.minimum(*program), model.size, case)
    return True


def insist_equal(what: str, ours: float, theirs: float, size: float, case: Case[Any]) -> None:
    if not math.isclose(ours, theirs, rel_tol=AGREEMENT, abs_tol=AGREEMENT * size):
        raise Disagreement(f"{what} is {ours} by pigou's solver but {theirs} by cvxpy, on {case.instance.document()}")
