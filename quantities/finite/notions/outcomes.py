"""What an incentive constraint may look at: the outcomes before and after one deviation."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from ....core.errors import InputError
from ....core.forms import NotLinear
from ....core.numbers import Exact, Operand
from ....games.finite.game import FiniteGame, Profile

Actions = tuple[int | None, ...]  # a profile in which a player who is absent has None


class Losses(Protocol):
    """A game as its constraints see it. For a whole class of games, a loss is a linear form."""

    maximises: bool

    def loss(self, actions: Actions, player: int) -> Operand: ...
    def social_loss(self, actions: Actions) -> Operand: ...


@dataclass(slots=True, eq=False)  # a frozen one takes three times as long to make, and searches make millions
class Outcome:
    """A loss is a cost, or a payoff with its sign turned."""

    _game: Losses
    _actions: Actions

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Outcome) and self._known() == other._known()

    def __hash__(self) -> int:
        return hash(self._known())

    def _known(self) -> Actions:
        """In a whole class of games, two actions may or may not be the same strategy."""
        if not isinstance(self._game, Remembered):
            raise NotLinear
        return self._actions

    def loss(self, player: int) -> Operand:
        if self._actions[player] is None:
            raise InputError(f"player {player} is absent from this outcome, and so has no loss")
        return self._game.loss(self._actions, player)

    def social_loss(self) -> Operand:
        return self._game.social_loss(self._actions)

    def among(self, players: Iterable[int]) -> Outcome:
        """The outcome if only these players had come."""
        present = set(players)
        return Outcome(self._game, tuple(each if at in present else None for at, each in enumerate(self._actions)))


@dataclass(slots=True, unsafe_hash=True)
class Move:
    """The `movers` change their strategies, or keep them, and so turn the outcome `before` into `after`."""

    movers: tuple[int, ...]
    before: Outcome
    after: Outcome

    @staticmethod
    def between(game: Losses, movers: tuple[int, ...], before: Actions, after: Actions) -> Move:
        return Move(movers, Outcome(game, before), Outcome(game, after))

    @property
    def player(self) -> int:
        """The one who moves."""
        if len(self.movers) != 1:
            raise InputError("a coalition has several movers, so use move.movers")
        return self.movers[0]

    @property
    def everyone(self) -> range:
        return range(len(self.before._actions))

    @property
    def maximises(self) -> bool:
        """Whether the game has payoffs, and not costs."""
        return self.before._game.maximises

    def gain(self, player: int | None = None) -> Operand:
        """How much less a player loses after the move: by default, the one who moves."""
        who = self.player if player is None else player
        return self.before.loss(who) - self.after.loss(who)


def plain_gain(move: Move) -> Operand:
    """Nobody gains by moving alone."""
    return move.gain()


class Remembered:
    """A game's own losses, each found once."""

    def __init__(self, game: FiniteGame) -> None:
        self.game, self.maximises = game, game.maximises
        self._losses: dict[Actions, dict[int, Exact]] = {}
        self._games: dict[tuple[int, ...], FiniteGame] = {tuple(range(len(game.shape))): game}

    def _present(self, actions: Actions) -> tuple[tuple[int, ...], FiniteGame, Profile]:
        players = tuple(player for player, action in enumerate(actions) if action is not None)
        if players not in self._games:
            self._games[players] = self.game.among(players)
        return players, self._games[players], tuple(action for action in actions if action is not None)

    def loss(self, actions: Actions, player: int) -> Operand:
        if actions not in self._losses:
            players, game, profile = self._present(actions)
            self._losses[actions] = dict(zip(players, game.losses(profile)))
        return self._losses[actions][player]

    def social_loss(self, actions: Actions) -> Operand:
        if all(action is None for action in actions):
            return 0
        _, game, profile = self._present(actions)
        return game.social_loss(profile)
