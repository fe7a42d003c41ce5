"""Running independent tasks on several processes, with their results in order."""

import multiprocessing
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor

import cloudpickle

from .results import Result
from .selection import REGISTRIES, register

Task = Callable[[], Result]


def in_order(tasks: Iterable[Task], workers: int) -> Generator[Result, None, None]:
    """Each task's result. `tasks` may be endless: only a few are started ahead of the one awaited."""
    if workers <= 1:
        yield from (task() for task in tasks)
        return
    added = [entry for registry in REGISTRIES for entry in registry.added()]
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))
    started: deque[Future[Result]] = deque()
    try:
        for task in tasks:
            started.append(pool.submit(_perform, cloudpickle.dumps((added, task))))
            if len(started) >= 8 * workers:
                yield started.popleft().result()
        yield from (future.result() for future in started)
    finally:
        pool.shutdown(cancel_futures=True)


def _perform(packed: bytes) -> Result:
    added, task = cloudpickle.loads(packed)
    register(*added)
    return task()
