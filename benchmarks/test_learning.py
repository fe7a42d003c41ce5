"""Self-play by Hedge, beside the numpy loops that a researcher would write.

On a matrix the baseline takes its quickest form: it multiplies mixed strategies through, and neither draws
actions nor records the joint play, both of which pigou does. On the congestion game both sides draw.
"""

import numpy as np
import pytest
from pigou.dynamics import simulate, simulate_many
from pigou.games import CongestionGame, NormalFormGame

RUNS = 1000


def weights(total_loss, rate):
    unscaled = np.exp(-rate * (total_loss - total_loss.min(axis=-1, keepdims=True)))
    return unscaled / unscaled.sum(axis=-1, keepdims=True)


def matrix(size):
    costs = np.random.default_rng(size).integers(0, 101, (2, size, size))

    def baseline(rounds, batch):
        rate, (row_costs, column_costs) = np.sqrt(8 * np.log(size) / rounds), costs / 100
        rows, columns, paid = np.zeros((*batch, size)), np.zeros((*batch, size)), np.zeros(batch)
        for _ in range(rounds):
            x, y = weights(rows, rate), weights(columns, rate)
            loss = y @ row_costs.T
            paid += np.einsum("...a,...a", x, loss)
            rows += loss
            columns += x @ column_costs
        return 100 * (paid - rows.min(axis=-1)) / rounds

    return NormalFormGame.from_arrays(*costs, sense="cost"), baseline


def congestion(players):
    random, resources = np.random.default_rng(players), np.arange(2 * players)
    slopes, constants = random.integers(1, 6, len(resources)), random.integers(0, 6, len(resources))
    uses = random.permuted(np.tile(resources < 3, (players, players, 1)), axis=-1).astype(float)
    game = CongestionGame(
        resources={str(e): f"{slopes[e]}*x + {constants[e]}" for e in resources},
        players=[{"strategies": [list(map(str, used.nonzero()[0])) for used in mine]} for mine in uses],
    )

    def baseline(rounds, batch):
        rate = np.sqrt(8 * np.log(players) / rounds) / (uses @ (slopes * players + constants)).max()
        totals, paid, everyone = np.zeros((*batch, players, players)), np.zeros(batch), np.arange(players)
        for _ in range(rounds):
            drawn = (weights(totals, rate).cumsum(axis=-1)[..., :-1] < random.random((*batch, players, 1))).sum(axis=-1)
            held = uses[everyone, drawn]
            delays = slopes * (held.sum(axis=-2, keepdims=True) - held + 1) + constants
            totals += np.einsum("pse,...pe->...ps", uses, delays)
            paid += np.einsum("...e,...e", held[..., 0, :], delays[..., 0, :])
        return (paid - totals[..., 0, :].min(axis=-1)) / rounds

    return game, baseline


def assert_both_learn(run, ours, theirs):
    assert max(ours, theirs) <= 2 * run.guarantees[0]


@pytest.mark.parametrize(
    ("build", "size", "target"),
    [(matrix, 10, 50), (matrix, 100, 5), (congestion, 4, 50)],
    ids=["10x10", "100x100", "congestion"],
)
def test_one_run_of_self_play(versus, build, size, target):
    (game, baseline), rounds = build(size), 100_000
    run, regret = versus(lambda: simulate(game, "hedge", rounds), lambda: baseline(rounds, ()), target)
    assert_both_learn(run, run.regrets[0], regret)


@pytest.mark.parametrize(
    ("build", "size", "target"),
    [(matrix, 10, 2), (matrix, 100, 1), (congestion, 4, 2)],
    ids=["10x10", "100x100", "congestion"],
)
def test_batch_of_self_play(versus, build, size, target):
    (game, baseline), rounds = build(size), 1000
    runs, regrets = versus(
        lambda: simulate_many(game, "hedge", rounds, runs=RUNS), lambda: baseline(rounds, (RUNS,)), target, rounds=3
    )
    assert_both_learn(runs[0], sum(run.regrets[0] for run in runs) / RUNS, regrets.mean())
