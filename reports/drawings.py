"""Small instances as pictures. A kind that has none is shown by its table alone."""

from collections import Counter
from functools import singledispatch

from markupsafe import Markup

from ..games.kinds.congestion import CongestionGame
from ..games.kinds.links import LinksGame
from ..games.model import Model
from ..games.numbers import divide, rounded, written
from ..games.play import Play
from .svg import BLUE, GREY, clipped, element, label, line, picture

MOST_NODES = 24


@singledispatch
def drawing(game: Model, play: Play | None = None) -> tuple[Markup, str] | None:
    """The picture and its caption, or None if there is none or it would be too crowded to read."""
    return None


@drawing.register
def _strategies_and_resources(game: CongestionGame, play: Play | None = None) -> tuple[Markup, str] | None:
    if max(sum(game.shape), len(game.resources)) > MOST_NODES:
        return None
    choices = [(player, strategy) for player, count in enumerate(game.shape) for strategy in range(count)]
    played: Counter[tuple[int, int]] = Counter()
    for profile, weight in play.weights.items() if play else ():
        played.update(dict.fromkeys(enumerate(profile), weight))
    height, left, right = 20 * max(len(choices), len(game.resources)), 70, 210
    levels = {name: height * (place + 0.5) / len(game.resources) for place, name in enumerate(game.resources)}
    marks = []
    for place, (player, strategy) in enumerate(choices):
        y, share = height * (place + 0.5) / len(choices), float(played[player, strategy])
        colour = BLUE if share else GREY
        for name in game.individuals[player].strategies[strategy]:
            marks.append(line(left, y, right, levels[name], colour, stroke_width=0.7 + 1.6 * share))
        marks += [element("circle", cx=left, cy=y, r=4, fill=colour), label(left - 9, y + 4, f"player {player}", "end")]
    for name, y in levels.items():
        marks.append(element("rect", x=right - 4, y=y - 4, width=8, height=8, fill=GREY))
        marks.append(label(right + 10, y + 4, clipped(f"{name}: {game.resources[name]}", 20), "start"))
    caption = "Each strategy is joined to its resources." + " Blue ones are played." * bool(play)
    return picture(caption, 340, height, marks), caption


@drawing.register
def _jobs_on_links(game: LinksGame, play: Play | None = None) -> tuple[Markup, str] | None:
    if not play or max(len(game.weights), len(game.speeds)) > MOST_NODES:
        return None
    profile = max(play.weights, key=game.social_loss)
    longest, reached = max(game.losses(profile)), [50.0] * len(game.speeds)
    marks = [label(42, 22 * link + 15, f"link {link}", "end") for link in range(len(game.speeds))]
    for weight, link in zip(game.weights, profile):
        width = 280 * rounded(divide(divide(weight, game.speeds[link]), longest))
        marks.append(element("rect", x=reached[link], y=22 * link + 2, width=max(width - 1, 1), height=18, fill=BLUE))
        if 7 * len(written(weight)) < width:
            marks.append(label(reached[link] + width / 2, 22 * link + 15, written(weight), colour="white"))
        reached[link] += width
    caption = "The costliest round of the play: each job, with its weight, as long as the time it takes."
    return picture(caption, 340, 22 * len(game.speeds), marks), caption
