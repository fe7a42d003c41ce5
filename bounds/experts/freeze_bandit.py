"""Freezing under bandit feedback: the inequality on every path, and what it gives in expectation."""

from ...generators.parameters import Integer, Rational
from ..claim import Claim, Neighbour
from ..sources import tardos
from .settings import FIFTH, HALF, LONG, facing, played_by
from .shifting import PERMANENT_FREEZING

TOPIC = "bandits with freezing"
ON_THE_PATH = "advised_estimate <= (1 + epsilon)*least_estimate"
IN_EXPECTATION = "(1 - epsilon)*total_cost <= (1 + epsilon)*least_cost"

BLACK_BOX = "actions*log(actions) / epsilon^2"
EXPONENTIAL = "actions*log(actions) / (2*epsilon) + (actions/2)*log(actions/epsilon) + actions"

# The loss for which epsilon is the best tuning. With it, 4*epsilon*L + 2*EXPONENTIAL is the bound below.
LOSS = "(actions*log(actions) / (4*epsilon^2))"

UNWEIGHTED = Neighbour(
    "no importance weights",
    parameters=played_by("broken-unweighted", rounds=LONG),
    refuted_by=facing("broken-unweighted", "zero-loss", 8, 4000, epsilon=FIFTH),
)


def _pair(suffix: str, learner: str, additive: str, weights: str, *broken: Neighbour) -> tuple[Claim, Claim]:
    shared = {
        "over": "adversaries",
        "where": "epsilon <= 0.68",
        "parameters": played_by(learner, rounds=LONG),
        "source": tardos(TOPIC, derived=True),
        "examples": facing(learner, "zero-loss", 16, 2500, epsilon=HALF),
    }
    expected = Claim(
        f"freeze-bandit{suffix}",
        f"{IN_EXPECTATION} + {additive}",
        summary=f"Freezing with {weights} has low approximate regret in expectation, under bandit feedback.",
        false_neighbours=[
            Neighbour("the full-information term", f"{IN_EXPECTATION} + log(actions)/epsilon"),
            *broken,
        ],
        share=0.3,
        **shared,
    )
    on_the_path = Claim(
        f"freeze-bandit{suffix}-path",
        f"{ON_THE_PATH} + {additive}",
        summary=f"With {weights}, the learner inside has low approximate regret on the estimates, on every path.",
        false_neighbours=[Neighbour("half the additive term", f"{ON_THE_PATH} + ({additive})/2")],
        vacuous_when=f"{additive} > rounds",
        share=0.35,
        **shared,
    )
    return expected, on_the_path


freeze_bandit, freeze_bandit_path = _pair(
    "", "freeze-bandit", BLACK_BOX, "Hedge as a black box", PERMANENT_FREEZING, UNWEIGHTED
)
freeze_bandit_exp3, freeze_bandit_exp3_path = _pair("-exp3", "freeze-exp3", EXPONENTIAL, "Exp3's weights")

freeze_small_loss = Claim(
    "freeze-small-loss",
    f"total_cost <= least_cost + 4*sqrt({LOSS}*actions*log(actions)) + actions*log(actions/epsilon) + 2*actions",
    over="adversaries",
    where=["epsilon <= 1/2", f"least_cost <= {LOSS}"],
    parameters=played_by("freeze-exp3", rounds=LONG, epsilon=Rational("1/50", "1/2")),
    summary="If the best action costs at most L, freezing at epsilon = sqrt(d ln d / (4 L)) has expected regret"
    " at most 4 sqrt(L d ln d) + d ln(d / epsilon) + 2 d, however many rounds there are.",
    source=tardos("the small-loss bound for freezing", derived=True),
    examples=facing("freeze-exp3", "zero-loss", 8, 2000, epsilon=FIFTH),
    false_neighbours=[
        Neighbour(
            "Exp3 without freezing",
            parameters=played_by("exp3", rounds=Integer(1, 20_000), epsilon=Rational("1/50", "1/2")),
            refuted_by=facing("exp3", "zero-loss", 2, 4000, epsilon=HALF),
        ),
        Neighbour(
            "whatever the best action costs",
            where="epsilon <= 1/2",
            refuted_by=facing("freeze-exp3", "constant", 8, 4000, epsilon=HALF, share=HALF),
        ),
    ],
    share=0.3,
)
