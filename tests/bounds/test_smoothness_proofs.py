import pytest
from pigou.bounds.claim import Claim
from pigou.bounds.proofs.smoothness import OwnSmoothness, Smoothness, WeightedSmoothness
from pigou.games.errors import Unproved
from pigou.solvers.classes.signs import box_that_proves
from sympy import Rational as R
from sympy.abc import x, y

AFFINE = Smoothness(R(5, 3), R(1, 3))


@pytest.mark.parametrize(
    ("statement", "over", "proof"),
    [
        ("pota <= 5/2", "symmetric-congestion", AFFINE),
        ("cost <= 4*opt + 2*regret", "affine-congestion", Smoothness(2, R(1, 2))),
        ("cost <= 3*opt + 2*weighted_regret", "weighted-congestion", WeightedSmoothness(R(3, 2), R(1, 2))),
    ],
)
def test_proves_what_follows(statement, over, proof):
    assert "smooth" in proof.establish(Claim("mine", statement, over))


@pytest.mark.parametrize(
    ("statement", "over", "proof"),
    [
        ("pota <= 4/3", "affine-congestion", Smoothness(1, R(1, 4))),
        ("pota <= 5/2", "polynomial-congestion", AFFINE),
        ("pota <= 5/2", "any-congestion", AFFINE),
        ("pota <= 5/2", "normal-form", AFFINE),
        ("cost <= 3*opt + 2*regret", "weighted-congestion", WeightedSmoothness(R(3, 2), R(1, 2))),
        ("cost <= 5/2*opt + 3/2*weighted_regret", "weighted-congestion", WeightedSmoothness(R(5, 3), R(1, 3))),
        ("cost <= (smooth_lambda*opt + regret)/(1 - smooth_mu)", "weighted-congestion", OwnSmoothness()),
    ],
)
def test_refuses_a_wrong_pair_or_class(statement, over, proof):
    with pytest.raises(Unproved):
        proof.establish(Claim("mine", statement, over))


@pytest.mark.parametrize(
    "negative_far_away",
    [2 * (x - 1000) ** 2 + y**2 - 1, 2 * (y - 1000) ** 2 + x**2 - 1, 10**9 + (x - 2 * y) ** 2 - x, 10**12 - x * y],
)
def test_the_box_alone_proves_nothing(negative_far_away):
    assert box_that_proves(negative_far_away, x, y) is None
