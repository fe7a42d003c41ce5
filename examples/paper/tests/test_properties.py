from hypothesis import given, settings
from learners import shrinking_weights
from pigou.checkers import analyze, assert_holds, assert_holds_on, assert_refuted, check_learner
from pigou.dynamics import simulate
from pigou.generators import games_with_plays, instances
from rush_hour import RushHour, rush_hour

few = settings(max_examples=20, deadline=None, derandomize=True)


def test_the_best_equilibrium_need_not_be_optimal():
    assert_refuted("pos <= 1", over=rush_hour)


def test_without_spill_the_bound_for_congestion_games_applies():
    assert_holds("pota <= 5/2", over=rush_hour, where="spill == 0 and players == 2")


@few
@given(instances(rush_hour, where="players <= 3"))
def test_a_higher_toll_everywhere_is_paid_by_everyone(game):
    dearer = game.changed(tolls=[toll + 1 for toll in game.tolls])
    assert analyze(dearer, "opt")["opt"] == analyze(game, "opt")["opt"] + game.commuters


@few
@given(games_with_plays(rush_hour))
def test_the_largest_crowd_pays_for_itself(pair):
    assert_holds_on("cost >= peak^2", *pair)


def test_our_learners_come_near_equilibrium():
    game = RushHour(commuters=3, tolls=[0, 1, 2], spill="1/2")
    play = simulate(game, shrinking_weights, rounds=5000).play
    assert analyze(game, "max_regret", play)["max_regret"] < 0.2


def test_our_learner_keeps_her_guarantee():
    assert check_learner(shrinking_weights, effort="quick").verdict == "held"
