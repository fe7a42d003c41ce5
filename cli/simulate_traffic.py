"""pigou simulate, on a routing game."""

from pathlib import Path

from ..dynamics.traffic import simulate_traffic
from ..games.networks import Routing
from ..reports.terminal import table
from ..reports.traffic import MEANINGS, traffic_document, traffic_values, write_traffic
from .output import show, show_json


def run(game: Routing, learner: str, rounds: int, seed: int, out: Path, json: bool) -> int:
    simulation = simulate_traffic(game, learner, rounds, seed)
    plot, history = write_traffic(simulation, seed, out)
    if json:
        show_json(traffic_document(simulation, seed) | {"plot": str(plot)})
    else:
        rows = [(name, f"{value:.8g}", MEANINGS[name]) for name, value in traffic_values(simulation).items()]
        show(f"{rounds:,} days of {learner}", table(("quantity", "value", ""), rows), f"wrote {plot} and {history}")
    return 0
