"""Random games of entering markets."""

from ...games.kinds.coverage import CoverageGame
from ...games.kinds.market_sharing import MarketSharingGame
from ..families import family
from ..parameters import Array, Integer

PLAYERS = Integer(2, 3, least=1, most=10)
VALUE = Integer(1, 5, least=0, most=10**12)


@family(
    CoverageGame,
    [],
    players=PLAYERS,
    strategies=Integer(2, 3, least=1, most=8),
    markets=Integer(2, 5, least=1, most=200),
    enters=Array(Integer(0, 1), "players", "strategies", "markets"),
    weights=Array(Integer(0, 2, most=100), "markets", "players"),
    values=Array(VALUE, "markets", linear=True),
)
def coverage(enters: list[list[list[int]]], weights: list[list[int]], values: list[int]) -> CoverageGame:
    """Players pick sets of markets. Each market is divided among its entrants by weights of its own."""
    names = [f"m{number}" for number in range(len(values))]
    markets = [{"value": value, "weights": row if len(set(row)) > 1 else ()} for value, row in zip(values, weights)]
    players = [{"strategies": [_chosen(names, row) for row in rows]} for rows in enters]
    return CoverageGame(markets=dict(zip(names, markets)), players=players)


@family(
    MarketSharingGame,
    [],
    players=PLAYERS,
    markets=Integer(2, 4, least=1, most=8),
    budgets=Array(Integer(1, 2, least=0, most=20), "players"),
    reaches=Array(Integer(0, 1), "players", "markets"),
    costs=Array(Integer(1, 2, most=20), "markets"),
    values=Array(VALUE, "markets"),
)
def market_sharing(
    budgets: list[int], reaches: list[list[int]], costs: list[int], values: list[int]
) -> MarketSharingGame:
    """Players enter any markets in reach that their budgets cover, and share each one equally."""
    names = [f"m{number}" for number in range(len(values))]
    return MarketSharingGame(
        markets={name: {"value": value, "cost": cost} for name, value, cost in zip(names, values, costs)},
        players=[{"budget": budget, "markets": _chosen(names, row)} for budget, row in zip(budgets, reaches)],
    )


def _chosen(names: list[str], flags: list[int]) -> list[str]:
    return [name for name, flag in zip(names, flags) if flag]
