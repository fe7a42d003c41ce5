"""Pricing for column generation: which profiles are worth more than a bar, at given prices of the rows?

A profile's worth is its objective less the priced gains from deviating. Local search finds good profiles
cheaply. Only a walk over all profiles can show that there are none.
"""

from collections.abc import Iterator

import numpy as np

from .compiling import Array, kernel, step
from .incentives import Incentives, Layout, first_row, objective
from .separable import Separable, ascended
from .tables import Arrays, advance, current_loss, loss_on_joining, settle, shift, twins
from .walks import BUFFER, keep, walk


class Pricing:
    def __init__(self, incentives: Incentives) -> None:
        tables, self._layout = incentives.tables, incentives.layout
        self._game, self._state = tables.arrays._replace(twin=twins(incentives.classes)), tables.new_state()
        splits = not (self._layout.swaps or self._layout.own)
        self._separable = Separable.of(self._game, tables.game.orbit_count) if splits else None
        self._row_of_option = np.concatenate(incentives.by_player(list(range(incentives.height))))

    @property
    def is_quick(self) -> bool:
        return self._separable is not None

    def improved(self, prices: Array, starts: Array) -> tuple[Array, Array]:
        """Local maxima of worth, one reached from each start, and their worths."""
        if self._separable:
            return ascended(self._separable.priced(self._layout.pooled, prices[self._row_of_option]), starts)
        profiles, worths = starts.copy(), np.empty(len(starts))
        _ascend(self._game, self._state, self._layout, prices, profiles, worths)
        return profiles, worths

    def all_above(self, prices: Array, bar: float, weight: int = 1) -> Iterator[Array]:
        """Every orbit whose worth passes `bar`, in batches. The objective counts `weight` times."""
        layout = self._layout._replace(pooled=self._layout.pooled * weight, own=self._layout.own * weight)
        if self._separable:
            return self._separable.above(self._separable.priced(layout.pooled, prices[self._row_of_option]), bar)
        return walk(_worth_above, self._game, layout, prices, bar)


@step
def _worth(game: Arrays, state: Array, layout: Layout, prices: Array, profile: Array) -> float:
    worth = 1.0 * objective(game, state, layout, profile)
    priced = 0.0
    for player in range(len(profile)):
        if player and game.twin[player] == player - 1 and profile[player] == profile[player - 1]:
            worth -= priced  # she gains what her twin does
            continue
        first, row = game.first[player], first_row(game, layout, player, profile[player])
        loss, left, priced = 0.0, False, 0.0
        for instead in range(game.first[player + 1] - first):
            if prices[row + instead] != 0 and instead != profile[player]:
                if not left:
                    loss, left = current_loss(game, state, first + profile[player]), True
                    shift(game, state, first + profile[player], -1)
                priced += prices[row + instead] * (loss - loss_on_joining(game, state, first + instead))
        if left:
            shift(game, state, first + profile[player], 1)
        worth -= priced
    return worth


@step
def _move(game: Arrays, state: Array, profile: Array, player: int, strategy: int) -> None:
    shift(game, state, game.first[player] + profile[player], -1)
    profile[player] = strategy
    shift(game, state, game.first[player] + strategy, 1)


@kernel
def _ascend(game: Arrays, state: Array, layout: Layout, prices: Array, profiles: Array, worths: Array) -> None:
    for index in range(len(profiles)):
        profile = profiles[index]
        settle(game, state, profile)
        worth, player, settled = _worth(game, state, layout, prices, profile), index % len(profile), 0
        while settled < len(profile):
            held = best = profile[player]
            for strategy in range(game.first[player + 1] - game.first[player]):
                if strategy != held:
                    _move(game, state, profile, player, strategy)
                    tried = _worth(game, state, layout, prices, profile)
                    if tried > worth:
                        worth, best = tried, strategy
            _move(game, state, profile, player, best)
            settled = settled + 1 if best == held else 1
            player = (player + 1) % len(profile)
        worths[index] = worth


@kernel
def _worth_above(
    game: Arrays, state: Array, profile: Array, found: Array, layout: Layout, prices: Array, bar: float
) -> tuple[int, bool]:
    count = 0
    settle(game, state, profile)
    while count < BUFFER:
        if _worth(game, state, layout, prices, profile) > bar:
            count = keep(found, count, profile)
        if not advance(game, state, profile, len(profile)):
            return count, False
    return count, True
