"""A finite game's optima and equilibria in traced numbers. Their rows are a notion's own constraints, and no others."""

from collections.abc import Iterator, Mapping
from itertools import islice, product
from random import Random

import numpy as np

from ....core.errors import Undefined
from ....core.numbers import Exact, Operand
from ....core.tracing import Row, Trace, Traced, Untraceable
from ....games.finite.game import FiniteGame, Profile
from ....games.finite.play import PlayAverages
from ....quantities.case import ScreenedCase
from ....quantities.definitions import Quantity
from ....quantities.finite.notions.extremes import (
    DEVIATIONS,
    gains_of,
    mean_gains,
    profiles_of,
    remembered,
    subgame_outcomes,
)
from ....quantities.finite.notions.notion import Aspect
from ....quantities.finite.notions.outcomes import Actions, Move, Remembered
from ....quantities.finite.notions.pure import pure_equilibria
from ....quantities.finite.ratios import opt
from .guides import Guide

MOST_PROFILES = 600  # that are listed in traced numbers


class _AtThePoint(Remembered):
    """The values of traced losses. Choosing a profile or a move needs no forms, and floats are far quicker."""

    def __init__(self, case: "TracedCase") -> None:
        super().__init__(case.instance)
        self._traced, self._trace = case.shared(remembered), case.trace
        self._values: dict[tuple[Actions, int | None], float] = {}

    def _value(self, actions: Actions, player: int | None) -> float:
        self._trace.count_operation()
        if (value := self._values.get((actions, player))) is None:
            with self._trace.unlogged():
                loss = self._traced.social_loss(actions) if player is None else self._traced.loss(actions, player)
            # Losses that differ only by rounding must tie.
            value = self._values[actions, player] = float(f"{self._trace.lift(loss).value:.11g}")
        return value

    def loss(self, actions: Actions, player: int) -> float:
        return self._value(actions, player)

    def social_loss(self, actions: Actions) -> float:
        return self._value(actions, None)


class TracedCase(ScreenedCase[FiniteGame]):
    """No solver can read traced numbers, so any other quantity follows its definition."""

    def __init__(
        self, instance: FiniteGame, parameters: Mapping[str, Exact], trace: Trace, guide: Guide, random: Random
    ) -> None:
        super().__init__(instance, parameters)
        self.trace, self.guide, self.random = trace, guide, random

    def computed(self, quantity: Quantity) -> object:
        if quantity is opt:
            return self._optimum()
        if quantity is pure_equilibria:
            return self._count()
        if isinstance(aspect := quantity.define, Aspect) and aspect.role in ("best", "worst"):
            return self._extreme(quantity.name, aspect)
        return quantity.define(self)

    def _by_value(self, game: FiniteGame, alike: bool = True) -> list[Profile]:
        """From the least social loss. If players are treated `alike`, one profile stands for those that permute it."""
        if (game.orbit_count if alike else game.profile_count) > MOST_PROFILES:
            raise Undefined("too many profiles to trace")
        with self.trace.unlogged():
            return sorted(profiles_of(game, alike), key=lambda each: self.trace.lift(game.social_loss(each)).value)

    def _optimum(self) -> Operand:
        game = self.instance
        best = next(iter(self.guide["opt"].weights)) if "opt" in self.guide else self._by_value(game)[0]
        return game.sign * self._apart(game.social_loss(best))

    def _count(self) -> Operand:
        """The number of pure equilibria, less what a move gains at one of them: a program can then undo that one."""
        game, trace, nearest = self.instance, self.trace, []
        for profile in self._by_value(game):
            losses = zip(profile, game.deviations(profile))
            gains = [
                trace.lift(mine[own] - loss) for own, mine in losses for other, loss in enumerate(mine) if other != own
            ]
            if broken := [each for each in gains if each.value > 1e-9]:
                trace.rows.append(Row(trace.form(self.random.choice(broken).top), True))
            elif gains:
                nearest.append(max(gains, key=lambda each: each.value * self.random.uniform(0.1, 1)))
        size = Traced(trace, np.append(np.ones(len(trace.point) - 1), 0))
        return len(nearest) - self.random.choice(nearest) / size / 10 if nearest else 0

    def _apart(self, value: Operand) -> Operand:
        """The same number under a new origin, so that the rows which made it are kept."""
        return Traced(self.trace, value.top, value.bottom) if isinstance(value, Traced) else value

    def _in_turn(self, aspect: Aspect) -> Operand:
        """Only the comparisons that support one outcome are kept: at each history, with a threat after each move."""
        game, trace, gain = self.instance, self.trace, aspect.notion.gain_given(self)
        if game.profile_count > MOST_PROFILES:
            raise Undefined("too many profiles to trace")
        losses = self.shared(remembered)
        for profile in product(*map(range, game.shape)):
            losses.loss(profile, 0)  # any comparisons that make a loss are walls
        values = self.shared(_AtThePoint)
        with trace.unlogged():
            ends = subgame_outcomes(values, gain)
        end = (max if aspect.role == "worst" else min)(ends[()], key=values.social_loss)

        def threat_to(player: int, end: Profile, threats: list[Profile]) -> Profile:
            with trace.unlogged():
                return min(threats, key=lambda each: gain(Move.between(values, (player,), end, each)))

        def support(history: Profile, end: Profile) -> None:
            for strategy in range(game.shape[player]) if (player := len(history)) < len(game.shape) else ():
                if strategy == end[player]:
                    threat = end
                else:
                    threat = threat_to(player, end, ends[*history, strategy])
                    trace.require(gain(Move.between(losses, (player,), end, threat)))
                support((*history, strategy), threat)

        support((), end)
        return game.sign * self._apart(game.social_loss(end))

    def _extreme(self, name: str, aspect: Aspect) -> Operand:
        game, notion, trace = self.instance, aspect.notion, self.trace

        def gains(profile: Profile) -> Iterator[Operand]:
            return notion.gains(self.shared(remembered), profile, game.shape, self)

        if notion.play == "in turn":
            return self._in_turn(aspect)
        if play := self.guide.get(name):
            rows = (
                mean_gains(game, gains_of(self, notion), play, DEVIATIONS[notion.play])
                if notion.is_averaged
                else gains(next(iter(play.weights)))
            )
            for gain in rows:
                trace.require(gain)
            profiles = list(play.weights)
            return game.sign * self._apart(
                PlayAverages(game, play).social_loss() if profiles[1:] else game.social_loss(profiles[0])
            )
        if notion.is_averaged and aspect.role == "worst":
            raise Untraceable(f"{name} is the solution of a program")
        # With no play to follow, the best pure equilibrium stands for the best correlated one, which is no worse.
        alike = notion.treats_alike(game.maximises, self)
        profiles = self._by_value(game, alike)[:: 1 if aspect.role == "best" else -1]
        with trace.unlogged():
            place = next((at for at, each in enumerate(profiles) if all(gain <= 0 for gain in gains(each))), None)
        if place is None:
            raise Undefined(f"the game has no {notion.name} equilibrium")
        loss = self._apart(game.social_loss(profiles[place]))
        for gain in gains(profiles[place]):
            trace.require(gain)
        # The best equilibrium stays the best while each other profile is either no better, or no equilibrium.
        for at, other in enumerate(profiles if aspect.role == "best" else ()):
            unstable = at < place or (at > place and self.random.random() < 0.5)
            breaking = (each for each in map(trace.lift, gains(other) if unstable else ()) if each.value > 1e-9)
            if broken := list(islice(breaking, self.random.randint(1, 3))):
                trace.rows.append(Row(trace.form(broken[-1].top), True))
            elif at > place:
                trace.require(loss - game.social_loss(other))
        return game.sign * loss
