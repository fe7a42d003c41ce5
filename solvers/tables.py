"""A game's ledger as arrays, and the compiled steps that evaluate a profile on them.

Values are scaled to whole numbers. While those are small, floating-point sums of them are exact. Longer ones are
added digit by digit, in a large base.
"""

from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from itertools import accumulate, chain
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ..games.finite import Classes, FiniteGame, count_orbits, orbits
from ..games.latency import IRRATIONAL_DIGITS
from ..games.numbers import whole
from .compiling import Array, kernel, step

Solution = TypeVar("Solution")
EXACT_FLOATS = 2**52
KEPT_ORBITS = 2000  # a longer list is not worth its memory
RESOURCE, CODE, CHARGES = range(3)


class Arrays(NamedTuple):
    """Strategy s of player i is option `first[i] + s`, whose uses are `uses[span[option]:span[option + 1]]`."""

    first: Array
    twin: Array  # the previous player of the same class, or -1
    span: Array
    uses: Array  # columns RESOURCE, CODE, CHARGES
    social: Array
    values: Array
    bottleneck: bool
    egalitarian: bool


class Tables:
    """A finite game, ready for the solvers.

    `arrays.values * unit` are the true values, exactly so if `is_exact`. `whole.values / scale` always are.
    """

    def __init__(self, game: FiniteGame) -> None:
        self.game, ledger = game, game.ledger()
        self.parts = ledger.parts
        self._solutions: dict[Hashable, Any] = {}
        self._values, self.scale = ledger.values, ledger.denominator
        if Fraction in set(map(type, self._values)):
            self._values, denominator = whole(self._values)
            self.scale *= denominator
        options = list(chain.from_iterable(ledger.uses))
        size = max(map(abs, self._values), default=0)
        # No sum that the solvers form has more terms than this.
        self.terms = 4 * (len(ledger.social) + 1) * (len(game.shape) + 1)
        self.is_exact = size * self.terms < EXACT_FLOATS
        self.size = int(size) if self.is_exact else 1
        self.unit = (1 if self.is_exact else size) / Fraction(self.scale)
        # Differences this small come from cutting irrational values short, and count as ties.
        self.tie = 0 if game.is_rational else self.terms * self.scale // 10**IRRATIONAL_DIGITS
        self.arrays = Arrays(
            np.array([0, *accumulate(game.shape)]),
            twins(game.classes),
            np.array([0, *accumulate(map(len, options))]),
            np.fromiter(chain.from_iterable(chain.from_iterable(options)), np.int64).reshape(-1, 3),
            np.array(ledger.social, np.int64),
            np.array(self._values if self.is_exact else [value / size for value in self._values], float),
            ledger.bottleneck,
            game.egalitarian,
        )

    @cached_property
    def whole(self) -> Arrays:
        return self.arrays._replace(values=np.array(self._values, object))

    @property
    def rounding(self) -> float:
        """A bound on the error of any loss, gain or social loss computed from `arrays`."""
        return 0.0 if self.is_exact else self.terms**2 * 2.0**-52

    @property
    def lookups_per_profile(self) -> int:
        """About how many it takes to find every player's exact loss at one profile."""
        lookups = len(self.arrays.social) + len(self.arrays.uses) * len(self.game.shape) // sum(self.game.shape)
        return lookups if self.is_exact else lookups * len(self._digits[1])

    def new_state(self) -> Array:
        return np.zeros(len(self.arrays.social), np.int64)

    def fill(self, function: Any, shape: tuple[int, ...], *arguments: Any, exactly: bool) -> Array:
        """Run a kernel `function(arrays, state, *arguments, out)` that is linear in the values.

        If `exactly`, `out` is in units of 1/scale.
        """

        def run(game: Arrays) -> Array:
            function(game, self.new_state(), *arguments, out := np.zeros(shape))
            return out

        if self.is_exact or not exactly:
            return run(self.arrays)
        base, digits, places = self._digits
        sums = (as_integers(run(self.arrays._replace(values=each[places]))) for each in digits)
        return reduce(lambda high, low: high * base + low, sums)

    @cached_property
    def _digits(self) -> tuple[int, list[Array], Array]:
        """A base whose digits floats can add, the distinct values' digits from the highest, and each value's place."""
        bits, distinct, digits = (EXACT_FLOATS // self.terms).bit_length() - 1, {}, []
        places = np.array([distinct.setdefault(value, len(distinct)) for value in self._values])
        sizes: Any = np.array(list(map(abs, distinct)), object)
        signs = np.array([1 if value > 0 else -1 for value in distinct])
        while sizes.any():
            digits.append(signs * (sizes & (1 << bits) - 1).astype(float))
            sizes = sizes >> bits
        return 1 << bits, digits[::-1], places

    def social_losses(self, profiles: Array, exactly: bool) -> Array:
        game = self.arrays
        width = len(game.twin) if game.egalitarian else len(game.social) if game.bottleneck else 1
        return self.fill(_social_terms, (len(profiles), width), profiles, exactly=exactly).max(axis=1)

    def remembered(self, solve: Callable[..., Solution], *arguments: Hashable) -> Solution:
        """`solve(self, *arguments)`, kept for other solvers to build on."""
        if (key := (solve, *arguments)) not in self._solutions:
            self._solutions[key] = solve(self, *arguments)
        return self._solutions[key]


def as_integers(values: Array) -> Array:
    """Python integers, which cannot overflow, from an array of whole numbers of any type."""
    return values if values.dtype == object else values.astype(np.int64).astype(object)


def twins(classes: Classes) -> Array:
    previous = {player: before for group in classes for before, player in zip([-1, *group], group)}
    return np.array([previous[player] for player in range(len(previous))])


def all_orbits(shape: tuple[int, ...], classes: Classes) -> Array:
    listing = _all_orbits if count_orbits(shape, classes) <= KEPT_ORBITS else _all_orbits.__wrapped__
    return listing(shape, tuple(map(tuple, classes)))


@lru_cache(maxsize=256)
def _all_orbits(shape: tuple[int, ...], classes: Any) -> Array:
    return np.array(list(orbits(shape, classes)), np.int64)


# An unsigned index spares the compiled code a test for negative ones, which is a third of its work.
unsigned: Any = np.uint64


@step
def shift(game: Arrays, state: Array, option: int, sign: int) -> None:
    """Put an option's codes on its resources, or with sign -1 take them off."""
    for use in range(unsigned(game.span[option]), unsigned(game.span[option + 1])):
        state[unsigned(game.uses[use, RESOURCE])] += sign * game.uses[use, CODE]


@step
def settle(game: Arrays, state: Array, profile: Array) -> None:
    """Make `state` that of the first `len(profile)` players playing `profile`."""
    for resource in range(len(state)):
        state[resource] = 0
    for player in range(len(profile)):
        shift(game, state, game.first[player] + profile[player], 1)


@step
def charge(game: Arrays, state: Array, use: int) -> Any:
    table = game.uses[use, CHARGES]
    return (
        game.values[unsigned(table + state[unsigned(game.uses[use, RESOURCE])] + game.uses[use, CODE])]
        if table >= 0
        else 0
    )


@step
def loss_on_joining(game: Arrays, state: Array, option: int) -> Any:
    """What a player who is not counted in `state` loses by taking `option`."""
    total = 0
    for use in range(unsigned(game.span[option]), unsigned(game.span[option + 1])):
        total += charge(game, state, use)
    return total


@step
def current_loss(game: Arrays, state: Array, option: int) -> Any:
    """What a player loses who is counted in `state` as taking `option`."""
    total = 0
    for use in range(unsigned(game.span[option]), unsigned(game.span[option + 1])):
        if game.uses[use, CHARGES] >= 0:
            total += game.values[unsigned(game.uses[use, CHARGES] + state[unsigned(game.uses[use, RESOURCE])])]
    return total


@step
def pooled_loss(game: Arrays, state: Array) -> Any:
    """The resources' social terms, combined. In an egalitarian game this is the players' total loss."""
    total = 0
    for resource in range(len(state)):
        term = game.values[game.social[resource] + state[resource]]
        total = max(total, term) if game.bottleneck and resource else total + term
    return total


@step
def social_loss(game: Arrays, state: Array, profile: Array) -> Any:
    if not game.egalitarian:
        return pooled_loss(game, state)
    worst = current_loss(game, state, profile[0])
    for player in range(1, len(profile)):
        worst = max(worst, current_loss(game, state, game.first[player] + profile[player]))
    return worst


@step
def advance(game: Arrays, state: Array, profile: Array, players: int) -> bool:
    """Move the first `players` players on to their next orbit. False if that was the last."""
    mover = players - 1
    while mover >= 0 and game.first[mover] + profile[mover] + 1 == game.first[mover + 1]:
        mover -= 1
    if mover < 0:
        return False
    for player in range(mover, players):
        shift(game, state, game.first[player] + profile[player], -1)
        profile[player] = profile[player] + 1 if player == mover else lowest_strategy(game, profile, player)
        shift(game, state, game.first[player] + profile[player], 1)
    return True


@step
def lowest_strategy(game: Arrays, profile: Array, player: int) -> Any:
    return profile[game.twin[player]] if game.twin[player] >= 0 else 0


@kernel
def _social_terms(game: Arrays, state: Array, profiles: Array, out: Array) -> None:
    """The numbers of which a profile's social loss is the largest."""
    for row in range(len(profiles)):
        settle(game, state, profiles[row])
        for place in range(out.shape[1]):
            if game.egalitarian:
                out[row, place] = current_loss(game, state, game.first[place] + profiles[row, place])
            elif game.bottleneck:
                out[row, place] = game.values[game.social[place] + state[place]]
            else:
                out[row, place] = pooled_loss(game, state)
