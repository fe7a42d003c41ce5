"""Results as tables for a terminal."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from ..checkers.analysis import Analysis
from ..checkers.describing import shown
from ..checkers.results import Growth, Result
from ..games.numbers import rounded


def table(header: Sequence[str], rows: Iterable[Sequence[str | Text]], right: Sequence[str] = ()) -> Table:
    """Cells are plain text, never markup. The columns named in `right` are aligned that way."""
    made = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for index, name in enumerate(header):
        made.add_column(Text(name), justify="right" if name in right else "left", overflow="fold", no_wrap=not index)
    for row in rows:
        made.add_row(*[Text(cell) if isinstance(cell, str) else cell for cell in row])
    return made


def _verdict(result: Result) -> Text:
    if result.as_expected:
        return Text(result.verdict + " ✓", "green")
    return Text(result.verdict + " ✗", "bold red" if result.verdict == "refuted" else "bold yellow")


def _closeness(result: Result) -> str:
    if result.closeness is None:
        return "-"
    return "1 tight" if result.closeness == 1 else f"{rounded(result.closeness):.4g}"


def results_table(results: Sequence[Result]) -> Table:
    rows = [
        (each.id, _verdict(each), _closeness(each), f"{each.instances:,}", f"{each.vacuous:,}", each.evidence)
        for each in results
    ]
    header = ("claim", "verdict", "closeness", "instances", "vacuous", "evidence")
    return table(header, rows, right=header[2:5])


def tally(results: Sequence[Result]) -> str:
    counts = ", ".join(
        f"{count} {verdict}" for verdict, count in Counter(each.verdict for each in results).most_common()
    )
    surprises = sum(not each.as_expected for each in results)
    return f"{counts}; {f'{surprises} not as expected' if surprises else 'all as expected'}"


def analysis_table(analysis: Analysis) -> Table:
    rows = [(name, shown(value), analysis.notes.get(name, "")) for name, value in analysis.items()]
    return table(("quantity", "value", "note" if analysis.notes else ""), rows)


def applied_table(analysis: Analysis) -> Table:
    rows = [
        (each.id, each.outcome, each.note or (f"{each.statement}; closeness {shown(each.closeness)}"))
        for each in sorted(analysis.claims, key=lambda each: each.outcome == "does not apply")
    ]
    return table(("claim", "on this game", ""), rows)


def growth_table(growth: Growth) -> Table:
    columns = [growth.points, *[growth.against_points] * bool(growth.against)]
    rows = [(shown(points[0][0]), *[shown(value) for _, value in points]) for points in zip(*columns)]
    return table([growth.size, growth.quantity, *filter(None, [growth.against])], rows)
