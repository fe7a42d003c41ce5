"""How much a user's code does, counted in calls of functions, so that the count is the same on every machine."""

import inspect
import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import FrameType

from ...core.errors import Undefined
from ...core.steps import TooSlow
from ..question import Question

TOO_DEAR = "it is too large for this effort"
CALLS = 1100  # of functions, by a user's code, in the time of one unit of work
WATCHED_EVERY = 64  # instances of one extent
WATCHING = 2  # its cost, as a multiple of that of the code watched
LOADING = ("importlib._bootstrap", "numba.core.dispatcher")  # these import and compile, so only in a fresh process

Extent = tuple[int, ...]  # the logarithm of a game's number of profiles, and then its shape


class _Stop(BaseException):
    """No `except Exception` of hers can take this for a failure of her own."""


@dataclass
class Count:
    calls: int = 0

    @property
    def work(self) -> float:
        """Rounded, so that a stray call changes nothing."""
        return 2 ** (round(2 * math.log2(self.calls + 1)) / 2) / CALLS


class Meter:
    """Her code is watched now and then, to learn what one job takes at each extent."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self._hers: dict[Extent, float] = {}
        self._refused: dict[Extent, float] = {}
        self._unwatched: dict[Extent, int] = {}

    @property
    def least(self) -> float:
        return min(self._hers.values(), default=0.0)

    def hers(self, extent: Extent) -> float:
        """What her code took at that extent, or else a guess from the smaller ones."""
        if extent in self._hers or not self._hers:
            return self._hers.get(extent, 0.0)
        smaller = {other: work for other, work in self._hers.items() if all(map(int.__le__, other, extent))}
        (orbits, *_), work = max(smaller.items(), default=((0,), 0.0))
        lists_profiles = orbits >= 6 and work * CALLS > 4 * 2**orbits
        return max([work * 2 ** min(extent[0] - orbits, 40) * lists_profiles / 1.5, *smaller.values()])

    def refusal(self, extent: Extent) -> float:
        """What her code took to turn an instance away."""
        return self._refused.get(extent, self.hers(extent))

    @contextmanager
    def watching(self, extent: Extent, most: float, charge: Callable[[float], object]) -> Iterator[None]:
        """Learn what her code takes at this extent, if that is due. It is stopped once it passes `most`.

        Watching slows her code down, and `charge` is told by how much work.
        """
        if not self.question.her_code or self._unwatched.get(extent, 0):
            self._unwatched[extent] = self._unwatched.get(extent, 1) - 1
            yield
            return
        with self.counting(most) as count:
            try:
                yield
            except TooSlow:
                self._hers[extent] = max(2 * count.work, self.hers(extent))
                raise
            except Undefined:
                self._refused[extent], self._unwatched[extent] = count.work, WATCHED_EVERY // 8
                raise
            finally:
                charge(WATCHING * count.work)
        self._hers[extent], self._unwatched[extent] = count.work, WATCHED_EVERY

    @contextmanager
    def counting(self, most: float) -> Iterator[Count]:
        """Count the calls that are made from her code, at any depth."""
        count, modules, limit = (
            Count(),
            {getattr(each, "__module__", None) for each in self.question.her_code},
            most * CALLS,
        )
        outermost = loading = None

        def hook(frame: FrameType, event: str, value: object) -> None:
            nonlocal outermost, loading
            if outermost is None:
                outermost = frame if event == "call" and frame.f_globals.get("__name__") in modules else None
            elif event == "return":
                outermost, loading = None if frame is outermost else outermost, None if frame is loading else loading
                if count.calls > limit and value is not None:
                    raise _Stop
            elif loading is None and event != "c_return":
                count.calls += 1
                loading = frame if event == "call" and frame.f_globals.get("__name__") in LOADING else None
                # Python drops what is raised while it closes a generator, so those are stopped as they yield.
                if count.calls > limit and not (event == "call" and frame.f_code.co_flags & inspect.CO_GENERATOR):
                    raise _Stop

        if not modules or sys.getprofile():  # a profiler of her own keeps its place
            yield count
            return
        sys.setprofile(hook)
        try:
            yield count
        except _Stop:
            raise TooSlow(TOO_DEAR) from None
        finally:
            sys.setprofile(None)
