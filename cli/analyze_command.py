"""pigou analyze"""

from pathlib import Path

from ..checkers import analyze
from ..checkers.describing import shown
from ..checkers.selection import run_file
from ..games.errors import InputError
from ..games.networks import Routing
from ..games.numbers import to_json
from ..reports.documents import analysis_document
from ..reports.flows import write_flows
from ..reports.terminal import analysis_table, applied_table, table
from .options import OUT, Json, Out, Unused, Using
from .output import show, show_json
from .reading import PLAINLY, Reading


def run(
    file: Path,
    /,
    *,
    only: tuple[str, ...] = (),
    play: Path | None = None,
    set: tuple[str, ...] = (),
    gap: float = 1e-10,
    reading: Reading = PLAINLY,
    using: Using = (),
    seed: Unused = None,
    workers: Unused = None,
    out: Out = OUT,
    json: Json = False,
) -> int:
    """Solve one game: its optimum, equilibria, prices of anarchy, and the claims that apply to it.

    Parameters
    ----------
    file
        A game as .json, .toml or .nfg; a graph; a TNTP network; or a witness.
    only
        The quantities wanted, such as opt,worst_cce.
    play
        A CSV log of recorded play: a row for each round, a column for each player.
    set
        A value for a free parameter of a quantity or claim, such as beta=2, or byzantine=[0,2] for a set of players.
    gap
        The relative gap to which a routing game is solved.
    """
    for path in using:
        run_file(path)
    if wrong := [each for each in set if "=" not in each]:
        raise InputError(f"--set takes NAME=VALUE, not {wrong[0]!r}")
    pairs = [each.partition("=")[::2] for each in set]
    if wrong := [value for name, value in pairs if name.strip() == "byzantine" and value.strip().isdigit()]:
        raise InputError(f"byzantine is a set of players, numbered from 0; write byzantine=[{wrong[0]}] for that one")
    parameters = {
        name.strip(): value.strip("[] ").replace(",", " ").split() if "," in value or "[" in value else value
        for name, value in pairs
    }
    names = [name for listed in only for name in listed.lower().replace(",", " ").split()]
    analysis = analyze(reading.game(file), names, play, gap=gap, parameters=parameters)
    flows = write_flows(analysis, out) if isinstance(analysis.game, Routing) and not analysis.too_large else None
    if json:
        regrets = {"regrets": list(map(to_json, analysis.regrets))} if play else {}
        show_json(
            analysis_document(analysis, with_claims=not only) | regrets | ({"flows": str(flows)} if flows else {})
        )
    else:
        show(analysis_table(analysis))
        if play:
            show(
                "",
                table(
                    ("player", "regret per round"), [(str(n), shown(each)) for n, each in enumerate(analysis.regrets)]
                ),
            )
        if not only and analysis.claims:
            show("", applied_table(analysis))
        show(*["", f"wrote {flows}"] * bool(flows))
    return 2 if analysis.too_large and (only or "opt" in analysis.too_large) else 0
