"""pigou check"""

from ..checkers import check
from ..checkers.describing import described
from ..reports import write_report
from ..reports.documents import check_document
from ..reports.terminal import results_table, tally
from .options import CORES, OUT, Effort, Json, Out, Seed, Workers
from .output import progress_bar, show, show_json


def run(
    *claims: str,
    effort: Effort = "normal",
    seed: Seed = 0,
    workers: Workers = CORES,
    out: Out = OUT,
    json: Json = False,
) -> int:
    """Check claims, and write a report.

    Parameters
    ----------
    claims
        Ids, patterns such as 'hotelling-*', or Python files of claims. By default, the whole catalogue.
    """
    with progress_bar("checking") as progress:
        results = check(*claims, effort=effort, seed=seed, workers=workers, out=out, progress=progress)
    files = write_report(results, out)
    surprises = [result for result in results if not result.as_expected]
    if json:
        show_json(check_document(results))
    else:
        show(
            results_table(results),
            *[f"\n{result.id}\n{described(result)}" for result in surprises],
            "",
            tally(results),
        )
        show(*[f"witness: {each.witness_path}" for each in results if each.as_expected and each.witness_path])
        show(f"wrote {', '.join(map(str, files))}")
    return 1 if any(result.verdict != "undecided" for result in surprises) else 3 if surprises else 0
