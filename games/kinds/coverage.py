"""Coverage games: players pick sets of markets, and divide each market's value in any shares."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Annotated, Literal, Self

import pydantic

from .. import limits
from ..errors import FieldError, Location, unknown
from ..markets import STRATEGIES, Market, MarketGame
from ..model import Count, NonEmpty, Record

# A bare number stands for a market of that value.
BY_VALUE = pydantic.BeforeValidator(lambda given: given if isinstance(given, dict | Record) else {"value": given})


class Entrant(Record):
    """`count` players, each choosing one set of markets."""

    strategies: Annotated[tuple[tuple[str, ...], ...], NonEmpty]
    count: Count = 1


class CoverageGame(MarketGame):
    """A player earns her shares of the markets that she enters. Welfare is the value of all that are entered."""

    kind: Literal["coverage"] = "coverage"
    markets: dict[str, Annotated[Market, BY_VALUE]]
    players: Annotated[tuple[Entrant, ...], NonEmpty]

    def check(self) -> None:
        players = sum(player.count for player in self.players)
        limits.within(players, limits.PLAYERS, "players")
        listed = sum(player.count * len(player.strategies) for player in self.players)
        limits.within(listed, STRATEGIES, "strategies of all players")
        for index, player in enumerate(self.players):
            for number, strategy in enumerate(player.strategies):
                check_names(strategy, self.markets, "market", ("players", index, "strategies", number))
        for name, market in self.markets.items():
            if market.weights and len(market.weights) != players:
                cause = f"one weight for each of {players} players is needed, not {len(market.weights)}"
                raise FieldError(("markets", name, "weights"), cause)
            seen = set()
            for index, split in enumerate(market.splits):
                place, among = ("markets", name, "splits", index), frozenset(split.among)
                if len(among) != len(split.among) or max(among) >= players:
                    raise FieldError((*place, "among"), f"name different players, from 0 to {players - 1}")
                if len(split.shares) != len(among):
                    raise FieldError((*place, "shares"), f"{len(among)} shares are needed, not {len(split.shares)}")
                if among in seen:
                    raise FieldError((*place, "among"), "these players already have a split")
                seen.add(among)

    @cached_property
    def market_list(self) -> list[Market]:
        return list(self.markets.values())

    @cached_property
    def entries(self) -> list[list[tuple[int, ...]]]:
        numbers = {name: number for number, name in enumerate(self.markets)}
        listed = [[tuple(numbers[name] for name in names) for names in each.strategies] for each in self.players]
        return [strategies for strategies, player in zip(listed, self.players) for _ in range(player.count)]

    def strategy_names(self, player: int) -> list[str]:
        names = list(self.markets)
        return [set_name([names[market] for market in markets]) for markets in self.entries[player]]

    def reductions(self) -> Iterator[Self]:
        for index, player in enumerate(self.players):
            for dropped in range(len(player.strategies) if len(player.strategies) > 1 else 0):
                kept = player.strategies[:dropped] + player.strategies[dropped + 1 :]
                fewer = Entrant(strategies=kept, count=player.count)
                yield self.changed(players=(*self.players[:index], fewer, *self.players[index + 1 :]))
        for name, market in self.markets.items():
            if market.weights or market.splits:
                yield self.changed(markets=self.markets | {name: market.value})

    def table(self) -> list[tuple[str, ...]]:
        markets = [(f"market {name}", market.described()) for name, market in self.markets.items()]
        players = [(f"player {each}", "  or  ".join(self.strategy_names(each))) for each in range(len(self.shape))]
        return [("coverage game", ""), *markets, *players]


def set_name(names: Sequence[str]) -> str:
    return "+".join(names) or "nothing"


def check_names(names: Collection[str], known: Collection[str], what: str, place: Location) -> None:
    """Raise `FieldError` unless the names are all known, and all different."""
    for name in names:
        if name not in known:
            raise FieldError(place, str(unknown(what, name, known)))
    if len(set(names)) != len(names):
        raise FieldError(place, f"a {what} is repeated")
