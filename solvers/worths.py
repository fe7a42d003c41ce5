"""The worth of profiles in any game, at any prices.

Each option brings a few terms: a coefficient times a table's entry at one resource's state. So one pass over
the other players' terms gives the worth of every option of a player who moves.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .compiling import Array, kernel, step
from .incentives import Layout, first_row
from .tables import CHARGES, CODE, RESOURCE, Arrays, advance, lowest_strategy, pooled_loss, settle, shift, unsigned
from .walks import BUFFER, keep, walk


class Ways(NamedTuple):
    """The distinct uses. Those of player i on resource r are `uses[on[i, r]:on[i, r + 1]]`."""

    uses: Array
    on: Array
    of_use: Array  # the way that each of the game's uses is


class Terms(NamedTuple):
    """An option's terms run from `span[option]`, and each adds `factor * values[table + state[resource]]`.

    After the last option's come those of the social loss, unless it is a maximum: that counts `peak` times.
    """

    span: Array
    resource: Array
    table: Array
    factor: Array
    peak: float


class Worths:
    def __init__(self, game: Arrays) -> None:
        self._game, players, resources = game, len(game.twin), len(game.social)
        player_of = np.repeat(np.arange(players), np.diff(game.span[game.first]))
        distinct, of_use = np.unique(np.column_stack([player_of, game.uses]), axis=0, return_inverse=True)
        places = np.arange(players)[:, None] * resources + np.arange(resources + 1)
        on = np.searchsorted(distinct[:, 0] * resources + distinct[:, 1 + RESOURCE], places)
        self._ways = Ways(distinct[:, 1:].copy(), on, of_use.ravel())
        self._most_terms = int(np.diff(game.first) @ (on[:, -1] - on[:, 0])) + resources

    def priced(self, layout: Layout, prices: Array) -> Terms:
        terms = Terms(
            np.zeros(len(self._game.span) + 1, np.int64),
            *[np.empty(self._most_terms, kind) for kind in (np.int64, np.int64, float)],
            float(layout.pooled * self._game.bottleneck),
        )
        _list_terms(self._game, self._ways, layout, prices, terms)
        return terms

    def ascended(self, terms: Terms, starts: Array) -> tuple[Array, Array]:
        """Local maxima of worth, one reached from each start, and their worths."""
        profiles, worths = starts.copy(), np.empty(len(starts))
        _ascend(self._game, self._ways, terms, profiles, worths)
        return profiles, worths

    def above(self, terms: Terms, bar: float) -> Iterator[Array]:
        return walk(_above, self._game, self._ways, terms, bar)


@kernel
def _list_terms(game: Arrays, ways: Ways, layout: Layout, prices: Array, terms: Terms) -> None:
    factors, own, count = np.zeros(len(ways.uses)), np.zeros(len(game.social), np.int64), 0
    for player in range(len(game.twin)):
        first, last = game.first[player], game.first[player + 1]
        for option in range(first, last):
            row, staying = first_row(game, layout, player, option - first), 1.0 * layout.own * (player == 0)
            for instead in range(first, last):
                price = prices[row + instead - first]
                if price != 0 and instead != option:
                    staying -= price
                    for use in range(game.span[instead], game.span[instead + 1]):
                        factors[ways.of_use[use]] += price
            for use in range(game.span[option], game.span[option + 1]):
                factors[ways.of_use[use]] += staying
            shift(game, own, option, 1)
            for way in range(ways.on[player, 0], ways.on[player, -1]):
                resource, code, charges = ways.uses[way, RESOURCE], ways.uses[way, CODE], ways.uses[way, CHARGES]
                if factors[way] != 0 and charges >= 0:
                    terms.resource[count], terms.table[count] = resource, charges + code - own[resource]
                    terms.factor[count], count = factors[way], count + 1
                factors[way] = 0
            shift(game, own, option, -1)
            terms.span[option + 1] = count
    for resource in range(0 if game.bottleneck or layout.pooled == 0 else len(game.social)):
        terms.resource[count], terms.table[count] = resource, game.social[resource]
        terms.factor[count], count = layout.pooled, count + 1
    terms.span[-1] = count


@step
def _options_worths(
    game: Arrays, state: Array, ways: Ways, terms: Terms, profile: Array, mover: int, changes: Array, out: Array
) -> None:
    """The worth of `profile` with each strategy of `mover`, who is not counted in `state`."""
    players, on, without, times = len(profile), ways.on[mover], 0.0, 0
    for way in range(on[0], on[-1]):
        changes[unsigned(way)] = 0
    for player in range(players + 1):
        if player == mover:
            continue
        times, after = times + 1, player + 1
        if after < players and after != mover and game.twin[after] == player and profile[after] == profile[player]:
            continue  # her twin's terms are the same
        option = game.first[player] + (profile[player] if player < players else 0)
        for term in range(unsigned(terms.span[option]), unsigned(terms.span[option + 1])):
            resource, factor = unsigned(terms.resource[term]), times * terms.factor[term]
            entry = terms.table[term] + state[resource]
            value = game.values[unsigned(entry)]
            without += factor * value
            for way in range(unsigned(on[resource]), unsigned(on[resource + unsigned(1)])):
                changes[way] += factor * (game.values[unsigned(entry + ways.uses[way, CODE])] - value)
        times = 0
    for option in range(game.first[mover], game.first[mover + 1]):
        worth = without
        for use in range(unsigned(game.span[option]), unsigned(game.span[option + 1])):
            worth += changes[unsigned(ways.of_use[use])]
        shift(game, state, option, 1)
        for term in range(unsigned(terms.span[option]), unsigned(terms.span[option + 1])):
            entry = terms.table[term] + state[unsigned(terms.resource[term])]
            worth += terms.factor[term] * game.values[unsigned(entry)]
        out[option - game.first[mover]] = worth + (terms.peak * pooled_loss(game, state) if terms.peak else 0)
        shift(game, state, option, -1)


@kernel
def _ascend(game: Arrays, ways: Ways, terms: Terms, profiles: Array, worths: Array) -> None:
    state, changes, tried = np.zeros(len(game.social), np.int64), np.empty(len(ways.uses)), np.empty(game.first[-1])
    players = profiles.shape[1]
    for index in range(len(profiles)):
        profile, player, settled = profiles[index], index % players, 0
        settle(game, state, profile)
        for _ in range(20 * players):  # rounding could make a cycle look like progress
            held = best = profile[player]
            shift(game, state, game.first[player] + held, -1)
            _options_worths(game, state, ways, terms, profile, player, changes, tried)
            for strategy in range(game.first[player + 1] - game.first[player]):
                if tried[strategy] > tried[best]:
                    best = strategy
            shift(game, state, game.first[player] + best, 1)
            profile[player], worths[index] = best, tried[best]
            settled = settled + 1 if best == held else 1
            player = (player + 1) % players
            if settled >= players:
                break


@kernel
def _above(
    game: Arrays, state: Array, profile: Array, found: Array, ways: Ways, terms: Terms, bar: float
) -> tuple[int, bool]:
    last, count = len(profile) - 1, 0
    changes, worths = np.empty(len(ways.uses)), np.empty(game.first[last + 1] - game.first[last])
    settle(game, state, profile[:last])
    while count < BUFFER:
        _options_worths(game, state, ways, terms, profile, last, changes, worths)
        for strategy in range(lowest_strategy(game, profile, last), len(worths)):
            if worths[strategy] > bar:
                profile[last] = strategy
                count = keep(found, count, profile)
        if not advance(game, state, profile, last):
            return count, False
    return count, True
