"""Comparators that change their action: fixed share, and freezing."""

from ...generators.experts.contests import CONSTRUCTIONS
from ...generators.parameters import Choice
from ..claim import Claim, Neighbour
from ..sources import tardos
from .settings import HALF, LONG, TENTH, facing, played_by

TOPIC = "shifting comparators"
RESTART = "log(actions / (epsilon*(1 - epsilon))) / epsilon"  # what freezing pays for each interval
SWITCHING = "(1 - epsilon)*total_cost <= (1 + epsilon)*shifting_cost + (switches + 1)"
OBLIVIOUS = Choice(*[name for name in CONSTRUCTIONS if name != "adaptive"])

PLAIN_HEDGE = Neighbour(
    "plain Hedge",
    parameters=played_by("small-loss-hedge"),
    refuted_by=facing("small-loss-hedge", "switching", 2, 2000, epsilon=HALF, switches=1),
)
PERMANENT_FREEZING = Neighbour(
    "permanent freezing",
    parameters=played_by("broken-permanent-freezing"),
    refuted_by=facing("broken-permanent-freezing", "one-switch", 2, 1000, epsilon=HALF, share=TENTH, switches=1),
)

shifting_fixed_share = Claim(
    "shifting-fixed-share",
    "total_cost <= (1 + epsilon)*shifting_cost"
    " + (log(actions) + switches*log(actions*rounds) - (rounds - 1 - switches)*log(1 - 1/rounds)) / epsilon",
    over="adversaries",
    where=["rounds >= 4", "epsilon <= 0.68"],
    parameters=played_by("fixed-share"),
    summary="Fixed share, spreading 1/T of its weight a round, pays about ln(d T) / epsilon for each switch.",
    source=tardos(TOPIC, derived=True),
    examples=facing("fixed-share", "switching", 16, 2000, epsilon=TENTH, switches=1),
    false_neighbours=[
        PLAIN_HEDGE,
        Neighbour("no ln T", "total_cost <= (1 + epsilon)*shifting_cost + (switches + 1)*log(actions)/epsilon"),
    ],
    share=0.35,
)

shifting_freeze = Claim(
    "shifting-freeze",
    f"interval_excess <= {RESTART}",
    over="adversaries",
    where="epsilon <= 0.68",
    parameters=played_by("freeze-shifting"),
    summary="With freezing, Hedge has low approximate regret on every interval, with no ln T.",
    source=tardos(TOPIC, derived=True),
    examples=facing("freeze-shifting", "switching", 16, 2000, epsilon=TENTH),
    false_neighbours=[PLAIN_HEDGE, Neighbour("no ln(1/epsilon)", "interval_excess <= log(actions)/epsilon")],
    share=0.45,
)

shifting_freeze_switches = Claim(
    "shifting-freeze-switches",
    f"{SWITCHING}*{RESTART}",
    over="adversaries",
    where="epsilon <= 0.68",
    parameters=played_by("freeze-shifting"),
    summary="Against a comparator with k switches, freezing pays its additive term k + 1 times.",
    source=tardos(TOPIC, derived=True),
    examples=facing("freeze-shifting", "switching", 16, 2000, epsilon=TENTH, switches=1),
    false_neighbours=[
        PLAIN_HEDGE,
        Neighbour(
            "k ln d / epsilon, which is 0 without a switch",
            "(1 - epsilon)*total_cost <= (1 + epsilon)*shifting_cost + switches*log(actions)/epsilon",
            refuted_by=facing("freeze-shifting", "zero-loss", 2, 10, epsilon=HALF),
        ),
        Neighbour(
            "freezing on a complete feedback graph",
            over="feedback-graphs",
            statement=f"estimated_interval_excess <= 3*{RESTART}/epsilon",
            where=["groups == 1", "epsilon <= 0.68"],
            parameters=played_by("freeze-graph", graph=Choice("cliques")),
        ),
    ],
    share=0.35,
)

shifting_freeze_bandit = Claim(
    "shifting-freeze-bandit",
    f"{SWITCHING}*(actions/epsilon)*{RESTART}",
    over="adversaries",
    where="epsilon <= 0.68",
    parameters=played_by("freeze-bandit", adversary=OBLIVIOUS, rounds=LONG),
    summary="Under bandit feedback the same holds in expectation, with the additive term multiplied by d / epsilon.",
    source=tardos(TOPIC, derived=True),
    examples=facing("freeze-bandit", "switching", 2, 2000, epsilon=HALF, switches=1),
    false_neighbours=[
        PERMANENT_FREEZING,
        Neighbour(
            "the full-information term",
            f"{SWITCHING}*{RESTART}",
            refuted_by=facing("freeze-bandit", "zero-loss", 8, 1000, epsilon=HALF),
        ),
    ],
    share=0.25,
)

shifting_freeze_path = Claim(
    "shifting-freeze-path",
    f"estimated_interval_excess <= (actions/epsilon)*{RESTART}",
    over="adversaries",
    where="epsilon <= 0.68",
    parameters=played_by("freeze-bandit", rounds=LONG),
    summary="On every path of draws, the learner inside bandit freezing has low approximate regret on every interval.",
    source=tardos(TOPIC, derived=True),
    examples=facing("freeze-bandit", "switching", 8, 4000, epsilon=HALF),
    false_neighbours=[Neighbour("the full-information term", f"estimated_interval_excess <= {RESTART}")],
    share=0.3,
)
