"""The files that a check leaves in its output folder."""

from collections.abc import Sequence
from pathlib import Path

from ..checkers.results import Result
from ..games.formats.documents import as_json
from ..games.formats.files import write_text
from .documents import check_document
from .junit import as_junit


def write_report(results: Sequence[Result], out: str | Path) -> list[Path]:
    files = {"results.json": as_json(check_document(results)), "junit.xml": as_junit(results)}
    return [write_text(Path(out) / name, text) for name, text in files.items()]
