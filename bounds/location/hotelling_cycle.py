"""Play with no regret, or even no internal regret, need not come near a Nash equilibrium.

The thesis gives both constructions for any number of sellers, but they need enough of them. It does not say where
customers go who can reach no seller, so `split` covers both readings.
"""

from sympy import Eq

from ...generators.location.cycles import alternating_crowd, star_rotation
from ...generators.parameters import Integer
from ..claim import Claim, Neighbour
from ..sources import ligett
from ..symbols import max_regret, players, split, star

lost_regret = (star * (3 - players) / 2 - 1) / players

hotelling_cycle = Claim(
    "hotelling-cycle",
    "max_regret <= 0 and nash_rounds == 0",
    over="star-rotation",
    where="players >= 4 and star >= 3",
    summary="Sellers who rotate through the towns have no regret, yet no round is a Nash equilibrium.",
    source=ligett("Theorem 5.3.9"),
    false_neighbours=[
        Neighbour("any number of sellers", where="star >= 3"),
        Neighbour("stars of any size", where="players >= 4"),
    ],
    share=0.2,
)

hotelling_cycle_regret = Claim(
    "hotelling-cycle-regret",
    Eq(max_regret, lost_regret + split * ((players - 2) * star + 1) / players**2),
    over="star-rotation",
    summary="The exact regret of the rotation.",
    source=ligett("Theorem 5.3.9", derived=True),
    attained_by=lambda: [star_rotation.example(players=4, star=3, split=each) for each in (0, 1)],
    false_neighbours=[Neighbour("the same wherever stranded customers go", Eq(max_regret, lost_regret))],
    share=0.2,
)

hotelling_cycle_mixed = Claim(
    "hotelling-cycle-mixed",
    "correlation > 0 and uncoupled_regret > 0",
    over="star-rotation",
    where="star >= 2",
    parameters={"players": Integer(2, 4)},
    summary="The rotation is no mixed Nash equilibrium: not its joint distribution, nor the product of its marginals.",
    source=ligett("Section 5.3.4"),
    false_neighbours=[Neighbour("towns no larger than the hamlet", where=())],
    share=0.03,
)

hotelling_internal_cycle = Claim(
    "hotelling-internal-cycle",
    "internal_regret <= 0 and nash_rounds == 0",
    over="alternating-crowd",
    where="team >= 3",
    summary="Two teams that crowd together by turns are a correlated equilibrium in which no round is a Nash.",
    source=ligett("Section 5.3.4, footnote 4"),
    examples=lambda: alternating_crowd.example(team=3, split=1),
    false_neighbours=[
        Neighbour("teams of any size", where=()),
        Neighbour("correlated play is Nash in every round", "nash_rounds >= 1", where="internal_regret <= 0"),
    ],
    share=0.05,
)
