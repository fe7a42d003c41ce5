"""Printing, and the progress bar."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from rich.console import Console

from ..games.formats.documents import as_json


def show(*items: Any) -> None:
    """Print text as it is, and tables to fit the terminal or, in a log, at their full width."""
    console = Console(width=None if sys.stdout.isatty() else 200, markup=False, highlight=False, emoji=False)
    for item in items:
        console.print(item, soft_wrap=isinstance(item, str))


def show_json(document: object) -> None:
    sys.stdout.write(as_json(document))


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[int, int], None]]:
    from rich import progress

    columns = (
        *progress.Progress.get_default_columns()[:2],
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
    )
    console = Console(stderr=True)
    with progress.Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
