"""Members of a family that are built rung by rung, as a construction for every n is.

Such a construction says "job i may use the machines up to i", or "left node i meets each right node but its own". So an
entry depends only on the sorts of thing that it relates, and on which of them stands on the higher rung. Its numbers
may also rise or fall along the ladder.
"""

from collections.abc import Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

import numpy as np

from ..core.numbers import Exacts, Ints
from .families import Family, Point
from .parameters import Integer
from .symmetry import Symmetry

MOST_SORTS = 3  # on one rung
MOST_DOUBLINGS = 40


class Rungs(NamedTuple):
    """For each place along an axis. One that stands apart from the ladder is a sort of its own, on rung -1."""

    sort: Ints
    rung: Ints


class Ramp(NamedTuple):
    """An entry is its orbit's value, times its `factor`, plus its `offset`, and kept between the `ends`."""

    factor: Exacts
    offset: Exacts
    ends: tuple[int, int]

    def raised(self, level: Exacts) -> Exacts:
        return np.clip(level * self.factor + self.offset, *self.ends)

    def levelled(self, values: Exacts) -> Exacts:
        return (values - self.offset) // self.factor


class Ladder(Symmetry):
    """A random one."""

    def __init__(self, family: Family, point: Point, random: Random) -> None:
        longest = max([2, *[point[name] for name in family.sizes]])
        length = random.choice([point[name] for name in family.sizes if point[name] > 3] or [longest])
        height = max(2, (length - random.choice([0, 0, 1, 1, 2])) // random.choice([1, 1, 2, 2, 3]))
        sizes = {name: _rungs(point[name], height, random) for name in family.sizes}
        self._leaders, self._ramps = {}, dict[str, Ramp]()
        for name, array in family.arrays.items():
            shape = array.shape(point)
            if not shape or not all(shape) or random.random() < (0.3 if len(shape) == 1 else 0.1):
                continue
            places = np.indices(shape).reshape(len(shape), -1)
            axes = [_extended(sizes.get(along), more) for along, more in array.axes]
            entries = [Rungs(axis.sort[at], axis.rung[at]) for axis, at in zip(axes, places)]
            leaders = _order_types(entries, random.choice([1, 1, 2]))
            if len(shape) > 1 and array.axes[0] == array.axes[1] and random.random() < 0.3:
                leaders = np.minimum(leaders, leaders.reshape(shape).swapaxes(0, 1).ravel())
            self._leaders[name] = leaders
            entry, rungs = array.entry, [each.rung for each in entries if each.rung.max() > 0]
            if type(entry) is Integer and entry.most - entry.least >= height and rungs and random.random() < 0.6:
                factor, offset = _slopes(rungs, leaders, random)
                self._ramps[name] = Ramp(factor.reshape(shape), offset.reshape(shape), entry.ends)

    def imposed(self, point: Point, before: Point | None = None) -> Point:
        ramps = {name: each for name, each in self._ramps.items() if not before or point[name] is not before[name]}
        if before:
            point, before = (
                each | {name: ramp.levelled(each[name]) for name, ramp in ramps.items()} for each in (point, before)
            )
        level = super().imposed(point, before)
        return level | {name: ramp.raised(level[name]) for name, ramp in ramps.items()}


def _rungs(length: int, height: int, random: Random) -> Rungs:
    places = np.arange(length)
    if length < height - 1 or length <= 2 or (length == 3 and random.random() < 0.5):
        return Rungs(places, np.full(length, -1))
    sorts = max(1, length // height)
    apart = length - sorts * height if length > height and random.random() < 0.8 else 0
    on = places[: length - apart]
    sort, rung = (on % sorts, on // sorts) if random.random() < 0.5 else (on // height, on % height)
    sort = sort * (sorts <= MOST_SORTS and random.random() < 0.85)
    turn = random.randint(0, apart)  # so many of those apart come first
    return Rungs(
        np.roll(np.append(sort, length + np.arange(apart)), turn), np.roll(np.append(rung, np.full(apart, -1)), turn)
    )


def _extended(rungs: Rungs | None, more: int) -> Rungs:
    """An axis such as `degree + 1` begins with places that belong to no size."""
    own = Rungs(-1 - np.arange(more), np.full(more, -1))
    return Rungs(*map(np.concatenate, zip(own, rungs))) if rungs else own


def _order_types(entries: Sequence[Rungs], near: int) -> Ints:
    """For each entry, the first with the same sorts and the same gaps between rungs. Gaps from `near` on are alike."""
    gaps = [
        np.clip(one.rung - other.rung, -near, near) * ((one.rung >= 0) & (other.rung >= 0))
        for one, other in combinations(entries, 2)
    ]
    labels = np.zeros(len(entries[0].sort), np.int64)
    for trait in [each.sort for each in entries] + gaps:
        labels = labels * (np.ptp(trait) + 1) + trait - trait.min()
    _, first, inverse = np.unique(labels, return_index=True, return_inverse=True)
    return first[inverse]


def _slopes(rungs: Sequence[Ints], leaders: Ints, random: Random) -> tuple[Exacts, Exacts]:
    """Factors and offsets that follow one rung, or how two lie to each other. Some orbits stay level."""
    one, other = (np.maximum(each, 0) for each in (rungs[0], rungs[-1]))
    of_two = [other, abs(one - other), np.minimum(one, other), np.maximum(one, other), (other - one) % (one.max() + 1)]
    steps = random.choice([one, *of_two] if len(rungs) > 1 else [one])
    steps = steps.max() - steps if random.random() < 0.5 else steps
    sloping = [each for each in np.unique(leaders) if random.random() < 0.75]
    steps = (steps * np.isin(leaders, sloping)).astype(object)
    doubles = steps.max() <= MOST_DOUBLINGS and random.random() < (0.15 if len(rungs) > 1 else 0.4)
    return (2**steps, 0 * steps) if doubles else (1 + 0 * steps, steps)
