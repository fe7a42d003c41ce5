"""The best and worst equilibria of any notion, from its constraints alone.

Profiles are listed where they can be. Otherwise a play that is an equilibrium bounds the extreme from one side, and
multipliers on the deviations bound it from the other, by weak duality. Where the two differ, the value is an interval.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING

from ....core import limits
from ....core.errors import InputError, Undefined
from ....core.intervals import Interval
from ....core.numbers import Exact, Operand, divide, exact, rounded
from ....core.steps import spend
from ....games.finite.deviations import FIXED, SWAPS, Deviations
from ....games.finite.game import FiniteGame, Profile, grouped, orbits
from ....games.finite.play import Play, PlayAverages
from .outcomes import Move, Remembered, plain_gain

if TYPE_CHECKING:
    from ...case import Case
    from .notion import Notion

MOVE_STEPS = 8  # to try one move, in Python

Gains = Callable[[Profile], Sequence[Sequence[Exact]]]  # for each player, of moving to each of her strategies
DEVIATIONS = {"coarse": FIXED, "correlated": SWAPS}  # by a notion's `play`


def remembered(case: Case[FiniteGame]) -> Remembered:
    return Remembered(case.instance)


def named_play(case: Case[FiniteGame], name: str) -> PlayAverages | None:
    """The play in a quantity's certificate, or else the witness's own."""
    if "play" in (certificate := case.certificates.get(name, {})):
        return PlayAverages(case.instance, Play.from_document(certificate["play"]))
    return case.averages if isinstance(case.averages, PlayAverages) else None


def between(game: FiniteGame, worst: bool, reached: Exact | None, bound: Exact | float = math.inf) -> Exact | Interval:
    """An extreme social value, from a loss that is `reached` and a `bound` on the loss (for the best, on minus it)."""
    toward = 1 if worst else -1
    if game.never_negative and game.maximises == worst:
        bound = min(bound, 0)
    low = -math.inf if reached is None else toward * reached
    # The estimate is the value that the play shows, since multipliers may be as loose as they like.
    return game.sign * toward * (low if low == bound else Interval(low, bound, rounded(low)))  # type: ignore[return-value]


def attained(case: Case[FiniteGame], notion: Notion, name: str, profile: Profile | None) -> Exact:
    if profile is None:
        raise Undefined(f"the game has no {notion.name} equilibrium")
    case.offers[name] = lambda: {"play": Play.of({profile: 1}).document()}
    return case.instance.sign * case.instance.social_loss(profile)


def require_few_moves(notion: Notion, shape: Sequence[int]) -> None:
    if notion.coalitions:
        limits.within(math.prod(1 + each for each in shape), limits.COALITION_MOVES, "moves of coalitions")


def is_equilibrium(case: Case[FiniteGame], notion: Notion, profile: Profile) -> bool:
    require_few_moves(notion, case.instance.shape)
    tried = 0
    for tried, gain in enumerate(notion.gains(case.shared(remembered), profile, case.instance.shape, case), start=1):
        if gain > 0:
            spend(MOVE_STEPS * tried)
            return False
    spend(MOVE_STEPS * tried)
    return True


def profiles_of(game: FiniteGame, alike: bool) -> Iterable[Profile]:
    """All of them, or for a notion that treats players `alike`, one of each set that the game's symmetries join."""
    everyone = [[player] for player in range(len(game.shape))]
    return (each for each, _ in game.representatives()) if alike else orbits(game.shape, everyone)


def _by_social_loss(case: Case[FiniteGame], alike: bool) -> list[Profile]:
    return sorted(profiles_of(case.instance, alike), key=case.instance.social_loss)


def _at_a_profile(case: Case[FiniteGame], notion: Notion, name: str, worst: bool) -> Exact | Interval:
    game = case.instance
    profiles = case.shared(_by_social_loss, notion.treats_alike(game.maximises, case))[:: -1 if worst else 1]
    return attained(case, notion, name, next((each for each in profiles if is_equilibrium(case, notion, each)), None))


def subgame_outcomes(losses: Remembered, gain: Callable[[Move], Operand]) -> dict[Profile, list[Profile]]:
    """By history, those of the subgame's equilibria. Each needs, after every other move, one that is no better."""
    game = losses.game
    limits.within(game.profile_count, limits.LISTED_PROFILES, "profiles to list")
    spend(3 * MOVE_STEPS * game.profile_count)

    def deters(player: int, end: Profile, others: list[Profile]) -> bool:
        moves = (Move.between(losses, (player,), end, other) for other in ([end] if end in others else others))
        return any(gain(move) <= 0 for move in moves)

    ends = {profile: [profile] for profile in product(*map(range, game.shape))}
    for player, strategies in reversed(list(enumerate(game.shape))):
        for history in product(*map(range, game.shape[:player])):
            after = [ends[*history, strategy] for strategy in range(strategies)]
            ends[history] = [end for mine in after for end in mine if all(deters(player, end, each) for each in after)]
    return ends


def _in_turn(case: Case[FiniteGame], notion: Notion, name: str, worst: bool) -> Exact:
    ends = subgame_outcomes(case.shared(remembered), notion.gain_given(case))[()]
    return attained(case, notion, name, (max if worst else min)(ends, key=case.instance.social_loss, default=None))


def gains_of(case: Case[FiniteGame], notion: Notion) -> Gains:
    game = case.instance
    if notion.gain is plain_gain:
        return plain_gains(game)
    if game.egalitarian and not notion.treats_alike(game.maximises, case):
        raise Undefined("a game that is judged by its worst-off player needs a notion that treats all players alike")

    def gains(profile: Profile) -> list[list[Exact]]:
        each = notion.gains(case.shared(remembered), profile, game.shape, case)
        return [[exact(next(each)) for _ in range(strategies)] for strategies in game.shape]

    return gains


def plain_gains(game: FiniteGame) -> Gains:
    return lambda profile: [[row[own] - loss for loss in row] for own, row in zip(profile, game.deviations(profile))]


def rows_at(gains: Gains, profile: Profile, deviations: Deviations) -> Iterator[tuple[int, int, Exact]]:
    """Each constraint that the profile enters: its player, its place among hers, and the gain."""
    for player, (played, mine) in enumerate(zip(profile, gains(profile))):
        yield from ((player, place, gain) for place, gain in enumerate(mine, deviations.first_row(played, len(mine))))


def objective(game: FiniteGame, profile: Profile, worst: bool) -> Exact:
    """What the extreme play makes as large as it can, on average. `per_player` turns that into a social loss."""
    if not game.egalitarian:
        return game.social_loss(profile) * (1 if worst else -1)
    # The game is symmetric, so a bound for player 0 holds for all; and the worst off fares no better than the mean.
    return game.losses(profile)[0] if worst else -sum(game.losses(profile))


def dual_bound(
    game: FiniteGame,
    multipliers: Iterable[Iterable[object]],
    worst: bool,
    deviations: Deviations,
    gains: Gains | None = None,
    alike: bool = True,
) -> Exact:
    """No equilibrium has a greater social loss than this; for the best, than minus this."""
    prices, gains = [tuple(map(exact, mine)) for mine in multipliers], gains or plain_gains(game)
    if [len(mine) for mine in prices] != list(map(deviations.count, game.shape)) or min(map(min, prices)) < 0:
        raise InputError("a certificate needs one nonnegative multiplier for each deviation")

    def reduced_cost(profile: Profile) -> Exact:
        priced = (prices[who][at] * gain for who, at, gain in rows_at(gains, profile, deviations) if gain)
        return objective(game, profile, worst) - sum(priced)

    roles = game.roles() if alike else range(len(game.shape))
    labels = [(role, prices[player], game.egalitarian and player == 0) for player, role in enumerate(roles)]
    return per_player(game, max(map(reduced_cost, orbits(game.shape, grouped(labels)))), worst)


def per_player(game: FiniteGame, value: Exact, worst: bool) -> Exact:
    return divide(value, len(game.shape)) if game.egalitarian and not worst else value


def mean_gains(game: FiniteGame, gains: Gains, play: Play, deviations: Deviations) -> list[Exact]:
    totals: dict[tuple[int, int], Exact] = {}
    for profile, rounds in play.unrolled():
        for player, place, gain in rows_at(gains, profile, deviations):
            totals[player, place] = totals.get((player, place), 0) + rounds * gain
    return list(totals.values())


def reached_on_average(case: Case[FiniteGame], notion: Notion, name: str) -> Exact | None:
    """The social loss of the play that is named for a quantity, if that is an equilibrium."""
    gains, shown, deviations = gains_of(case, notion), named_play(case, name), DEVIATIONS[notion.play]
    return shown.social_loss() if shown and max(mean_gains(case.instance, gains, shown.play, deviations)) <= 0 else None


def _on_average(case: Case[FiniteGame], notion: Notion, name: str, worst: bool) -> Exact | Interval:
    game, reached = case.instance, reached_on_average(case, notion, name)
    if (multipliers := case.certificates.get(name, {}).get("multipliers")) is None:
        return between(game, worst, reached)
    gains, alike = gains_of(case, notion), notion.treats_alike(game.maximises, case)
    return between(game, worst, reached, dual_bound(game, multipliers, worst, DEVIATIONS[notion.play], gains, alike))


EXTREMES = {"pure": _at_a_profile, "in turn": _in_turn, "coarse": _on_average, "correlated": _on_average}
