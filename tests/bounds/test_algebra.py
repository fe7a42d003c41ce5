import pytest
from pigou.bounds.claim import Claim
from pigou.bounds.proofs.algebra import Algebra
from pigou.games.errors import Unproved
from pigou.generators.parameters import Integer, Rational

REAL, WHOLE = Rational(0, 5), Integer(0, 5)


def about(statement, where=(), kind=REAL):
    return Claim("lemma", statement, "numbers", where, dict.fromkeys("abxy", kind))


@pytest.mark.parametrize(
    ("claim", "proof"),
    [
        (about("(x + y)^2 == x^2 + 2*x*y + y^2"), Algebra()),
        (about("y*a*(x - y) <= x*(a*x + b)/4"), Algebra(squares=["x - 2*y"])),
        (about("x^2 <= x", "x <= 1"), Algebra()),
        (about("x/(1 + x) <= 1 and x >= 0"), Algebra()),
        (about("x <= x^2", kind=WHOLE), Algebra(integers=["x"])),
    ],
)
def test_proves(claim, proof):
    assert proof.establish(claim).startswith("for all values")


@pytest.mark.parametrize(
    ("claim", "proof"),
    [
        (about("(x + y)^2 == x^2 + y^2"), Algebra()),
        (about("y*a*(x - y) <= x*(a*x + b)*(1/4 - 1e-15)"), Algebra(squares=["x - 2*y"])),
        (about("x <= 5"), Algebra()),
        (about("x > 0"), Algebra()),
        (about("1/(x - 1) >= 0"), Algebra()),
        (about("x <= 1", "x <= 1 or x >= 3"), Algebra()),
        (about("x <= x^2"), Algebra(integers=["x"])),
        (about("2*x <= x^2", kind=WHOLE), Algebra(integers=["x/2"])),
        (about("sqrt(x) <= x"), Algebra()),
    ],
)
def test_refuses(claim, proof):
    with pytest.raises(Unproved):
        proof.establish(claim)
