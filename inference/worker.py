"""Run Prolog, torch or a long fit in a process whose crash its caller survives."""

import multiprocessing
import os
import threading
import time
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, TypeVar, cast

from inference.progress import Progress, silent
from ontology.errors import InputError

T = TypeVar("T")
POLL_SECONDS = 0.1


class WorkerError(InputError):
    """The worker died or ran out of time."""


def exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _serve(pipe: Connection, function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
    threading.Thread(target=exit_with_parent, daemon=True).start()
    sending = threading.Lock()

    def progress(share: float, doing: str) -> None:
        with sending:
            pipe.send(("progress", (share, doing)))

    try:
        pipe.send(("result", function(*arguments, progress=progress)))
    except InputError as error:
        pipe.send(("error", error))
    except MemoryError:
        pipe.send(("error", WorkerError("The computer ran out of memory. Try less data.")))
    except Exception:
        pipe.send(("error", RuntimeError(traceback.format_exc())))


def run_in_worker(
    function: Callable[..., T],
    *arguments: object,
    progress: Progress = silent,
    timeout: float = float("inf"),
) -> T:
    """Return `function(*arguments, progress=...)`, where the function is a module-level one.

    `progress` is called ten times a second even if the worker is silent, so it can always cancel.
    """
    context = multiprocessing.get_context("spawn")
    pipe, workers_end = context.Pipe(duplex=False)
    worker = context.Process(target=_serve, args=(workers_end, function, arguments))
    worker.start()
    workers_end.close()
    deadline, state = time.monotonic() + timeout, (0.0, "Starting")
    try:
        while time.monotonic() < deadline:
            progress(*state)
            if pipe.poll(POLL_SECONDS):
                kind, value = pipe.recv()
                if kind == "result":
                    return cast(T, value)
                if kind == "error":
                    raise value
                state = value
        raise WorkerError(f"The background process gave no answer in {timeout:.0f} seconds.")
    except (EOFError, BrokenPipeError) as error:  # the second is how Windows says it
        worker.join(1)
        cause = f"The background process stopped unexpectedly (exit code {worker.exitcode})."
        raise WorkerError(f"{cause} Nothing was changed.") from error
    finally:
        worker.kill()
        worker.join()
        pipe.close()
