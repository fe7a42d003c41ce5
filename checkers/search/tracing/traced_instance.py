"""A member of a family with some parameters traced, and the program that the statement gives on it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import cast

import numpy as np

from ....core.errors import FieldError, Undefined
from ....core.evaluation import Relation, relations_in, sides, value_of, weighed_sides
from ....core.formula import names_in
from ....core.model import Document, Model
from ....core.numbers import Operand
from ....core.tracing import Row, Trace, Traced
from ....games.finite.game import FiniteGame, Profile
from ....games.finite.play import PlayAverages
from ....generators.families import Example, Point
from ....quantities.case import Case
from ...question import Question
from .guides import Guide, Menus
from .traced_case import TracedCase


@contextmanager
def admitting_traced() -> Iterator[None]:
    """Two things that plain code does would lose the trace: `Fraction(a, b)`, and a field that must be an `int`."""
    make, validate = vars(Fraction)["__new__"], Document.__init__

    def fraction(cls: type, top: Operand = 0, bottom: Operand = None, **options: object) -> Operand:
        if isinstance(top, Traced) or isinstance(bottom, Traced):
            return top if bottom is None else top / bottom
        return make(cls, top, bottom, **options)

    def record(self: Document, /, **fields: object) -> None:
        try:
            validate(self, **fields)
        except FieldError:
            traced = {name: each for name, each in fields.items() if _holds_traced(each)}
            validate(
                self,
                **fields | {name: _mapped(each, lambda one: max(1, round(one.value))) for name, each in traced.items()},
            )
            for name in vars(self).keys() - type(self).model_fields.keys():
                del vars(self)[name]  # what validation has cached is of the plain numbers
            vars(self).update({name: _mapped(each, lambda one: one) for name, each in traced.items()})

    Fraction.__new__, Document.__init__ = staticmethod(fraction), record  # type: ignore[assignment]
    try:
        yield
    finally:
        Fraction.__new__, Document.__init__ = make, validate


def _holds_traced(value: object) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    return isinstance(value, Traced) or any(map(_holds_traced, inner))


def _mapped(value: object, change: Callable[[Traced], object]) -> object:
    if isinstance(value, dict):
        return {key: _mapped(each, change) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return tuple(_mapped(each, change) for each in value)
    return change(value) if isinstance(value, Traced) else value


class TracedInstance:
    """`point` has traced numbers among its values. The instance is built once, unless building it compares them."""

    def __init__(self, question: Question, point: Point, trace: Trace) -> None:
        self.question, self.point, self.trace = question, point, trace
        self._example: Example | None = None
        self._shape: tuple[int, ...] | None = None

    @property
    def shape(self) -> tuple[int, ...]:
        if self._shape is None:
            with admitting_traced():
                self._built()
        return self._shape or ()

    @cached_property
    def menus(self) -> Menus:
        with admitting_traced():
            game = self._built().instance
        return (
            [list(map(str, game.strategy_names(each))) for each in range(len(game.shape))]
            if isinstance(game, FiniteGame)
            else []
        )

    def _built(self) -> Example:
        if self._example is not None:
            return self._example
        trace, tangents = self.trace, self.trace.tangents
        trace.rows.clear()
        example = self.question.family.at(self.point)
        self._shape = getattr(example.instance, "shape", ())
        if isinstance(example.instance, FiniteGame):
            self._keep_forms(example.instance)
        if trace.tangents == tangents and all(
            row.form.min() >= 0
            or not row.form[:-1].any()
            or (row.low is not None and np.count_nonzero(row.form[:-1]) == 1)
            for row in trace.rows
        ):
            self._example = example
            trace.rows.clear()
        return example

    def _keep_forms(self, game: FiniteGame) -> FiniteGame:
        """Let the game remember its losses from one trace to the next, and so too the games among some players."""
        among = game.among

        def smaller(players: Profile) -> FiniteGame:
            with self.trace.unlogged():  # these only check again the numbers that the whole game has
                return self._keep_forms(among(players))

        rules = {name: getattr(game, name) for name in ("losses", "social_loss", "deviations")} | {"among": smaller}
        vars(game).update({name: self._kept(rule) for name, rule in rules.items()})
        return game

    def _kept(self, rule: Callable[[Profile], Operand]) -> Callable[[Profile], Operand]:
        """What only adds and scales has the same form at every point."""
        known, trace = {}, self.trace

        def kept(profile: Profile) -> Operand:
            if (profile := tuple(profile)) in known:
                return known[profile]
            before = len(trace.rows), trace.tangents
            value = rule(profile)
            if (len(trace.rows), trace.tangents) == before:
                known[profile] = value
            return value

        return kept

    def program(self, guide: Guide, random: Random) -> tuple[Traced, Traced, list[Row]]:
        """The two sides of a comparison of the statement, and the rows within which they have those forms."""
        trace, question = self.trace, self.question
        trace.rows.clear()
        with admitting_traced():
            shape, example = self._shape, self._built()
            if guide and shape not in (None, self._shape):
                raise Undefined("the unknowns have changed who can play what")
            traced: dict[str, Operand] = {
                name: value for name, value in self.point.items() if isinstance(value, Traced)
            }
            case = TracedCase(
                cast(FiniteGame, example.instance), {**example.parameters, **traced}, trace, guide, random
            )
            if question.needs_play:
                case = case.during(PlayAverages(case.instance, example.play or guide["play"]))
            for condition in question.claim.conditions:
                is_settled = names_in(condition) <= question.family.scalars.keys() - traced.keys()
                if len(relations := relations_in(condition)) == 1 and not is_settled:
                    self._impose(relations[0], case)
            small, large = (
                trace.lift(value_of(side, case, False))
                for side in weighed_sides(random.choice(relations_in(question.statement)))
            )
        return small, large, _needed(trace.rows, small, large)

    def _impose(self, relation: Relation, case: Case[Model]) -> None:
        small, large = (value_of(side, case, False) for side in sides(relation))
        if isinstance(excess := small - large, Traced) and relation.rel_op != "!=":
            for sign in (1, -1) if relation.rel_op == "==" else (1,):
                self.trace.require(sign * excess)


def _needed(rows: list[Row], small: Traced, large: Traced) -> list[Row]:
    """Without the comparisons that only pick the largest top or the least bottom: a ratio is no worse without them."""
    top, bottom = small.origin if isinstance(small.origin, tuple) else (small.origin, large.origin)
    kept = []
    for row in reversed(rows):
        # `max` asks whether each number is greater than the leader so far, which it then replaces; `min` likewise.
        if row.asked == ">" and row.high is top:
            top = row.low if row.strict else top
        elif row.asked == "<" and row.low is bottom:
            bottom = row.high if row.strict else bottom
        else:
            kept.append(row)
    return kept
