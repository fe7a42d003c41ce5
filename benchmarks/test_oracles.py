"""The two oracle reductions beside plain numpy loops of the same algorithms, on ten actions and on ten sets."""

import math

import numpy as np
import pytest
from pigou.dynamics.oracles import BanditReduction, Costs, Problem, Reduction, actions, set_cover
from scipy.optimize import nnls

SIZE = 10
HOLDS = np.random.default_rng(0).random((SIZE, 20)) < 0.4


def cheapest(weights):
    decision = np.zeros(SIZE)
    decision[weights.argmin()] = 1
    return decision


def greedy(weights):
    decision, left = np.zeros(SIZE), HOLDS.any(axis=0)
    while left.any():
        gains = HOLDS[:, left].sum(axis=1)
        best = np.where(gains > 0, weights / np.maximum(gains, 1), np.inf).argmin()
        decision[best], left = 1, left & ~HOLDS[best]
    return decision


PROBLEMS = {
    "actions": (lambda: actions(SIZE), cheapest),
    "set_cover": (lambda: set_cover(map(np.flatnonzero, HOLDS)), greedy),
}


def project(point, mean, target, ask, tuning):
    """`ask` gives the nearest legal weights, and the oracle's answer to them."""
    calls = 0
    while True:
        away, calls = point - target, calls + 1
        nearest, answer = ask(away)
        gap = np.linalg.norm(nearest - away)
        pushed = answer + tuning.correction * (nearest - away) / gap if gap**2 > 1e-16 * (away @ away) else answer
        move = pushed - point
        progress = -move @ away
        if progress <= tuning.tolerance:
            return point, mean, calls
        share = tuning.step or min(1, progress / (move @ move))
        point, mean = point + share * move, mean + share * (answer - mean)


def numpy_full_information(oracle, costs, tuning):
    def ask(away):
        nearest = np.maximum(away, 0)
        return nearest, oracle(nearest)

    point = mean = oracle(np.ones(SIZE))
    total = calls = 0
    for weights in costs:
        total += mean @ weights
        point, mean, made = project(point, mean, point - tuning.rate * weights, ask, tuning)
        calls += made
    return total / len(costs), calls


def numpy_bandit(oracle, basis, cycle, rounds, tuning):
    coordinates, random, plain = np.linalg.pinv(basis), np.random.default_rng(0), np.array_equal(basis, np.eye(SIZE))

    def ask(away):
        if plain:
            nearest = np.maximum(away, 0)
            return nearest, oracle(nearest)
        weights = nnls(basis, away)[0]
        return basis @ weights, oracle(weights) @ coordinates

    point = mean = oracle(np.ones(SIZE)) @ coordinates
    total, calls, probed = 0, 0, cycle @ basis.T
    for time in range(rounds):
        weights = probed[time % len(probed)]
        total += mean @ weights
        if random.random() < tuning.exploration:
            probe, target = random.integers(len(basis)), point.copy()
            target[probe] -= tuning.rate * tuning.importance * weights[probe]
            point, mean, made = project(point, mean, target, ask, tuning)
            calls += made
    probing = probed[np.arange(rounds) % len(probed)].mean()
    return (1 - tuning.exploration) * total / rounds + tuning.exploration * probing, calls


@pytest.mark.parametrize(("steps", "rounds"), [("line-search", 2000), ("printed", 400)])
@pytest.mark.parametrize("name", PROBLEMS)
def test_oracle_reduction(versus, name, steps, rounds):
    build, oracle = PROBLEMS[name]
    problem, costs = build(), np.random.default_rng(1).random((rounds, SIZE)) ** 3

    def learner():
        return Reduction(problem, rounds, math.sqrt(SIZE), steps=steps)

    ours, (cost, _) = versus(
        lambda: learner().run(costs), lambda: numpy_full_information(oracle, costs, learner().tuning), 50
    )
    assert ours.cost == pytest.approx(cost, rel=0.01)


@pytest.mark.parametrize(("name", "rounds"), [("actions", 3000), ("set_cover", 100)])
def test_oracle_bandit(versus, name, rounds):
    build, oracle = PROBLEMS[name]
    problem, cycle = build(), np.random.default_rng(1).random((50, SIZE)) / (1 if name == "actions" else SIZE)
    tuned = BanditReduction(problem, rounds)
    ours, (cost, _) = versus(
        lambda: BanditReduction(problem, rounds, steps="line-search").run(Costs([(cycle, rounds)])),
        lambda: numpy_bandit(oracle, tuned.basis, cycle, rounds, tuned.tuning),
        50,
    )
    assert ours.cost == pytest.approx(cost, rel=0.1)


def test_oracle_bandit_on_a_long_run(versus):
    cycle, rounds = np.array([[0.0] + [1] * (SIZE - 1)]), 300_000
    tuned = BanditReduction(actions(SIZE), rounds)
    ours, (cost, _) = versus(
        lambda: BanditReduction(actions(SIZE), rounds, steps="line-search").run(Costs([(cycle, rounds)])),
        lambda: numpy_bandit(cheapest, tuned.basis, cycle, rounds, tuned.tuning),
        50,
    )
    assert ours.cost == pytest.approx(cost, rel=0.1)


@pytest.mark.parametrize("steps", ["line-search", "pairwise"])
def test_oracle_reduction_with_a_plain_function(versus, steps):
    """The numpy loop searches along lines in both cases."""
    problem, costs = Problem(cheapest, SIZE, radius=1), np.random.default_rng(1).random((2000, SIZE)) ** 3

    def learner():
        return Reduction(problem, len(costs), math.sqrt(SIZE), steps=steps)

    ours, (cost, _) = versus(
        lambda: learner().run(costs), lambda: numpy_full_information(cheapest, costs, learner().tuning), 2
    )
    assert ours.cost == pytest.approx(cost, rel=0.01)
