"""Players who only match 1/beta of their best fixed strategy still reach 1/(1 + beta) of a valid game's optimum."""

from fractions import Fraction

from ...generators.valid.tight import squatter
from ..claim import Claim, Neighbour
from ..sources import ligett
from ..symbols import beta, beta_regret, opt, welfare
from .valid_pota import MONOTONE

valid_beta = Claim(
    "valid-beta",
    opt <= (1 + beta) * welfare + beta * beta_regret,
    over="valid",
    where=MONOTONE,
    summary="The price of beta-regret in a valid game with monotone welfare is 1 + beta.",
    source=ligett("Theorem 5.6.1", derived=True),
    attained_by=lambda: [squatter.example(beta=factor) for factor in (1, Fraction(3, 2), 2)],
    false_neighbours=[
        Neighbour("the ratio 2 of exact regret", opt <= 2 * welfare + beta * beta_regret),
        Neighbour("beta-regret counted once", opt <= (1 + beta) * welfare + beta_regret),
    ],
)
