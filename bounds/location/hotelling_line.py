"""Three sellers on a street never settle: the outer two close in on the middle one, who then jumps out."""

from ..claim import Claim, Neighbour
from ..sources import ligett

hotelling_line = Claim(
    "hotelling-line",
    "pure_equilibria < 1",
    over="hotelling-line",
    where="players == 3 and locations >= 5",
    summary="Three sellers on a line have no pure equilibrium. The thesis says so of a continuum; "
    "evenly spaced locations must number at least five.",
    source=ligett("Section 5.3.1", derived=True),
    false_neighbours=[
        Neighbour("two sellers", where="players == 2 and locations >= 5"),
        Neighbour("four sellers", where="players == 4 and locations >= 5"),
        Neighbour("four locations", where="players == 3 and locations >= 4"),
    ],
    share=0.2,
)
