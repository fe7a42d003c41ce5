"""A run of learners held against the catalogue: the claims on its play, and the bounds they set over time."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Any, NoReturn

from ..bounds.claim import CLAIMS
from ..games.brackets import Bracket
from ..games.errors import Undefined
from ..games.evaluation import relations_in, sides, value_of
from ..games.numbers import rounded
from ..games.play import Averages
from .analysis import Analysis, Applied, analyze
from .question import Question

if TYPE_CHECKING:
    from ..dynamics import Simulation

SOLVED_PROFILES = 20_000_000  # counting identical players once; beyond, the optimum would keep the user waiting
MEASURED_LOSSES = 1_000_000  # profiles met, times strategies


class Followed:
    """`bounds[id]` is the worst social value that a claim allows at each point of `run.course`, in its unit.

    If the game or the play is too large to measure, there are no claims and `note` says why.
    """

    def __init__(self, run: Simulation) -> None:
        self.run, game = run, run.game
        self.opt: Any = None
        self.claims: list[Applied] = []
        self.bounds: dict[str, list[float]] = {}
        self.note = ""
        if game.orbit_count > SOLVED_PROFILES:
            self.note = "no claim is checked: the game is too large to find its optimum quickly"
            return
        measurable = run.profiles_met is not None and run.profiles_met * sum(game.shape) <= MEASURED_LOSSES
        parameters = {"byzantine": run.byzantine} if run.byzantine else {}
        analysis = analyze(game, ["opt"], run.play if measurable else None, parameters=parameters)
        self.opt = analysis["opt"]
        if not measurable:
            self.note = "no claim is checked: too many different profiles came up to measure the play exactly"
            return
        self.claims = [each for each in analysis.claims_on_play if each.outcome != "does not apply"]
        for applied in self.claims:
            if bound := _bound_over_time(Question(CLAIMS[applied.id]), analysis, run):
                self.bounds[applied.id] = bound


class _SoFar(Averages):
    """What the running totals tell of the play up to one point of its course."""

    def __init__(self, run: Simulation, point: int) -> None:
        self.game, course = run.game, run.course
        self._losses = [self.game.sign * Fraction(each) * course.unit for each in course.averages[point]]
        self.regrets = [Fraction(each) * course.unit for each in course.regrets[point]]

    def loss(self, player: int) -> Fraction:
        return self._losses[player]

    def _untold(self, *arguments: Any) -> NoReturn:
        raise Undefined("the totals do not tell")

    mean_social_loss = deviation = swap_gain = mean = _untold  # type: ignore[assignment]


def _bound_over_time(question: Question, analysis: Analysis, run: Simulation) -> list[float] | None:
    """Solve the statement for the social value. None unless it is a linear bound on how bad that can be."""
    name, sign = "welfare" if run.game.maximises else "cost", run.game.sign
    relation, *others = relations_in(question.statement)
    if others or question.on_play or name not in question.names or relation.rel_op in ("==", "!="):
        return None
    (small, large), step = sides(relation), sign * (abs(analysis["opt"] or 0) or run.course.unit)
    bounds = []
    for point, rounds in enumerate(run.course.rounds.tolist()):
        so_far = _SoFar(run, point)
        cases = [analysis.case.during(so_far, rounds=rounds, **{name: Fraction(step) * times}) for times in range(3)]
        try:
            slacks = [value_of(large, case) - value_of(small, case) for case in cases]
        except Undefined:
            return None
        at_zero, at_one, at_two = (each.low if isinstance(each, Bracket) else each for each in slacks)
        if (fall := at_zero - at_one) <= 0 or abs(at_one - at_two - fall) * 10**6 > fall:
            return None
        bounds.append(rounded(Fraction(step) * at_zero / fall / run.course.unit))
    return bounds
