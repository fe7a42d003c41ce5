"""Gradient descent has low alpha-regret with approximate projections, and with unbiased estimates of the weights."""

from ...generators.oracles.lemmas import gradient_descent
from ...generators.oracles.reduction_runs import oracle_bandit, oracle_bandit_listed, oracle_reduction_listed
from ...generators.oracles.sequences import ANY_STEPS
from ...generators.parameters import Integer
from ..claim import Claim, Neighbour
from ..sources import ligett

DISTANCE = "(alpha + 1)^2 * radius^2 / (2 * learning_rate * rounds)"
ERRORS = "tolerance / learning_rate"
SECOND_MOMENT = "dimension^2 / exploration"
BIASED = "oracle-bandit-constant:no-importance-weights"

approx_ogd = Claim(
    "approx-ogd",
    "regret <= (alpha + 1)^2 * dimension / (2 * learning_rate * rounds) + learning_rate * weight_square / 2",
    over=gradient_descent,
    summary="The alpha-regret of gradient descent with exact projections, on every sequence. It is tight.",
    source=ligett("Lemma 3.3.3"),
    # Push the point across the cube, and then shake it at the far wall.
    attained_by=lambda: [
        gradient_descent(rounds=root**2, lengths=[1, root - 1], costs=[[[1]], [[-1], [1]]], alpha=alpha)
        for root in (10, 100)
        for alpha in (1, 2)
    ],
    share=0.4,
    false_neighbours=[Neighbour("no term for the start", "regret <= learning_rate * weight_square / 2")],
)

approx_ogd_oracle = Claim(
    "approx-ogd-oracle",
    f"point_regret <= {DISTANCE} + learning_rate * weight_square / 2 + {ERRORS} and domination_gap <= 0",
    over=oracle_reduction_listed,
    parameters={"steps": ANY_STEPS, "rounds": Integer(1, 100, most=10**10)},
    summary="The same bound along the reduction's own path, whose points the learner's play dominates.",
    source=ligett("Lemma 3.3.3"),
    share=0.4,
    false_neighbours=[
        Neighbour("only the projections' errors", f"point_regret <= {ERRORS}"),
        Neighbour("playing the oracle's last answer", over="oracle-reduction-listed:last-answer"),
    ],
)

noisy_ogd = Claim(
    "noisy-ogd",
    f"point_regret <= {DISTANCE} + {ERRORS} + learning_rate * {SECOND_MOMENT} / 2"
    f" + 2 * alpha * radius * sqrt({SECOND_MOMENT} / rounds)",
    over=oracle_bandit,
    summary="Descent on unbiased estimates has low expected alpha-regret against the true weights.",
    source=ligett("Lemma 3.4.3"),
    vacuous_when=f"largest_cost - alpha*opt < {DISTANCE} + {ERRORS}",
    share=0.3,
    false_neighbours=[Neighbour("biased estimates", over=BIASED, parameters={"rounds": Integer(10**7, 10**7)})],
)

noisy_ogd_pathwise = Claim(
    "noisy-ogd-pathwise",
    f"seen_regret <= {DISTANCE} + {ERRORS} + learning_rate * seen_square / 2",
    over=oracle_bandit_listed,
    parameters={"rounds": Integer(10, 1000, least=1, most=10**10)},
    summary="On every path, the bound of descent holds against the estimates themselves.",
    source=ligett("Lemma 3.4.3"),
    share=0.4,
    false_neighbours=[Neighbour("no regret against the estimates", "seen_regret <= 0")],
)

noisy_ogd_estimates = Claim(
    "noisy-ogd-estimates",
    f"estimate_bias <= 0 and estimate_square <= {SECOND_MOMENT}",
    over=oracle_bandit_listed,
    parameters={"rounds": Integer(100, 1000, least=1, most=10**10)},
    summary="A probe's estimate is unbiased, and its second moment is at most n^2 over the chance of probing.",
    source=ligett("Theorem 3.4.2"),
    attained_by=lambda: oracle_bandit(rounds=1000, dimension=2, lengths=[1], costs=[[[1, 1]]]),
    share=0.3,
    false_neighbours=[Neighbour("no importance weights", over=BIASED)],
)
