"""Location games on graphs."""

from collections.abc import Hashable, Iterable
from typing import Any, Literal

import networkx as nx

from .errors import InputError
from .kinds.location import LocationGame
from .numbers import Exact, exact


def hotelling_on(
    graph: Any,
    sellers: int,
    *,
    limit: object = None,
    stranded: Literal["split", "lost"] = "split",
    locations: Iterable[Hashable] | None = None,
) -> LocationGame:
    """The game in which each node's customers go to the nearest seller.

    A node has `mass` customers and an edge has length `weight`; both default to 1. Customers who can reach
    no seller are `split` among all sellers, which keeps the sum constant, or `lost`. With a travel `limit`
    they go no further than that, and are always lost. Sellers may stand on any of `locations`, or anywhere.

    >>> hotelling_on(nx.path_graph(3), sellers=2).losses((0, 1))
    [-1, -2]
    """
    if stranded not in ("split", "lost"):
        raise InputError(f"stranded must be 'split' or 'lost', not {stranded!r}")
    sites = list(graph if locations is None else locations)
    if strangers := [site for site in sites if site not in graph]:
        raise InputError(f"the location {strangers[0]!r} is not a node of the graph")
    roads = nx.MultiDiGraph() if graph.is_directed() else nx.MultiGraph()
    roads.add_nodes_from(graph)
    for start, end, length in graph.edges(data="weight", default=1):
        if exact(length) < 0:
            raise InputError(f"the edge from {start!r} to {end!r} has the negative length {length}")
        roads.add_edge(start, end, weight=exact(length))
    customers = []
    cutoff: Any = None if limit is None else exact(limit)
    for node, mass in graph.nodes(data="mass", default=1):
        distances: Any = nx.single_source_dijkstra_path_length(roads, node, cutoff)
        tiers: dict[Exact, list[str]] = {}
        for site in sites:
            if site in distances:
                tiers.setdefault(distances[site], []).append(str(site))
        ranking = [tiers[distance] for distance in sorted(tiers)]
        beyond = [str(site) for site in sites if site not in distances]
        if beyond and stranded == "split" and limit is None:
            ranking.append(beyond)
        if exact(mass):
            customers.append({"mass": mass, "ranking": ranking})
    return LocationGame(sellers=sellers, locations=[str(site) for site in sites], customers=customers)
