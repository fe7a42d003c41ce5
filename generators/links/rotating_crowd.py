"""A sequence of play with no regret and a makespan of half the root of the number of links."""

from ...games.kinds.links import LinksGame
from ...games.play import Play
from ..families import Example, family
from ..parameters import Integer


@family(LinksGame, crowd=Integer(1, 3, most=5))
def rotating_crowd(crowd: int) -> Example:
    """4*crowd^2 unit jobs on as many links. Groups of `crowd` jobs take turns to share link 0.

    The other jobs sit alone, in index order, on a window of the other links that moves on each round.
    """
    links, groups = 4 * crowd**2, 4 * crowd

    def placing(day: int) -> list[int]:
        alone = [1 + (day + place) % (links - 1) for place in range(links - crowd)]
        first = day % groups * crowd
        return alone[:first] + [0] * crowd + alone[first:]

    game = LinksGame(speeds=[1] * links, weights=[1] * links)
    return Example(game, Play.from_rounds(map(placing, range(groups * (links - 1)))))
