"""Narrow parts of a family, in which a few choices settle a large member.

A published counterexample can be described in a sentence: it has a symmetry, a few small numbers, and most parameters
at their simplest. Such members are rare in the whole family, and common in one of these parts.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random

import numpy as np

from .families import Point
from .growth import regular
from .ladders import Ladder
from .space import Space
from .symmetry import Symmetry

COARSE = 0.45  # the share of them that keep to a few small numbers
LADDERS = 0.4  # and of the symmetric ones, the share that are built rung by rung


@dataclass(frozen=True)
class Subfamily:
    """The members of `space` that have the `symmetry`, and whose `fixed` arrays are as given."""

    space: Space
    symmetry: Symmetry | None = None
    fixed: Point = field(default_factory=dict)

    @staticmethod
    def drawn(space: Space, scalars: Point, random: Random, symmetric: bool) -> "Subfamily":
        family = space.family
        space, fixed = space.coarsened(random) if random.random() < COARSE else space, {}
        arrays, chance = space.family.arrays, random.choice([0, 0.4, 0.8]) * symmetric
        for name in random.sample(list(arrays), len(arrays))[1:]:
            if random.random() < chance:
                array, shape = arrays[name], arrays[name].shape(scalars)
                is_unit = 1 in array.entry and random.random() < 0.7
                fixed[name] = np.full(shape, 1, object) if is_unit else regular(array, shape, random)
        kind = Ladder if random.random() < LADDERS else Symmetry
        return Subfamily(space, kind(family, scalars, random) if symmetric else None, fixed)

    def imposed(self, point: Point) -> Point:
        return (self.symmetry.imposed(point) if self.symmetry else point) | self.fixed

    def free(self, sway: Mapping[str, float]) -> dict[str, float]:
        """Of these parameters, those that a step may change."""
        held = {*self.fixed, *(self.space.family.sizes if self.symmetry else ())}
        return {name: each for name, each in sway.items() if name not in held}

    def kept(self, nearby: Point, before: Point) -> Point:
        """The member that a step from `before` stands for."""
        return self.symmetry.imposed(nearby, before) if self.symmetry else nearby
