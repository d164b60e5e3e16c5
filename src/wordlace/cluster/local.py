"""Starts a local Dask cluster: a scheduler in this process, and a worker process for each core.

Dask's nannies (its process supervisors) cannot stop a worker until it has started, which takes
seconds. These workers hold nothing worth saving, so they are plain subprocesses, and are killed.
"""

import contextlib
import logging
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

import dask.config
from distributed import LocalCluster

from wordlace.errors import ClusterError
from wordlace.processors import cores

SILENT = logging.CRITICAL + 1
_OWN_GROUP_ON_WINDOWS = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
_LOOPBACK = "127.0.0.1"
_POLL_SECONDS = 0.05
# A worker exits when it loses its scheduler, or after this long if it never connects.
_SECONDS_TO_JOIN = 30


@contextlib.contextmanager
def local_cluster() -> Iterator[str]:
    """Start the cluster, and yield the scheduler's address once every worker has joined."""
    with contextlib.ExitStack() as stack:
        try:
            folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            cluster = stack.enter_context(_scheduler())
            address = str(cluster.scheduler_address)
            workers = [stack.enter_context(_worker(address, folder)) for _ in range(cores())]
        except (OSError, RuntimeError) as error:
            raise ClusterError(f"cannot start a local cluster: {error}") from error
        while len(cluster.scheduler.workers) < len(workers):
            if any(worker.poll() is not None for worker in workers):
                raise ClusterError("cannot start a local cluster: a worker ended as it started.")
            time.sleep(_POLL_SECONDS)
        yield address


def _scheduler() -> LocalCluster:
    # Dask opens an HTTP port beside each process even without a dashboard. Serve no routes on it.
    with dask.config.set({"distributed.scheduler.http.routes": ()}):
        return LocalCluster(
            n_workers=0,
            host=_LOOPBACK,
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": f"{_LOOPBACK}:0"},
            silence_logs=SILENT,
        )


@contextlib.contextmanager
def _worker(address: str, folder: str) -> Iterator[subprocess.Popen[bytes]]:
    command = [sys.executable, "-P", "-m", "dask", "worker", address, "--no-nanny", "--nthreads=1"]
    command += [f"--host={_LOOPBACK}", "--no-dashboard", f"--dashboard-address={_LOOPBACK}:0"]
    command += [f"--local-directory={folder}", f"--death-timeout={_SECONDS_TO_JOIN}"]
    settings = {
        "PYTHONPATH": os.pathsep.join(sys.path),
        "DASK_DISTRIBUTED__WORKER__HTTP__ROUTES": "[]",
    }
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | settings,
        # Keep Ctrl-C from the workers: it ends one search, and the cluster may serve another.
        start_new_session=True,
        creationflags=_OWN_GROUP_ON_WINDOWS,
    ) as process:
        try:
            yield process
        finally:
            process.kill()
