import os
import time

import pytest

from inference.progress import Cancelled
from inference.worker import WorkerError, run_in_worker
from ontology.errors import InputError


def work(what, progress):
    progress(0.5, "half way")
    if what == "die":
        os._exit(3)
    if what == "refuse":
        raise InputError("is odd.", "log.csv", "line 2")
    time.sleep(60 * (what == "hang"))
    return what


def test_a_result_and_its_progress_come_back():
    seen = []
    assert run_in_worker(work, "done", progress=lambda *it: seen.append(it)) == "done"
    assert (0.5, "half way") in seen


def test_failures_become_messages():
    with pytest.raises(WorkerError, match="exit code 3"):
        run_in_worker(work, "die")
    with pytest.raises(InputError, match=r"log\.csv, line 2: is odd"):
        run_in_worker(work, "refuse")
    with pytest.raises(WorkerError, match="no answer"):
        run_in_worker(work, "hang", timeout=0.3)


def test_a_silent_worker_can_be_cancelled():
    def cancel(share, doing):
        if share:
            raise Cancelled

    with pytest.raises(Cancelled):
        run_in_worker(work, "hang", progress=cancel)
