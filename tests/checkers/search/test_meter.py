"""Counting what a user's code does."""

import pytest
from pigou.checkers.question import Question, asked
from pigou.checkers.search.meter import CALLS, Meter
from pigou.core.steps import TooSlow
from pigou.games import LinksGame
from pigou.generators import Integer, family


@family(LinksGame, heavy=Integer(1, 5))
def two_jobs(heavy):
    return LinksGame(speeds=[1, 1], weights=[1, heavy])


def leaves_generators_unfinished():
    return [any(each for each in range(5)) for _ in range(1000)]


def only_resumes_a_generator():
    return sum(each for each in range(10_000))


@pytest.mark.parametrize("code", [leaves_generators_unfinished, only_resumes_a_generator])
@pytest.mark.parametrize("calls", range(20, 28))
def test_her_code_is_stopped_whichever_call_passes_the_limit(code, calls):
    meter = Meter(Question(asked("pota <= 2", two_jobs, None, None)))
    with pytest.raises(TooSlow), meter.counting(calls / CALLS) as count:
        code()
    assert calls - 1 <= count.calls <= calls + 3


def test_watching_is_charged_for_and_is_rare():
    meter, charged = Meter(Question(asked("pota <= 2", two_jobs, None, None))), []
    for _ in range(10):
        with meter.watching((0,), 100, charged.append):
            only_resumes_a_generator()
    assert len(charged) == 1
    assert charged[0] > meter.hers((0,)) > 5000 / CALLS
