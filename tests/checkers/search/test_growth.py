"""The search follows sizes upward, traces plain Python, and says what it covered."""

import json
from fractions import Fraction
from random import Random

import numpy as np
import pytest
from hypothesis import find
from pigou.bounds import Claim
from pigou.checkers import analyze, cases, check, hunt, quantity, register, scale, verify, worst
from pigou.checkers.coverage import covered
from pigou.checkers.question import Question
from pigou.checkers.search.moves import Search
from pigou.checkers.search.shrinking import shrunk
from pigou.checkers.search.work import Work
from pigou.checkers.trial import measure
from pigou.core.tracing import Trace
from pigou.games import LinksGame, ResourceGame, Undefined
from pigou.generators import FAMILIES, Array, Choice, Integer, family, instances
from pigou.generators.growth import FILLS, larger_sizes, regularised, resized, step_up
from pigou.generators.recipes import point_from, recipe_of
from pigou.generators.space import Space


@pytest.mark.parametrize(
    ("formula", "over", "where"),
    [
        ("pota <= 2.2", "symmetric-congestion", None),
        ("poa_pure <= 1", "identical-links", "links == 4"),
        ("poa_pure <= 100", "polynomial-congestion", None),
        ("pota <= 2", "affine-congestion", "players == 10"),
        ("poa_greedy <= 1.7", "identical-links", "players == 7 and links == 4"),
        ("poa_pure <= 2.1", "related-links", "players == 5 and links == 4"),
        ("best_pure <= 1.2*best_ce", "cost-sharing", "players == 3"),
        ("best_ce <= 2*opt", "cost-sharing", "players == 4"),
        (
            "duality_gap <= 5.8*loss_range/rounds",
            "zero-sum-play:expected:alternating:regret-matching-plus",
            "rows <= 3",
        ),
        ("pos <= 4/3", "affine-congestion", "players == 3"),
        ("regret*rounds <= 3.06", "cost-sequences", "actions == 3 and rounds == 20"),
    ],
)
def test_a_statement_that_holds_at_the_usual_sizes_falls(formula, over, where):
    result = hunt(formula, over, where)
    assert verify(result.witness)
    assert result.furthest >= result.closeness > 1


@quantity(LinksGame)
def longest_first(case):
    loads = [0] * len(case.instance.speeds)
    for weight in sorted(case.instance.weights, reverse=True):
        loads[loads.index(min(loads))] += weight
    return Fraction(max(loads), 1)


def test_plain_python_gets_the_programs():
    register(longest_first)
    result = hunt("longest_first <= 1.22*opt", "identical-links", "links == 3 and players == 7")
    assert result.ways["traced"]
    assert 9 * result.witness.values["longest_first"] <= 11 * result.witness.values["opt"]  # Graham's bound


def test_her_family_is_traced_up_to_a_limit_that_is_only_approached():
    @family(
        ResourceGame,
        resources=Integer(2, 6, most=200),
        uses=Array(Integer(0, 1), 4, 2, "resources"),
        costs=Array(Integer(1, 12, most=10**9), "resources"),
    )
    def even_split(uses, costs):
        return ResourceGame(
            sense="cost",
            schedules={"even": {"social": [1] * 4, "each": [Fraction(1, load) for load in (1, 2, 3, 4)]}},
            resources={f"r{e}": {"schedule": "even", "scale": cost} for e, cost in enumerate(costs)},
            players=[
                {"strategies": [[f"r{e}" for e, is_in in enumerate(row) if is_in] for row in rows]} for rows in uses
            ],
        )

    assert 2 < hunt("pos <= 2", even_split).witness.values["pos"] < Fraction(25, 12)  # the harmonic number


def test_code_that_cannot_be_traced_is_named():
    @quantity(LinksGame)
    def digits(case):
        return sum(len(str(each)) for each in case.instance.weights)

    register(digits)
    result = hunt("digits <= 4*players", "identical-links", effort="quick")
    assert any("could not be traced" in note and "test_growth.py" in note for note in result.notes)


def test_her_code_is_given_up_at_sizes_where_it_would_run_for_hours():
    @quantity(LinksGame)
    def idling(case):
        return sum(0 for _ in range(20 ** len(case.instance.weights)))

    register(idling)
    result = hunt("idling <= 1", "identical-links", effort="quick")
    assert (result.verdict, result.searched["players"][1] < 7) == ("held", True)
    assert result.skipped


def test_her_code_is_paid_for_where_it_turns_an_instance_away():
    @quantity(LinksGame)
    def laboured(case):
        return sum(1 for _ in range(100_000))

    register(laboured)
    search = Search(Question(Claim("never", "opt <= 1", "identical-links", "laboured == 0")), 0)
    search.run(2000)
    assert 0 < search.outside < 40  # each takes about 100 units


def simulating(steps):
    @family(LinksGame, jobs=Integer(2, 4, most=30), weights=Array(Integer(1, 9), "jobs"))
    def simulated(weights):
        sum(1 for _ in range(steps(len(weights))))
        return LinksGame(speeds=[1, 1], weights=weights)

    return simulated


def test_her_recipe_is_paid_for():
    search = Search(Question(Claim("slow", "poa_pure <= 4/3", simulating(lambda jobs: 100_000))), 0)
    search.run(2000)
    assert 5 < search.ways.total() < 40  # each takes about 100 units


def test_her_recipe_is_given_up_at_sizes_where_it_would_run_for_hours():
    result = hunt("opt <= 9*jobs", simulating(lambda jobs: 10**jobs), effort="quick")
    assert (result.verdict, 4 <= result.searched["jobs"][1] < 7) == ("held", True)


@family(LinksGame, jobs=Integer(3, 5, most=12), weights=Array(Integer(1, 9), "jobs"))
def unlike_jobs(weights):
    if len(set(weights)) < 3:
        raise Undefined("too alike")
    return LinksGame(speeds=[1, 1], weights=weights)


def test_her_recipe_is_paid_for_in_shrinking():
    built = []

    @family(LinksGame, padding=Array(Integer(0, 9), 300))
    def rigid(padding):
        built.append(sum(each for each in range(200_000)))
        return LinksGame(speeds=[1, 1], weights=[1, 1, 2, 2] if min(padding) == 9 else [1])

    question, point = Question(Claim("rigid", "poa_pure <= 1", rigid)), {"padding": np.full(300, 9, object)}
    smallest, _ = shrunk(measure(question, rigid.at(point)), point, 0, Work(question))
    assert smallest.refutes
    assert len(built) < 100  # of 1,200 simpler points


def test_a_recipe_may_decline_a_point():
    result = hunt("opt <= 2", unlike_jobs, effort="quick")
    assert sorted(result.witness.game.weights) == [1, 2, 3]
    assert verify(result.witness)
    assert check(Claim("simulated", "cost >= opt", unlike_jobs), effort="normal")[0].verdict == "held"
    assert worst("opt", unlike_jobs, "jobs == 3", effort="quick").at_least == 15  # 9 against 8 + 7
    assert sorted(find(instances(unlike_jobs), lambda game: True).weights) == [1, 2, 3]
    assert len(set(find(cases(unlike_jobs), lambda case: True).instance.weights)) >= 3


def test_entries_that_are_tuples_grow_like_any_others():
    @family(LinksGame, count=Integer(1, 2, most=6), pairs=Array(Choice((1, 2), (2, 3)), "count"))
    def paired(pairs):
        return LinksGame(speeds=[1], weights=[weight for pair in pairs for weight in pair])

    result = hunt("opt <= 30", paired, effort="quick")
    assert (result.verdict, result.closeness) == ("held", 1)


def test_a_dear_counterexample_is_not_given_up_once_floats_have_shown_it():
    @quantity(LinksGame)
    def late(case):
        if len(case.instance.weights) < 5:
            return 0
        return 2 + sum(0 for _ in range(2_000_000 * case.exactly))

    register(late)
    assert hunt("late <= 1", "identical-links", "links == 2", effort="quick").verdict == "refuted"


@pytest.mark.parametrize("entry", [Integer(-5, 5), Integer(5, 5), Integer(-9, -2, most=-1)], ids=str)
def test_no_regular_point_leaves_its_range(entry):
    numbers = family(LinksGame, count=Integer(1, 4, most=9), values=Array(entry, "count"))(lambda values: None)
    space, random = Space(numbers), Random(0)
    assert all(numbers.has(regularised(space, larger_sizes(space, random, 1), random)) for _ in range(400))


def test_a_climb_finds_its_way_into_a_rare_hypothesis():
    @quantity(LinksGame)
    def spread(case):
        return sum(abs(weight - 3 * job) for job, weight in enumerate(case.instance.weights, start=1)) % 10**9

    register(spread)
    result = hunt("opt <= 1", "identical-links", "players == 5 and spread == 0", effort="quick")
    assert sorted(result.witness.game.weights) == [3, 6, 9, 12, 15]


def test_a_sum_of_quotients_is_traced_to_first_order():
    trace = Trace([2.0, 3.0, 5.0])
    a, b, c = trace.unknowns()
    total = a / b + b / c + 1 + c / a
    trace.point[:-1] += [1e-3, -2e-3, 1e-3]
    x, y, z = trace.point[:-1]
    assert total.value == pytest.approx(x / y + y / z + 1 + z / x, abs=1e-5)


def test_a_trace_gives_the_value_throughout_its_cell():
    def function(a, b, c):
        return max(a + 2 * b, 3 * c) / (min(a, c) + 1) if a < b + c else abs(a - 4 * b) / Fraction(7, 2)

    random, inside = Random(0), 0
    for _ in range(50):
        trace = Trace([random.uniform(0, 5) for _ in range(3)])
        traced = function(*trace.unknowns())
        for other in ([random.uniform(0, 5) for _ in range(3)] for _ in range(10)):
            trace.point[:-1] = other
            if all(row.form @ trace.point > 0 for row in trace.rows):
                inside += 1
                assert traced.value == pytest.approx(function(*other))
    assert inside > 50


@pytest.mark.parametrize("name", ["affine-congestion", "polynomial-congestion", "related-links", "hotelling", "cut"])
def test_grown_and_regular_points_are_members(name):
    space, random = Space(FAMILIES[name]), Random(0)
    for _ in range(30):
        point = space.draw(random)
        grown = resized(space.family, point, step_up(space, point, random), random.choice(FILLS), random)
        for each in (grown, regularised(space, larger_sizes(space, random, 1), random)):
            assert point_from(space.family, recipe_of(each)) is not None


@family(LinksGame, players=Integer(1, 3, most=6))
def crowd(players):
    return LinksGame(speeds=[1], weights=[1] * players)


def test_a_bound_that_is_reached_at_the_edge_is_not_called_tight():
    result = hunt("opt <= 6", crowd, effort="quick")
    assert (result.verdict, result.closeness, result.tight) == ("held", 1, False)
    assert (result.searched, result.rising) == ({"players": (1, 6)}, ("players",))
    assert hunt("opt <= 6", crowd, "players <= 6", effort="quick").tight
    assert not covered({"players": {2: 1.0, 3: 1.0}}, ())["rising"]


def test_worst_tells_a_value_attained_from_one_approached():
    attained, approached = (worst(name, "cost-sharing", "players == 3", effort="quick") for name in ("poa_pure", "pos"))
    assert (attained.at_least, attained.at_most, attained.tends_to) == (3, 3, None)
    assert approached.at_least < approached.tends_to == approached.at_most == Fraction(11, 6)
    for each, name in ((attained, "poa_pure"), (approached, "pos")):
        assert verify(each.witness) and verify(each.proof)
        assert analyze(each.witness.game, [name])[name] == each.at_least


def test_a_limit_below_the_proved_bound_is_not_offered_as_the_supremum():
    found = worst("pos", "cost-sharing", "players <= 3 and resources <= 2", effort="quick")
    assert found.tends_to < found.at_most
    assert found.notes[-1].endswith("other instances may pass it")


def test_worst_by_the_clock_ends_on_meeting_the_proved_bound():
    found = worst("pota", "affine-congestion", time=10**6)
    assert found.at_least == found.at_most == Fraction(5, 2)


def test_worst_by_the_clock_joins_the_proof_of_one_search_to_the_witness_of_another():
    found = worst("poa_pure", "weighted-congestion", time=10, workers=2)
    assert found.at_most == pytest.approx((3 + 5**0.5) / 2)
    assert 5 / 2 < found.at_least == found.witness.values["poa_pure"]
    assert verify(found.witness)
    assert verify(found.proof)
    assert not any("no upper bound" in note for note in found.notes)


def test_the_ranges_searched_hold_a_witness_that_was_constructed():
    found = worst("poa_pure", "cost-sharing", "players == 6", effort="quick")
    assert found.at_least == 6
    assert found.searched["resources"][1] >= len(found.witness.game.resources)


def test_worst_follows_a_negative_value_and_proves_nothing_of_sampled_code():
    found = worst("-opt - 1", crowd, effort="quick")
    assert (found.at_least, found.at_most) == (-2, None)


def test_worst_along_a_size_at_the_prompt(pigou):
    status, found, _ = pigou("worst", "poa_greedy", "--over", "affine-congestion", "--along", "players=2..4", "--json")
    assert (status, found["points"]) == (0, [[2, "2"], [3, "5/2"], [4, "11/4"]])
    assert json.loads(open(found["rows"][2]["proof"]).read())["claim"] == "poa_greedy <= 11/4"  # noqa: PTH123, SIM115


def test_scale_never_falls_where_the_smaller_game_still_fits():
    values = [value for _, value in scale("pos", "affine-congestion", "players=2..6", effort="quick").points]
    assert values == sorted(values)


def test_a_rounding_error_over_zero_is_not_the_closest_call():
    @quantity(LinksGame, evidence="numerical")
    def residue(case):
        return 1e-14 + (len(case.instance.weights) - 1) / 2

    register(residue)
    result = hunt("residue <= players - 1", crowd, effort="quick")
    assert (result.verdict, result.closeness) == ("held", pytest.approx(1 / 2))
