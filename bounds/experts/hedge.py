"""Hedge's two guarantees: regret of order sqrt(T ln d), and a cost within 1 + epsilon of the best action's."""

from fractions import Fraction

from ...generators.experts.contests import minimax_costs
from ...generators.parameters import Integer, Rational
from ..claim import Claim, Neighbour, Rate
from ..sources import tardos
from .settings import HALF, TENTH, facing, played_by

SMALL_LOSS = "total_cost <= (1 + epsilon)*least_cost + log(actions)/epsilon"

hedge_sqrt = Claim(
    "hedge-sqrt",
    "regret <= sqrt(log(actions) / (2*rounds))",
    over="adversaries",
    parameters=played_by("hedge"),
    summary="At the rate sqrt(8 ln d / T), Hedge's total regret is at most sqrt(T ln d / 2).",
    source=tardos("approximate no-regret", derived=True),
    examples=lambda: [
        *[minimax_costs(learner="hedge", rounds=rounds) for rounds in (1, 10, 100, 1000)],
        facing("hedge", "alternation", 64, 1000, share=Fraction(1, 25))(),
    ],
    rate=Rate("regret", "rounds", [125, 250, 500, 1000], -1 / 2, over="minimax-costs"),
    false_neighbours=[
        Neighbour("5% tighter", "regret <= 0.95*sqrt(log(actions) / (2*rounds))"),
        Neighbour("no dependence on the actions", "regret <= sqrt(log(2) / (2*rounds))"),
    ],
    share=0.4,
)

hedge_approx_regret = Claim(
    "hedge-approx-regret",
    SMALL_LOSS,
    over="adversaries",
    where="epsilon <= 0.6838",
    parameters=played_by("small-loss-hedge", epsilon=Rational("1/20", "0.6838")),
    summary="With weights (1 - epsilon)^loss, Hedge pays at most (1 + epsilon) L* + ln d / epsilon.",
    source=tardos("approximate no-regret"),
    examples=lambda: [
        minimax_costs.at({"learner": "small-loss-hedge", "rounds": 400, "epsilon": each, "factor": 1 + each})
        for each in (TENTH / 2, TENTH, HALF)
    ],
    false_neighbours=[
        Neighbour(
            "weights exp(-epsilon*loss)",
            parameters=played_by("broken-slow-rate"),
            refuted_by=facing("broken-slow-rate", "zero-loss", 2, 5, epsilon=HALF),
        ),
        Neighbour(
            "regret matching",
            parameters=played_by("regret-matching", actions=Integer(2, 40)),
            refuted_by=facing("regret-matching", "decoys", 17, 17, epsilon=HALF),
        ),
        Neighbour(
            "no factor on the best action's cost",
            "total_cost <= least_cost + log(actions)/epsilon",
            refuted_by=facing("small-loss-hedge", "alternation", 2, 100, epsilon=HALF),
        ),
    ],
    share=0.7,
)
