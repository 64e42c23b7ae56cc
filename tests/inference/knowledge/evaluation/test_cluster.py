"""A real scheduler on this machine, with two worker processes."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from distributed import Client, LocalCluster, SchedulerPlugin

from inference.knowledge import cluster, fit
from inference.knowledge.simulation import as_table, trace

RANDOM = np.random.default_rng(0)
TABLE = as_table(trace(RANDOM, (30, 16)), skill=RANDOM.choice(["a", "b", "c"], (30, 16)))


@pytest.fixture
def scheduler():
    options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    # Without this, the scheduler serves its status pages on every interface.
    pages = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=0, scheduler_port=0, scheduler_kwargs=pages, **options) as local:
        yield local


@pytest.fixture
def workers(scheduler, tmp_path):
    command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
    command += ["--nthreads=1", "--no-nanny", "--no-dashboard", "--host=127.0.0.1"]
    command += ["--dashboard-address=127.0.0.1:0", f"--local-directory={tmp_path}"]
    root = Path(__file__).parents[4]
    started = {
        name: subprocess.Popen([*command, f"--name={name}"], cwd=root, stderr=subprocess.DEVNULL)
        for name in ("one", "two")
    }
    try:
        with Client(scheduler, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield started
    finally:
        for worker in started.values():
            worker.kill()
            worker.wait()


def without_times(results):
    return results | {"models": [it | {"fit_seconds": None} for it in results["models"]]}


def test_results_equal_one_machines_though_a_worker_is_killed(scheduler, workers, cli, tmp_path):
    state, chosen, lost = scheduler.scheduler, {"learners": "boosted,forest", "folds": 3}, []

    class KillTheFirstBusyWorker(SchedulerPlugin):
        def transition(self, key, start, finish, *args, **kwargs):
            if finish == "processing" and not lost:
                lost.append(state.tasks[key].processing_on.name)
                workers[lost[0]].kill()

    state.add_plugin(KillTheFirstBusyWorker())
    with cluster.on_cluster(scheduler.scheduler_address):
        fit("ensemble", TABLE, **chosen).save(tmp_path / "there")
    assert lost
    assert len(state.workers) == 1
    fit("ensemble", TABLE, **chosen).save(tmp_path / "here")
    assert (tmp_path / "there").read_bytes() == (tmp_path / "here").read_bytes()

    TABLE.write_csv(tmp_path / "log.csv")
    command = "compare", tmp_path / "log.csv", "--models", "bkt,pfa", "--folds", 2, "--json"
    before = state.n_tasks
    there = cli(*command, "--cluster", scheduler.scheduler_address).json()
    assert state.n_tasks >= before + 6
    assert without_times(there) == without_times(cli(*command).json())


def test_no_workers_no_scheduler_and_no_dask_are_explained(scheduler, cli, tmp_path, monkeypatch):
    TABLE.write_csv(tmp_path / "log.csv")
    command = "compare", tmp_path / "log.csv", "--cluster", scheduler.scheduler_address
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 1)
    assert "has no workers" in cli(*command, ok=False).err
    assert "No Dask scheduler" in cli(*command[:3], "nonsense://", ok=False).err
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "needs Dask" in cli(*command, ok=False).err
