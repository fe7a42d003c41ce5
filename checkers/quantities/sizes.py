"""What can be read off a finite game without solving it."""

import math

from ...games.errors import Undefined
from ...games.finite import FiniteGame
from ...games.kinds.congestion import CongestionGame
from ...games.kinds.links import LinksGame
from ...games.kinds.location import LocationGame
from ...games.numbers import Exact
from ..case import Case
from ..definitions import quantity


@quantity(FiniteGame, shown=True)
def players(case: Case[FiniteGame]) -> int:
    """The number of players."""
    return len(case.instance.shape)


@quantity(FiniteGame)
def strategies(case: Case[FiniteGame]) -> int:
    """The most strategies that any player has."""
    return max(case.instance.shape)


@quantity(FiniteGame)
def player_types(case: Case[FiniteGame]) -> int:
    """The number of different players, counting identical ones once."""
    return len(case.instance.classes)


def _weights(case: Case[FiniteGame]) -> tuple[Exact, ...]:
    return case.instance.weights if isinstance(case.instance, CongestionGame | LinksGame) else (1,)


@quantity(FiniteGame)
def least_weight(case: Case[FiniteGame]) -> Exact:
    """The least weight of a player; 1 in a game without weights."""
    return min(_weights(case))


@quantity(FiniteGame)
def largest_weight(case: Case[FiniteGame]) -> Exact:
    """The largest weight of a player; 1 in a game without weights."""
    return max(_weights(case))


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


@quantity(LinksGame, shown=True)
def links(case: Case[LinksGame]) -> int:
    """The number of links."""
    return len(case.instance.speeds)


@quantity(LinksGame)
def least_speed(case: Case[LinksGame]) -> Exact:
    """The speed of the slowest link."""
    return min(case.instance.speeds)


@quantity(LinksGame)
def largest_speed(case: Case[LinksGame]) -> Exact:
    """The speed of the fastest link."""
    return max(case.instance.speeds)


@quantity(LinksGame)
def is_makespan(case: Case[LinksGame]) -> int:
    """1 if the social cost is the makespan, and otherwise 0."""
    return int(case.instance.objective == "makespan")


@quantity(LocationGame)
def locations(case: Case[LocationGame]) -> int:
    """The number of locations."""
    return len(case.instance.locations)


@quantity(LocationGame)
def customers(case: Case[LocationGame]) -> int:
    """The number of customer types."""
    return len(case.instance.customers)


@quantity(LocationGame)
def refusals(case: Case[LocationGame]) -> Exact:
    """The mass of customers who refuse some location. It is 0 in a Hotelling game."""
    game = case.instance
    return sum(customer.mass for customer, tiers in zip(game.customers, game.tiers) if math.inf in tiers)
