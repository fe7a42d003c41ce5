"""The worst play of a finite game: the one that takes a statement furthest toward being false.

If the statement is piecewise linear in the play's averages, one LP covers every play (the excess LP).
If not, the candidates are the plays that trade social loss against regret at a range of rates, and
blends of them.
"""

import math
from collections.abc import Iterator
from itertools import pairwise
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
BLENDS = [divide(thousandths, 1000) for thousandths in (1, 250, 500, 750, 999)]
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


def _programs(question: Question, case: Case[Any], play: Averages) -> tuple[list[Form], list[Form], bool]:
    """Forms to minimise, the constraints that they share, and whether their minima cover every play."""
    case, complete = case.during(play), True
    try:
        constraints = demands(question, case)
        solvers.convex_cases(constraints)
    except (NotLinear, Undefined):
        constraints, complete = [], False
    try:
        goals = [slack for relation in relations_in(question.statement) for slack in slacks(relation, case)]
        for goal in goals:
            solvers.convex_cases([goal, *constraints])
    except (NotLinear, Undefined):
        goals, complete = [], False
    if not complete:
        regret, loss = sum(play.regrets), play.social_loss()
        goals += [rate * regret - loss for rate in RATES] + [regret, loss]
    return list(map(Form.of, goals)), constraints, complete


def _minima(play: Any, goal: Form, constraints: list[Form]) -> list[tuple[Any, Any]]:
    total = play.unknowns.total()
    return list(solvers.minimisers(goal, [*constraints, total - 1, 1 - total], play.unknowns))


def worst_plays(question: Question, case: Case[Any]) -> Iterator[Averages]:
    play = solvers.AnyPlay(case.shared(tables), case.exactly)
    goals, constraints, complete = _programs(question, case, play)
    found = [solvers.lowest(minima) for goal in goals if (minima := _minima(play, goal, constraints))]
    found = list({tuple(weights): weights for weights in found}.values())
    if not complete:
        shares = BLENDS if case.exactly else list(map(float, BLENDS))
        found += [one + (other - one) * share for one, other in pairwise(found) for share in shares]
    for weights in found:
        if case.exactly:
            used = weights.nonzero()[0]
            yield PlayAverages(case.instance, Play.of(zip(play.profiles[used].tolist(), weights[used])))
        else:
            yield play.at(weights)


def compare_with_reference(question: Question, case: Case[Any]) -> bool:
    """Solve for the worst play again with cvxpy. False if the game is too large for that."""
    if (model := case.shared(reference)) is None:
        return False
    play = solvers.AnyPlay(case.shared(tables), case.exactly)
    (goals, constraints, _), (their_goals, their_constraints, _) = (
        _programs(question, case, each) for each in (play, model)
    )
    for goal, theirs in zip(goals, their_goals):
        ours = min((float(value) for value, _ in _minima(play, goal, constraints)), default=math.inf)
        insist_equal("the worst play", ours, model.minimum(theirs, their_constraints), model.size, case)
    return True


def insist_equal(what: str, ours: float, theirs: float, size: float, case: Case[Any]) -> None:
    if not math.isclose(ours, theirs, rel_tol=AGREEMENT, abs_tol=AGREEMENT * size):
        raise Disagreement(f"{what} is {ours} by pigou's solver but {theirs} by cvxpy, on {case.instance.document()}")
