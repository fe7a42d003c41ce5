"""pigou verify"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from ..checkers.describing import exhibited
from ..checkers.verifier import verify
from ..games.model import FORMAT
from .options import Json, Using
from .output import show, show_json


def run(
    witness: Path,
    /,
    *,
    export: Annotated[Path | None, Parameter(alias="--out")] = None,
    using: Using = (),
    json: Json = False,
) -> int:
    """Recheck a witness from the definitions, in exact arithmetic and with no solver.

    Parameters
    ----------
    witness
        A witness file, as check, hunt and audit write them.
    export
        A folder to write the verified witness into: as LaTeX, as a .nfg game, and as rounds of play in CSV.
    """
    for path in using:
        from ..checkers.selection import run_file

        run_file(path)
    outcome = verify(witness)
    claim = outcome.witness.claim
    files = []
    if export and outcome:
        from ..reports import exports

        files = list(map(str, exports.export(outcome.witness, export)))
    if json:
        show_json(
            {"format": FORMAT, "verified": bool(outcome), "claim": claim, "reason": outcome.reason, "exports": files}
        )
    elif outcome:
        hypotheses = [f"although {' and '.join(outcome.witness.hypotheses)}"] * bool(outcome.witness.hypotheses)
        show(f"verified: {claim} is false here", *hypotheses, "", exhibited(outcome.witness))
        show(*[f"exported: {each}" for each in files])
    else:
        show(f"rejected: {outcome.reason}")
    return 0 if outcome else 1
