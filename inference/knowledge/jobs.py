"""Independent jobs, run through joblib so that a Dask backend can take them."""

import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from inference.progress import Progress, silent

T = TypeVar("T")


def _has_backend() -> bool:
    """Whether the caller chose processes or a cluster, with `joblib.parallel_config`."""
    if "joblib" not in sys.modules:
        return False
    backend, _ = sys.modules["joblib"].parallel.get_active_backend(prefer="threads")
    return not getattr(backend, "uses_threads", False)


def run_jobs(
    function: Callable[..., T],
    jobs: Sequence[tuple[Any, ...]],
    progress: Progress = silent,
    doing: str = "",
    *,
    threads: bool = True,
) -> list[T]:
    """`function(*job)` for each job, in order. The function is a module-level one.

    Unless the caller chose a backend, jobs run on a thread per core. With `threads` false they
    run in turn, which suits work too short to repay importing joblib.
    """
    outcomes: Iterable[T] = (function(*job) for job in jobs)
    progress(0, doing)
    if (threads and len(jobs) > 1) or _has_backend():
        from joblib import Parallel, delayed

        parallel = Parallel(n_jobs=-1, prefer="threads", return_as="generator")
        outcomes = parallel(delayed(function)(*job) for job in jobs)
    results = []
    for outcome in outcomes:
        results.append(outcome)
        progress(len(results) / len(jobs), doing)
    return results
