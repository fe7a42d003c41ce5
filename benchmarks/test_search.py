"""Time to a shrunk counterexample, beside plain Hypothesis with a cvxpy model; and two workers beside one."""

import time

import pytest
from hypothesis import HealthCheck, given, seed, settings
from pigou.checkers import check, hunt
from pigou.generators import instances
from pigou.solvers import Reference

PATIENCE = 20  # seconds after which the baseline gives up; its ratio is then only a lower bound
FALSE_BOUNDS = {
    "affine": (2.49, "affine-congestion", None),
    "weighted": (2.5, "weighted-congestion", None),
    "quadratic": (9.5, "polynomial-congestion", "degree == 2"),
    "two links": (1.49, "identical-links", "links == 2"),
    "three links": (1.5, "identical-links", "links == 3"),
    "hotelling": (1.49, "hotelling", "players == 4"),
    "location 2": (2, "location", None),
    "location 2.33": (2.33, "location", "players == 3"),
    "coverage": (1.99, "coverage", None),
}


def by_hypothesis(bound, family, where):
    """Whether it finds a counterexample in time."""
    give_up, found = time.process_time() + PATIENCE, []

    @seed(0)
    @settings(max_examples=10**9, database=None, deadline=None, suppress_health_check=list(HealthCheck))
    @given(instances(family, where))
    def holds(game):
        if time.process_time() > give_up:
            raise KeyboardInterrupt  # the one exception that Hypothesis does not take for a failure
        model = Reference(game)
        worst, best = model.extreme_equilibrium(), model.optimum()
        larger, smaller = (-best, -worst) if game.maximises else (worst, best)
        found.append(larger > bound * smaller + 1e-6)
        assert not found[-1]

    with pytest.raises((AssertionError, KeyboardInterrupt)):
        holds()
    return any(found)


@pytest.mark.parametrize("name", FALSE_BOUNDS)
def test_counterexample(versus, capsys, name):
    bound, family, where = FALSE_BOUNDS[name]
    ours, found = versus(
        lambda: hunt(f"pota <= {bound}", family, where), lambda: by_hypothesis(*FALSE_BOUNDS[name]), 100, rounds=2
    )
    assert ours.verdict == "refuted"
    seconds = []
    for number in range(10):
        start = time.process_time()
        if hunt(f"pota <= {bound}", family, where, seed=number, time=5).verdict == "refuted":
            seconds.append(time.process_time() - start)
    with capsys.disabled():
        print(f"\n{name}: {len(seconds)} seeds of 10, in at most {max(seconds):.2f} s; Hypothesis found one: {found}")


def test_two_workers_beside_one(benchmark, capsys):
    def seconds(workers):
        start = time.perf_counter()
        results = check("hotelling-*", "valid-*", effort="deep", workers=workers)
        return time.perf_counter() - start, results

    (two, ours), (one, same) = benchmark.pedantic(seconds, (2,), rounds=1), seconds(1)
    with capsys.disabled():
        print(f"\none worker {one:.1f} s, two {two:.1f} s by the clock: {one / two:.2f} times")
    assert ours == same
