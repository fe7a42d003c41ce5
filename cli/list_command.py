"""pigou list"""

from typing import Literal

from ..reports.entries import SECTIONS
from .options import Json
from .output import show, show_json


def run(
    section: Literal["claims", "families", "quantities", "learners"] | None = None, /, *, json: Json = False
) -> int:
    """List claims, families, quantities and learners.

    Parameters
    ----------
    section
        List only these.
    """
    listed = {
        name: [(entry.name, entry.summary.partition("\n")[0]) for entry in entries()]
        for name, entries in SECTIONS.items()
        if section in (None, name)
    }
    if json:
        show_json(
            {name: [{"name": entry, "summary": summary} for entry, summary in rows] for name, rows in listed.items()}
        )
        return 0
    for name, rows in listed.items():
        width = max(len(entry) for entry, _ in rows)
        show("\n".join([name.capitalize(), *[f"  {entry:{width}}  {summary}" for entry, summary in rows], ""]))
    return 0
