"""The hypotheses that make a game valid, and the terms of Vetta's inequality."""

import itertools
import math
from collections.abc import Callable, Iterator
from typing import Any

from ...games import limits
from ...games.arithmetic import least
from ...games.finite import Profile
from ...games.kinds.coverage import CoverageGame
from ...games.kinds.market_sharing import MarketSharingGame
from ...games.kinds.set_function import SetFunctionGame
from ...games.markets import MarketGame
from ...games.numbers import Exact
from ...games.set_games import SetGame, all_but_each, union
from ..case import Case
from ..definitions import Quantity, quantity
from .byzantine import BYZANTINE, honest_players

OPTIMA = 8  # Vetta's inequality holds of every optimum, and is tried on this many


def _markets(case: Case[MarketGame]) -> int:
    """The number of markets."""
    return len(case.instance.market_list)


coverage_markets = Quantity("markets", CoverageGame, _markets)
shared_markets = Quantity("markets", MarketSharingGame, _markets)


def _additions(game: SetFunctionGame) -> Iterator[tuple[int, int]]:
    """Each element, with each set that lacks it."""
    singletons = [1 << element for element in game.elements.values()]
    return ((added, given) for added in singletons for given in range(1 << len(singletons)) if not given & added)


@quantity(SetGame, shown=True)
def is_monotone(case: Case[Any]) -> int:
    """1 if adding an element to a set never lowers its welfare, and otherwise 0."""
    game = case.instance
    if isinstance(game, MarketGame):
        return int(all(market.value >= 0 for market, players in zip(game.market_list, game.contenders) if players))
    return int(all(game.gain(added, given) >= 0 for added, given in _additions(game)))


@quantity(SetGame, shown=True)
def is_submodular(case: Case[Any]) -> int:
    """1 if an element never adds more welfare to a set than to a subset of it, and otherwise 0."""
    game = case.instance
    if isinstance(game, MarketGame):
        # Entering a market adds its value, until a rival is there and it adds nothing.
        return int(all(market.value >= 0 for market, players in zip(game.market_list, game.contenders) if players[1:]))
    pairs = ((added, given, 1 << other) for added, given in _additions(game) for other in range(added.bit_length() - 1))
    return int(all(game.gain(added, given | other) <= game.gain(added, given) for added, given, other in pairs))


@quantity(SetGame)
def marginal_slack(case: Case[SetGame]) -> Exact:
    """The least, over players and profiles, of her payoff less what she adds to the others' welfare."""
    game = case.instance
    return min(
        -loss - marginal
        for profile, _ in game.representatives()
        for loss, marginal in zip(game.losses(profile), game.marginals(profile))
    )


@quantity(SetGame)
def welfare_slack(case: Case[SetGame]) -> Exact:
    """The least, over profiles, of the welfare less the sum of the payoffs."""
    game = case.instance
    return min(sum(game.losses(profile)) - game.social_loss(profile) for profile, _ in game.representatives())


@quantity(SetGame, shown=True)
def is_valid(case: Case[SetGame]) -> int:
    """1 if each player always earns at least what she adds, and together they earn at most the welfare."""
    game = case.instance
    if isinstance(game, MarketGame) and all(market.is_valid for market in game.market_list):
        return 1  # both conditions survive adding markets up, so the profiles need not be listed
    return int(case["marginal_slack"] >= 0 and case["welfare_slack"] >= 0)


@quantity(SetGame)
def overlaps(case: Case[SetGame]) -> int:
    """The number of pairs of one player's strategies that meet without being equal."""
    pairs = (pair for actions in case.instance.actions for pair in itertools.combinations(set(actions), 2))
    return sum(bool(first & second) for first, second in pairs)


@quantity(SetGame, reads=BYZANTINE)
def honest_opt(case: Case[SetGame]) -> Exact:
    """The best welfare that the honest players could reach on their own."""
    choices = [set(case.instance.actions[player]) for player in honest_players(case)]
    limits.within(math.prod(map(len, choices)), 10 * limits.LISTED_PROFILES, "profiles to list")
    unions = {0}
    for actions in choices:
        unions = {held | action for held in unions for action in actions}
    return max(map(case.instance.worth, unions))


def _vetta_terms(game: SetGame, profile: Profile, optimum: list[int]) -> tuple[Exact, Exact]:
    """The right sides of Vetta's lemma and of the theorem that follows from it, at one profile."""
    picked = game.picked(profile)
    welfare, grown = game.worth(union(picked)), union(optimum)
    lemma, theorem = welfare, 2 * welfare
    for own, best, others in zip(picked, optimum, all_but_each(picked)):
        if own == best:
            theorem -= game.gain(own, others)
        else:
            correction = game.gain(own, grown)
            lemma, theorem = lemma + game.gain(best, others) - correction, theorem - correction
        grown |= own
    return lemma, theorem


def _vetta_statistics(case: Case[SetGame], side: int) -> list[Callable[[Profile], Exact]]:
    game = case.instance
    limits.within(game.profile_count, limits.LISTED_PROFILES, "profiles to list")
    losses = {profile: game.social_loss(profile) for profile in itertools.product(*map(range, game.shape))}
    best = min(losses.values())
    optima = dict.fromkeys(tuple(game.picked(profile)) for profile, loss in losses.items() if loss == best)
    return [
        lambda profile, optimum=list(optimum): _vetta_terms(game, profile, optimum)[side]
        for optimum in itertools.islice(optima, OPTIMA)
    ]


@quantity(SetGame, of_play=True)
def vetta_bound(case: Case[SetGame]) -> Any:
    """The average of g(S) + sum of g'(o_i | S_-i) - g'(s_i | O, s_1..s_i-1), over players with s_i not o_i.

    It is the least such average over the first eight optima O.
    """
    return least(map(case.play.mean, case.shared(_vetta_statistics, 0)))


@quantity(SetGame, of_play=True)
def corrected_welfare(case: Case[SetGame]) -> Any:
    """The average of 2 g(S), less g'(s_i | S_-i) where s_i is o_i and g'(s_i | O, s_1..s_i-1) where it is not.

    It is the least such average over the first eight optima O.
    """
    return least(map(case.play.mean, case.shared(_vetta_statistics, 1)))


@quantity(SetGame, of_play=True)
def total_payoff(case: Case[SetGame]) -> Any:
    """The sum of the players' time-averaged payoffs, which in a valid game is at most the welfare."""
    return -sum(map(case.play.loss, range(case["players"])))
