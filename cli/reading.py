"""The options that say how to read a game file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from cyclopts import Parameter

from ..games.formats.loading import load


@Parameter(name="*", group="Reading the file")
@dataclass(frozen=True)
class Reading:
    sellers: int | None = None
    "For a graph: the number of sellers."
    limit: str | None = None
    "For a graph: how far customers will travel."
    stranded: Literal["split", "lost"] | None = None
    "For a graph: what becomes of customers who can reach no seller."
    toll_weight: float | None = None
    "For a TNTP network: the cost of one unit of toll."
    distance_weight: float | None = None
    "For a TNTP network: the cost of one unit of length."

    def game(self, path: Path) -> Any:
        return load(path, **{name: value for name, value in vars(self).items() if value is not None})


PLAINLY = Reading()
