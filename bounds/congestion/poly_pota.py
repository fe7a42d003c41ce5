"""The price of total anarchy with unit players and polynomial latencies, with its exact constants."""

from sympy import Rational

from ...generators.congestion.random_games import COEFFICIENT
from ...generators.congestion.tight import best_pair, crossing, crowded_ring
from ...generators.parameters import Array, Integer
from ..claim import Claim, Neighbour
from ..proofs.smoothness import Smoothness
from ..sources import ligett
from ..symbols import cost, degree_lambda, degree_mu, opt, pota, regret

SOURCE = ligett("Theorem 5.5.4", derived=True)

poly_pota = Claim(
    "poly-pota",
    cost <= (degree_lambda * opt + regret) / (1 - degree_mu),
    over="polynomial-congestion",
    summary="For every degree, the best smoothness pair of the class gives its exact price of total anarchy.",
    source=SOURCE,
    attained_by=lambda: [crowded_ring(degree=degree) for degree in range(1, 7)],
    false_neighbours=[
        Neighbour("5/2 for quadratics", pota <= Rational(5, 2), where="degree <= 2"),
        Neighbour("regret counted once", cost <= degree_lambda * opt / (1 - degree_mu) + regret),
    ],
)


def _of_degree(name: str, degree: int) -> Claim:
    (lam, mu), (lower_lam, lower_mu) = ([Rational(each) for each in best_pair(d)] for d in (degree, degree - 1))
    return Claim(
        f"poly-pota-{name}",
        cost <= (lam * opt + regret) / (1 - mu),
        over="polynomial-congestion",
        where=f"degree <= {degree}",
        parameters={
            "degree": Integer(degree, degree, least=0),
            "players": Integer(crossing(degree) + 2, crossing(degree) + 2, least=1, most=12),
            "strategies": Integer(2, 2, least=1, most=8),
            # Lower powers have lower ratios, so the search leaves them to poly-pota and weighs more sets of users.
            "coefficients": Array(COEFFICIENT, "resources", 1, linear=True),
        },
        summary=f"With latencies of degree {degree}, the price of total anarchy is {lam / (1 - mu)}.",
        source=SOURCE,
        proof=Smoothness(lam, mu, degree),
        attained_by=lambda: crowded_ring(degree=degree),
        false_neighbours=[Neighbour(f"the constant of degree {degree - 1}", pota <= lower_lam / (1 - lower_mu))],
        share=0.4,
    )


quadratic = _of_degree("quadratic", 2)
cubic = _of_degree("cubic", 3)
quartic = _of_degree("quartic", 4)
quintic = _of_degree("quintic", 5)

from_lemma = Claim(
    "poly-pota-from-lemma",
    cost <= 10 * opt + 2 * regret,
    over="polynomial-congestion",
    where="degree <= 2",
    summary="What the printed proof gives for quadratics, by way of poly-lemma.",
    source=SOURCE,
    proof=Smoothness(5, Rational(1, 2), degree=2),
    examples=lambda: crowded_ring(degree=2),
    false_neighbours=[Neighbour("9 for 10", cost <= 9 * opt + 2 * regret)],
    share=0.4,
)
