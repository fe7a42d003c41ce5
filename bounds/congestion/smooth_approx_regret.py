"""Smoothness also bounds play that is only within a factor 1 + epsilon of the best fixed strategies."""

from fractions import Fraction

from sympy import Rational, floor, sqrt

from ...generators import parameters
from ...generators.congestion.tight import crowded_ring
from ...generators.families import Example
from ..claim import Claim, Neighbour
from ..proofs.smoothness import OwnSmoothness, Smoothness
from ..sources import tardos
from ..symbols import approx_regret, cost, epsilon, opt, smooth_lambda, smooth_mu

SOURCE = tardos("speed of convergence", derived=True)
CROWD = floor((1 + epsilon + sqrt(5 + 6 * epsilon + epsilon**2)) / 2)


def rings(*epsilons: str) -> list[Example]:
    return [crowded_ring.example(degree=1, epsilon=Fraction(each)) for each in epsilons]


SCALED = Neighbour(
    "1 + epsilon times 5/2",
    cost <= (1 + epsilon) * 5 * opt / 2,
    where=approx_regret <= 0,
    refuted_by=lambda: rings("1/4"),
)

smooth_approx_regret = Claim(
    "smooth-approx-regret",
    cost <= ((1 + epsilon) * smooth_lambda * opt + approx_regret) / (1 - (1 + epsilon) * smooth_mu),
    over="polynomial-congestion",
    where=(1 + epsilon) * smooth_mu < 1,
    summary="Approximate regret turns a game's pair (lambda, mu) into 1 + epsilon times that pair.",
    source=SOURCE,
    proof=OwnSmoothness(),
    attained_by=lambda: rings("0", "1/10", "1/4"),
    false_neighbours=[
        Neighbour("mu left as it is", cost <= ((1 + epsilon) * smooth_lambda * opt + approx_regret) / (1 - smooth_mu))
    ],
    share=0.5,
)

affine = Claim(
    "smooth-approx-regret-affine",
    cost <= (5 * (1 + epsilon) * opt + 3 * approx_regret) / (2 - epsilon),
    over="affine-congestion",
    where=epsilon < 2,
    parameters={"epsilon": parameters.Rational(0, 2)},
    summary="With affine latencies the ratio is 5*(1 + epsilon)/(2 - epsilon), which is tight up to epsilon = 1/3.",
    source=SOURCE,
    proof=Smoothness(Rational(5, 3), Rational(1, 3)),
    attained_by=lambda: rings("1/10", "1/4", "1/3"),
    false_neighbours=[SCALED],
    share=0.7,
)

sharp = Claim(
    "smooth-approx-regret-sharp",
    cost <= (1 + epsilon) * (CROWD**2 + 3 * CROWD + 1) / (2 * CROWD - epsilon) * opt,
    over="affine-congestion",
    where=approx_regret <= 0,
    summary="The exact ratio of approximate equilibria with affine latencies, for every epsilon.",
    source=SOURCE,
    attained_by=lambda: rings("1/4", "1/2", "1", "2", "3"),
    false_neighbours=[SCALED],
    share=0.7,
)
