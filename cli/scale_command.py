"""pigou scale"""

from ..checkers import scale
from ..checkers.selection import run_file
from ..reports.documents import scale_document
from ..reports.terminal import growth_table
from .options import OUT, Effort, Formula, Json, Out, Over, Seed, Using, Where
from .output import progress_bar, show, show_json


def run(
    quantity: Formula,
    /,
    *,
    over: Over,
    along: str,
    against: str | None = None,
    where: Where = None,
    effort: Effort = "normal",
    using: Using = (),
    seed: Seed = 0,
    out: Out = OUT,
    json: Json = False,
) -> int:
    """Maximise a quantity along a growing size, and fit its exponent.

    Parameters
    ----------
    quantity
        A quantity such as pota, or a formula in several.
    along
        A parameter and its sizes: players=2..4096 doubles from one to the other; players=2,3,5 lists them.
    against
        A second quantity to measure on the same instances, such as uniform_cost.
    """
    for path in using:
        run_file(path)
    with progress_bar("scaling") as progress:
        growth = scale(quantity, over, along, where=where, against=against, effort=effort, seed=seed, progress=progress)
    if json:
        show_json(scale_document(growth))
    elif growth.exponent is None:
        show(growth_table(growth), "", "no exponent: fewer than two values are positive and finite")
    else:
        interval = ", between {:.3f} and {:.3f}".format(*growth.interval) if growth.interval else ""
        show(growth_table(growth), "", f"exponent {growth.exponent:.3f}{interval}")
    return 0
