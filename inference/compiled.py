"""numba's compiler, with the settings that all hot loops share."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

from numba import njit

P = ParamSpec("P")
R = TypeVar("R")


def compiled(function: Callable[P, R]) -> Callable[P, R]:
    """Compile on first use and cache on disk. The code releases the interpreter's lock."""
    return cast(Callable[P, R], njit(cache=True, nogil=True, error_model="numpy")(function))
