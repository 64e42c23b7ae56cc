"""Run joblib's jobs on a Dask cluster.

joblib's own Dask backend scatters large arguments to one worker, and they are lost if it dies.
Here the scheduler keeps each job whole, so it can give the job to another worker.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from joblib import ParallelBackendBase, parallel_config
from joblib.parallel import SequentialBackend

from ontology.errors import InputError

PATIENCE_SECONDS = 15


class _Cluster(ParallelBackendBase):  # type: ignore[misc]
    supports_retrieve_callback = True

    def __init__(self, client: Any) -> None:
        super().__init__()
        self.client = client

    def effective_n_jobs(self, n_jobs: int) -> int:
        # Told of just one, joblib would keep the work on this machine.
        return max(2, int(sum(self.client.nthreads().values())))

    def get_nested_backend(self) -> tuple[Any, int]:
        return SequentialBackend(nesting_level=1), 1

    def submit(self, func: Callable[[], Any], callback: Callable[[Any], None]) -> Any:
        future = self.client.submit(_run, func, pure=False)
        future.add_done_callback(callback)
        return future

    def retrieve_result_callback(self, future: Any) -> Any:
        return future.result()


def _run(jobs: Callable[[], Any]) -> Any:
    return jobs()


@contextmanager
def on_cluster(address: str | None) -> Iterator[None]:
    """Within this, jobs go to the scheduler at `address`. With no address, nothing changes."""
    if not address:
        yield
        return
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        remedy = 'In MapTutor\'s folder, run: pip install ".[research,cluster]"'
        raise InputError(f"--cluster needs Dask. {remedy}") from error
    try:
        client = Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        remedy = "Give the address that `dask scheduler` printed, such as tcp://10.0.0.5:8786."
        raise InputError(f"No Dask scheduler answers at “{address}”. {remedy}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
        except TimeoutError as error:
            remedy = f"Start some with `dask worker {address}`."
            raise InputError(f"The cluster has no workers. {remedy}") from error
        try:
            with parallel_config(_Cluster(client)):
                yield
        except KilledWorker as error:
            remedy = "Check that they have enough memory, and this version of MapTutor."
            raise InputError(f"Several workers died on the same job. {remedy}") from error
        except CancelledError as error:
            raise InputError(f"The connection to the cluster at “{address}” was lost.") from error
