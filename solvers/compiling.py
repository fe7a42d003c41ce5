"""Decorators for compiled code."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar

import numba
import numpy as np
from numba.core import event
from numba.extending import register_jitable

Array = np.ndarray[Any, Any]
Function = TypeVar("Function", bound=Callable[..., Any])


class _Announcer(event.Listener):
    """Explains, once, the pause of a first run."""

    announced = False

    def on_start(self, event: Any) -> None:
        if not self.announced:
            logging.getLogger("pigou").info("compiling; the code is kept, so only the first run waits for this")
        self.announced = True

    def on_end(self, event: Any) -> None:
        pass


event.register("numba:compile", _Announcer())


def kernel(function: Callable[..., Any], signature: Any = None, **options: Any) -> Any:
    """Compile on first use, and keep the machine code on disk."""
    try:
        return numba.njit(signature, cache=True, **options)(function)
    except RuntimeError:  # no folder can be written to
        return numba.njit(signature, **options)(function)


def step(function: Function) -> Function:
    """A part of a kernel. It cannot allocate arrays.

    That spares it the reference counting which would otherwise cost more than its work.
    """
    decorate: Any = register_jitable(_nrt=False, forceinline=True)
    return decorate(function)
