"""Sizes, potentials and other quantities of congestion games."""

import itertools
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from ...games import limits
from ...games.errors import Undefined
from ...games.finite import FiniteGame, Profile, switched
from ...games.kinds.congestion import CongestionGame
from ...games.numbers import Exact, inner
from ...generators.congestion.tight import best_pair
from ..case import Case
from ..definitions import quantity

MOST_MOVES = 30_000

Potential = Callable[[Profile], Exact]


@quantity(CongestionGame)
def resources(case: Case[CongestionGame]) -> int:
    """The number of resources."""
    return len(case.instance.resources)


def _polynomials(game: CongestionGame) -> list[tuple[Exact, ...]]:
    for name, latency in game.resources.items():
        if latency.coefficients is None:
            raise Undefined(f"the latency of {name}, {latency}, is no polynomial with rational coefficients")
    return [latency.coefficients or () for latency in game.resources.values()] or [(0,)]


@quantity(CongestionGame, shown=True)
def degree(case: Case[CongestionGame]) -> int:
    """The highest degree of a latency."""
    return max(map(len, _polynomials(case.instance))) - 1


@quantity(CongestionGame)
def least_coefficient(case: Case[CongestionGame]) -> Exact:
    """The least coefficient in any latency."""
    return min(map(min, _polynomials(case.instance)))


@quantity(CongestionGame, of_play=True)
def weighted_regret(case: Case[CongestionGame]) -> Any:
    """The sum of weight times regret."""
    return inner(case.instance.weights, case.play.regrets)


@quantity(CongestionGame)
def degree_lambda(case: Case[CongestionGame]) -> Exact:
    """The first of the best smoothness pair for all games of this degree, by its closed form."""
    return best_pair(case["degree"])[0]


@quantity(CongestionGame)
def degree_mu(case: Case[CongestionGame]) -> Exact:
    """The second of the best smoothness pair for all games of this degree, by its closed form."""
    return best_pair(case["degree"])[1]


def _profiles(game: FiniteGame, moves_each: int) -> list[Profile]:
    limits.within(game.orbit_count * moves_each, MOST_MOVES, "moves to list")
    return [profile for profile, _ in game.representatives()]


def _rosenthal(case: Case[CongestionGame]) -> Potential:
    game = case.instance
    if set(game.weights) != {1}:
        raise Undefined("Rosenthal's potential is for players of weight 1")

    @cache
    def paid_in_turn(name: str) -> list[Exact]:
        return [0, *itertools.accumulate(map(game.resources[name], range(1, len(game.shape) + 1)))]

    return cache(lambda profile: sum(paid_in_turn(name)[int(load)] for name, load in game.loads(profile).items()))


def _errors(game: FiniteGame, potential: Potential) -> Iterator[Exact]:
    for profile in _profiles(game, sum(game.shape)):
        for player, losses in enumerate(game.deviations(profile)):
            for strategy, loss in enumerate(losses):
                change = potential(switched(profile, player, strategy)) - potential(profile)
                yield abs(change - loss + losses[profile[player]])


@quantity(CongestionGame)
def potential_error(case: Case[CongestionGame]) -> Exact:
    """The most by which a lone move's change in Rosenthal's potential differs from that in the mover's cost."""
    return max(_errors(case.instance, case.shared(_rosenthal)))


@quantity(CongestionGame)
def minimiser_gain(case: Case[CongestionGame]) -> Exact:
    """The most that a player can gain at a profile that minimises Rosenthal's potential."""
    game, potential = case.instance, case.shared(_rosenthal)
    profiles = _profiles(game, sum(game.shape))
    least = min(map(potential, profiles))
    minimisers = [profile for profile in profiles if potential(profile) == least]
    return max(losses[now] - min(losses) for each in minimisers for now, losses in zip(each, game.deviations(each)))


@quantity(FiniteGame)
def social_error(case: Case[FiniteGame]) -> Exact:
    """The most by which a lone move's change in the social value differs from that in the mover's own."""
    return max(_errors(case.instance, cache(case.instance.social_loss)))


@quantity(FiniteGame)
def cycle_gain(case: Case[FiniteGame]) -> Exact:
    """The most that two players gain in all by each moving and moving back. It is 0 if there is an exact potential."""
    game, losses, most = case.instance, cache(case.instance.losses), 0
    for start in _profiles(game, sum(game.shape) ** 2 // 2):
        for one, other in itertools.combinations(range(len(start)), 2):
            for mine, theirs in itertools.product(range(game.shape[one]), range(game.shape[other])):
                half = switched(start, one, mine)
                cycle = [start, half, switched(half, other, theirs), switched(start, other, theirs), start]
                moves = zip([one, other] * 2, itertools.pairwise(cycle))
                most = max(most, abs(sum(losses(a)[mover] - losses(b)[mover] for mover, (a, b) in moves)))
    return most
