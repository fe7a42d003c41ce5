"""Members of a family that are built rung by rung."""

from random import Random

import numpy as np
import pytest
from pigou.games import LinksGame
from pigou.generators import FAMILIES, Array, Integer, family
from pigou.generators.ladders import Ladder, Rungs, _order_types
from pigou.generators.recipes import point_from, recipe_of
from pigou.generators.space import Space


def test_one_sort_on_both_axes_has_a_diagonal_and_two_triangles():
    rows, columns = (Rungs(np.zeros(9, int), each.ravel()) for each in np.indices((3, 3)))
    assert _order_types([rows, columns], near=1).tolist() == [0, 1, 1, 3, 0, 1, 3, 3, 0]
    assert _order_types([rows, columns], near=2).tolist() == [0, 1, 2, 3, 0, 1, 6, 3, 0]


def test_a_place_apart_meets_every_rung_alike():
    axis = Rungs(np.array([5, 0, 0]), np.array([-1, 0, 1]))
    rows, columns = (Rungs(axis.sort[each.ravel()], axis.rung[each.ravel()]) for each in np.indices((3, 3)))
    assert _order_types([rows, columns], near=1).tolist() == [0, 1, 1, 3, 4, 5, 3, 7, 4]


@pytest.mark.parametrize(
    ("top", "entry"),
    [(1, lambda i, j: int(j <= i)), (9, min), (9, lambda i, j: abs(i - j))],
    ids=["staircase", "minimum", "distance"],
)
def test_a_matrix_that_a_sentence_describes_is_soon_drawn(top, entry):
    @family(LinksGame, side=Integer(2, 8), matrix=Array(Integer(0, 1, most=top), "side", "side"))
    def squares(side, matrix):
        return LinksGame(speeds=[1], weights=[1] * side)

    space, random, wanted = Space(squares), Random(0), [[entry(i, j) for j in range(8)] for i in range(8)]
    drawn = (Ladder(squares, {"side": 8}, random).imposed(space.draw(random, {"side": 8})) for _ in range(20_000))
    assert any(each["matrix"].tolist() == wanted for each in drawn)  # one of at least 2^64


@pytest.mark.parametrize("name", ["polynomial-congestion", "related-links", "cut", "affine-routing", "cost-sequences"])
def test_nudges_keep_to_the_family(name):
    whole, random = Space(FAMILIES[name]), Random(0)
    for count in range(20):
        space = whole.coarsened(random) if count % 2 else whole
        point = space.draw(random)
        ladder, sway = Ladder(whole.family, point, random), dict.fromkeys(space.family.arrays, 1.0)
        point = ladder.imposed(point)
        for _ in range(15):
            point = ladder.imposed(space.nudge(point, random, sway), point)
            assert point_from(whole.family, recipe_of(point)) is not None
