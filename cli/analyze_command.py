"""pigou analyze"""

from pathlib import Path

from ..checkers import analyze
from ..checkers.selection import run_file
from ..reports.documents import analysis_document
from ..reports.terminal import analysis_table, applied_table
from .options import Json, Using
from .output import show, show_json


def run(file: Path, /, *, only: tuple[str, ...] = (), using: Using = (), json: Json = False) -> int:
    """Solve one game: its optimum, equilibria, prices of anarchy, and the claims that apply to it.

    Parameters
    ----------
    file
        A game as .json, .toml or .nfg, or a witness.
    only
        The quantities wanted, such as opt,worst_cce.
    """
    for path in using:
        run_file(path)
    analysis = analyze(file, [name for names in only for name in names.lower().replace(",", " ").split()])
    if json:
        show_json(analysis_document(analysis, with_claims=not only))
    else:
        show(analysis_table(analysis), *["", applied_table(analysis)] if not only and analysis.claims else [])
    return 2 if analysis.too_large and (only or "opt" in analysis.too_large) else 0
