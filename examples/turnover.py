"""Efficiency against turnover, for two adaptive learners and for plain Hedge. Writes turnover.svg."""

from pathlib import Path
from random import Random

from pigou.games.kinds.populations import CongestionPopulation, MatchingPopulation
from pigou.reports.turnover import efficiency_curves, turnover_plot

LEARNERS = ["freeze-shifting", "fixed-share", "small-loss-hedge"]
TURNOVERS = [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1]
PLAY = {"turnover": 0, "rounds": 40_000, "epsilon": 0.2}

# Three commuters choose among three roads each. Three lorries are each tied to a road, which changes with them.
roads = "abcdef"
commuting = CongestionPopulation(
    resources=dict.fromkeys(roads, "min(x, 2)^3"),
    types=[[[road] for road in own] for own in ["abc", "cde", "efa", *roads]],
    players=6,
    seats=[[0], [1], [2], [3, 4], [5, 6], [7, 8]],
    **PLAY,
)

# Eight buyers and eight items. Each of 40 types of buyer values three of the items.
random = Random(0)
values = [random.sample([random.randint(50, 100) / 100 for _ in range(3)] + [0] * 5, 8) for _ in range(40)]
market = MatchingPopulation(values=values, players=8, **PLAY)

panels = {
    "congestion game": efficiency_curves(commuting, LEARNERS, TURNOVERS),
    "matching market": efficiency_curves(market, LEARNERS, TURNOVERS),
}
Path("turnover.svg").write_text(turnover_plot(panels), "utf-8")
for title, curves in panels.items():
    print(f"{title:20}", *[f"{rate:7}" for rate in TURNOVERS])
    for learner, curve in curves.items():
        print(f"  {learner:18}", *[f"{value:7.3f}" for value in curve.values()])
