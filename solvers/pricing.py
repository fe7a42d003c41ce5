"""Pricing for column generation: which profiles are worth more than a bar, at given prices of the rows?

A profile's worth is its objective less the priced gains from deviating. Local search finds good profiles
cheaply. Only a walk over all profiles can show that there are none.
"""

from collections.abc import Iterator

import numpy as np

from .compiling import Array, kernel, step
from .incentives import Incentives, Layout, first_row, objective
from .tables import (
    CHARGES,
    CODE,
    RESOURCE,
    Arrays,
    advance,
    current_loss,
    loss_on_joining,
    settle,
    shift,
    twins,
)
from .walks import BUFFER, above, keep, walk

TABULATED_STATES = 4_000_000


def improved(incentives: Incentives, prices: Array, starts: Array) -> tuple[Array, Array]:
    """Local maxima of worth, one reached from each start, and their worths."""
    profiles, worths, tables = starts.copy(), np.empty(len(starts)), incentives.tables
    _ascend(tables.arrays, tables.new_state(), incentives.layout, prices, profiles, worths)
    return profiles, worths


def all_above(incentives: Incentives, prices: Array, bar: float, weight: int = 1) -> Iterator[Array]:
    """Every orbit whose worth passes `bar`, in batches. The objective counts `weight` times."""
    game = incentives.tables.arrays._replace(twin=twins(incentives.classes))
    layout = incentives.layout._replace(pooled=incentives.layout.pooled * weight, own=incentives.layout.own * weight)
    if tabulated := _tabulated(game, layout, prices, incentives.tables.game.orbit_count):
        return walk(above, tabulated, 1.0, np.array([bar]), np.inf)
    return walk(_worth_above, game, layout, prices, bar)


@step
def _worth(game: Arrays, state: Array, layout: Layout, prices: Array, profile: Array) -> float:
    worth = 1.0 * objective(game, state, layout, profile)
    for player in range(len(profile)):
        first, row = game.first[player], first_row(game, layout, player, profile[player])
        loss, left = 0.0, False
        for instead in range(game.first[player + 1] - first):
            if prices[row + instead] != 0 and instead != profile[player]:
                if not left:
                    loss, left = current_loss(game, state, first + profile[player]), True
                    shift(game, state, first + profile[player], -1)
                worth -= prices[row + instead] * (loss - loss_on_joining(game, state, first + instead))
        if left:
            shift(game, state, first + profile[player], 1)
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


def _tabulated(game: Arrays, layout: Layout, prices: Array, profiles: int) -> Arrays | None:
    """A game whose social loss is this game's worth, if that splits by resource and tabulating it pays.

    It splits when prices do not depend on what is played, and a player uses a resource in only one way.
    A resource's state then becomes the set of its users.
    """
    if layout.swaps or layout.own or game.bottleneck:
        return None
    options = np.repeat(np.arange(len(game.span) - 1), np.diff(game.span))
    players = np.searchsorted(game.first, options, side="right") - 1
    pairs, sample, pair_of = np.unique(
        game.uses[:, RESOURCE] * len(game.twin) + players, return_index=True, return_inverse=True
    )
    users = game.uses[sample]
    bounds = np.searchsorted(users[:, RESOURCE], np.arange(len(game.social) + 1))
    if (users[pair_of] != game.uses).any() or (2.0 ** np.diff(bounds)).sum() > min(profiles, TABULATED_STATES):
        return None
    # A user's priced gain on a resource: her total price times what she pays there, less the price of
    # her strategies that use it times what she would pay.
    option_prices = np.concatenate([prices[s : s + k] for s, k in zip(layout.start, np.diff(game.first))])
    staying = np.add.reduceat(option_prices, game.first[:-1])[players[sample]]
    joining = np.bincount(pair_of, option_prices[options], len(pairs))
    starts = np.concatenate([[0], np.cumsum(2 ** np.diff(bounds))])
    values = np.empty(starts[-1])
    _tabulate(game, float(layout.pooled), users, bounds, staying, joining, starts, values)
    uses = game.uses.copy()
    uses[:, CODE] = 2 ** (pair_of - bounds[uses[:, RESOURCE]])
    return game._replace(uses=uses, social=starts[:-1].copy(), values=values, egalitarian=False)


@kernel
def _tabulate(
    game: Arrays,
    pooled: float,
    users: Array,
    bounds: Array,
    staying: Array,
    joining: Array,
    starts: Array,
    out: Array,
) -> None:
    for resource in range(len(game.social)):
        low, high = bounds[resource], bounds[resource + 1]
        for members in range(1 << (high - low)):
            state = 0
            for user in range(low, high):
                state += users[user, CODE] * (members >> (user - low) & 1)
            worth = pooled * game.values[game.social[resource] + state]
            for user in range(low, high):
                if users[user, CHARGES] >= 0:
                    inside = members >> (user - low) & 1
                    paid = game.values[users[user, CHARGES] + state + users[user, CODE] * (1 - inside)]
                    worth += (joining[user] - inside * staying[user]) * paid
            out[starts[resource] + members] = worth
