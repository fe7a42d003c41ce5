"""The best and worst correlated and coarse correlated equilibria.

The program maximises an objective over weights on profiles, with no expected gain from any deviation. The
objective is lifted until it is positive, so the weights' total may be capped at 1 and not fixed: zero is then
feasible, and the optimum uses the whole total.
"""

import contextlib
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..games.errors import RoundingTrouble
from ..games.finite import Classes, count_orbits, grouped
from ..games.numbers import Exact, divide, rounded, whole
from ..games.play import Play
from .certified import Optimum, as_integers, maximise_exactly
from .compiling import Array
from .incentives import Incentives
from .linear import NoOptimum, Program
from .pricing import Pricing
from .pure import equilibrium_orbits, pure_equilibria
from .tables import EXACT_FLOATS, Tables, all_orbits

LISTED = 600  # up to this many orbits, one program holds them all
SPARE = 100  # columns kept beside the basis
STARTS = 48  # of the local search in each round of pricing


@dataclass(frozen=True)
class Equilibrium:
    """An extreme equilibrium, and the proof that it is extreme.

    `multipliers[i]` prices player i's deviations: to each b, or for a correlated equilibrium from each a to
    each b. At no profile does the objective, less the priced gains, pass this equilibrium's value.
    """

    social_loss: Exact | float
    profiles: Array = field(repr=False)
    weights: list[Exact] | Array = field(repr=False)
    classes: Classes = field(repr=False)
    multipliers: list[list[Exact]] | None = None

    @cached_property
    def play(self) -> Play:
        used = [(profile, weight) for profile, weight in zip(self.profiles.tolist(), self.weights) if weight > 0]
        return Play.of(used).shared_out(self.classes)


def extreme_equilibrium(
    tables: Tables, *, worst: bool = True, coarse: bool = True, exactly: bool = True, byzantine: Collection[int] = ()
) -> Equilibrium:
    """The equilibrium of greatest or least social loss. Unless `exactly`, a small game is solved in floats.

    `byzantine` players may have any regret. In an egalitarian game, player 0 must not be one of them.
    """
    game = tables.game
    game.require_walkable()
    if not coarse and not byzantine and game.orbit_count > LISTED and (found := _already_correlated(tables, worst)):
        return found
    if game.egalitarian and worst:
        # By symmetry the worst-off player may as well be player 0.
        classes = grouped((player == 0, player in byzantine) for player in range(len(game.shape)))
        incentives, factor = Incentives(tables, classes, not coarse, own=1, byzantine=byzantine), 1
    else:
        # At an egalitarian game's best, all players fare alike.
        sign = 1 if worst else -1
        classes = (
            grouped((role, player in byzantine) for player, role in enumerate(game.roles()))
            if byzantine
            else game.classes
        )
        incentives = Incentives(tables, classes, not coarse, pooled=sign, byzantine=byzantine)
        factor = divide(sign, len(game.shape) if game.egalitarian else 1)
    if count_orbits(game.shape, incentives.classes) > LISTED:
        profiles, optimum = _generated(incentives)
    else:
        profiles = all_orbits(game.shape, incentives.classes)
        if not exactly:
            with contextlib.suppress(NoOptimum, RoundingTrouble):
                columns = incentives.columns(profiles, exactly=False)
                weights = Program(*_program(columns, _lift(columns[0]))).solve()
                value = float(columns[0] @ weights) * factor * rounded(tables.unit)
                return Equilibrium(value, profiles, weights, incentives.classes)
        optimum = _certified(incentives, profiles)
    return Equilibrium(
        divide(optimum.value * factor, tables.scale),
        profiles[list(optimum.solution)],
        list(optimum.solution.values()),
        incentives.classes,
        incentives.by_player(optimum.prices),
    )


def _already_correlated(tables: Tables, worst: bool) -> Equilibrium | None:
    """The extreme coarse equilibrium if a correlated one matches it, which spares a far larger program."""
    coarse, game = extreme_equilibrium(tables, worst=worst), tables.game
    multipliers = [mine * len(mine) for mine in coarse.multipliers or ()]  # the same whatever was played
    pure = pure_equilibria(tables)
    if (outcome := pure.worst if worst else pure.best) and outcome.social_loss == coarse.social_loss:
        profile = list(outcome.profile)
        if game.egalitarian:  # the worst-off player must be player 0, whom sharing out leaves alone
            profile.insert(0, profile.pop(list(game.losses(outcome.profile)).index(outcome.social_loss)))
        return Equilibrium(coarse.social_loss, np.array([profile]), [1], coarse.classes, multipliers)
    gains: dict[tuple[int, int, int], Exact] = defaultdict(int)
    for profile, weight in zip(coarse.profiles.tolist(), coarse.weights):
        deviations = game.deviations(tuple(profile))
        for number, group in enumerate(coarse.classes):
            for player in group:
                for instead, loss in enumerate(deviations[player]):
                    gains[number, profile[player], instead] += weight * (deviations[player][profile[player]] - loss)
    return replace(coarse, multipliers=multipliers) if max(gains.values()) <= 0 else None


def _lift(objective: Array) -> float:
    low, high = objective.min(), objective.max()
    return (high - low or abs(low) or 1) - low


def _program(columns: Array, lift: float) -> tuple[Array, Array, Array]:
    rows, caps = columns.copy(), np.zeros(len(columns), columns.dtype)
    rows[0], caps[0] = 1, 1
    return columns[0] + lift, rows, caps


def _certified(
    incentives: Incentives, profiles: Array, lift: int = 0, start: tuple[list[int], list[int]] | None = None
) -> Optimum:
    """The exact optimum over `profiles`, with the lift taken out of its value again."""
    columns = incentives.columns(profiles, exactly=True)
    lift = lift or int(_lift(columns[0]))
    optimum = maximise_exactly(*_program(columns, lift), start)
    return Optimum(optimum.value - lift, optimum.solution, optimum.prices)


def _generated(incentives: Incentives) -> tuple[Array, Optimum]:
    """Column generation: floats and local search come close, then an exact walk confirms or corrects them."""
    tables, pricing, random = incentives.tables, Pricing(incentives), np.random.default_rng(0)
    shape = tables.game.shape
    lift = 1 + tables.size * (len(tables.parts) + 1)  # more than any objective can lose
    whole_lift = int(lift * tables.unit * tables.scale)
    profiles = random.integers(shape, size=(4 * STARTS, len(shape)))
    if incentives.layout.swaps:
        # Random profiles seldom mix into a correlated equilibrium, and until some do the prices say little.
        profiles = np.concatenate([next(equilibrium_orbits(tables), profiles[:0])[: 4 * STARTS], profiles])
    columns = incentives.columns(profiles, exactly=False)
    # A row that these first columns barely touch may matter later, so a player's rows share one scale.
    sizes = np.ones(len(columns))
    for rows in incentives.by_player(list(range(len(columns)))):
        sizes[rows] = abs(columns[rows]).max() or tables.size or 1
    program = Program(*_program(columns, lift), sizes)
    known = set(map(bytes, profiles))

    def admit(found: Array) -> bool:
        nonlocal profiles
        fresh = np.array(list({key: each for each in found if (key := bytes(each)) not in known}.values()))
        if len(fresh):
            known.update(map(bytes, fresh))
            profiles = np.concatenate([profiles, fresh])
            program.add(*_program(incentives.columns(fresh, exactly=False), lift)[:2])
        return bool(len(fresh))

    def searched(prices: Array, support: Array, count: int) -> bool:
        starts = np.concatenate([support[-STARTS:], random.integers(shape, size=(count, len(shape)))])
        # Where many players are identical, a few searches already cost as much as a whole walk.
        affordable = len(starts) if pricing.is_quick else 1 + tables.game.orbit_count // sum(shape)
        found, worths = pricing.improved(prices, starts[-affordable:])
        return admit(found[worths > prices[0] - lift + 1e-9 * lift])

    record = -np.inf
    essential = profiles[:0]  # columns that floats undervalue, and the exact program must therefore keep
    while True:
        try:
            support = profiles[program.solve() > 0]
        except (NoOptimum, RoundingTrouble):
            chosen, start = profiles, None
        else:
            prices = program.prices()
            if len(profiles) > len(support) + 4 * SPARE and prices[0] > record:
                # A pivot costs in proportion to the columns held. Dropping only after progress cannot cycle.
                profiles, record = profiles[program.keep_best(SPARE)], prices[0] * (1 + 1e-9)
                known = set(map(bytes, profiles))
                continue
            # Unless it can be pruned, a walk costs more than a much wider local search.
            if any(
                searched(prices, support, count)
                for count in ([4 * STARTS] if pricing.is_quick else [STARTS, 16 * STARTS])
            ):
                continue
            basic, tight = program.basis()
            chosen, start = np.concatenate([profiles[basic], essential]), (list(range(len(basic))), tight)
        optimum = _certified(incentives, chosen, whole_lift, start)
        if not len(missed := _underpriced(incentives, pricing, optimum)):
            return chosen, optimum
        if not admit(missed):
            essential = np.concatenate([essential, missed])


def _underpriced(incentives: Incentives, pricing: Pricing, optimum: Optimum) -> Array:
    """Some of the profiles that are worth more than `optimum`, exactly. If there are none, it is optimal."""
    tables = incentives.tables
    (bar, *prices), denominator = whole([optimum.value, 0, *optimum.prices[1:]])
    reach = tables.terms * tables.size * (denominator + sum(prices))
    if tables.is_exact and reach < EXACT_FLOATS:
        candidates = pricing.all_above(np.array(prices, float), bar + 0.5, weight=denominator)
    elif reach < denominator * 10**250:
        # A worth is a sum of at most terms * rows products, each rounded a few times.
        error = reach / denominator * (tables.terms + len(prices)) * 2.0**-50
        floating = float(optimum.value / (tables.unit * tables.scale))
        candidates = pricing.all_above(np.array([price / denominator for price in prices]), floating - error)
    else:
        candidates = pricing.all_above(np.zeros(len(prices)), -np.inf)
    factors = np.array([denominator, *[-price for price in prices[1:]]], object)
    priced = factors.nonzero()[0]
    for batch in candidates:
        surplus = factors[priced] @ as_integers(incentives.columns(batch, exactly=True)[priced]) - bar
        if surplus.max() > 0:
            order = np.argsort(-surplus)[: 4 * STARTS]
            return batch[order[surplus[order] > 0]]
    return np.empty((0, len(tables.game.shape)), np.int64)
