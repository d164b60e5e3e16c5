"""A non-blocking wrapper of Dask's client, so that time limits and Ctrl-C always work."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from wordlace.errors import ClusterError

if TYPE_CHECKING:
    from distributed import Client


@dataclass(frozen=True)
class DaskClient:
    """A connected Dask client. `patience` is the seconds to wait for an unresponsive cluster."""

    client: "Client"
    address: str
    patience: float

    def submit(self, worker: str, function: Callable[..., object], *arguments: object) -> Any:
        """Start a task on this worker and no other. It lives until Dask's future is released."""
        import dask.config

        # Dask would warn about a large word list, although it is sent only once.
        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 TB"}):
            try:
                return self.client.submit(function, *arguments, workers=[worker], pure=False)
            except Exception:
                self.check_connected()
                raise

    def fetch(self, task: Any) -> Future[Any]:
        """A task's result. To stop waiting, release the task: cancelling makes Dask log a line."""
        return self._in_background(lambda: self.client.gather(task, asynchronous=True))

    def poll_workers(self) -> Future[dict[str, int]]:
        """The number of threads of each worker, by its address."""
        return self._in_background(lambda: self.client.nthreads(asynchronous=True))

    def check_connected(self) -> None:
        """Raise ClusterError if the connection has broken."""
        if self.client.status != "running":
            raise self.lost_error()

    def lost_error(self) -> ClusterError:
        return ClusterError(f"the scheduler at {self.address} was lost. Check that it is running.")

    def _in_background(self, request: Callable[[], Awaitable[Any]]) -> Future[Any]:
        async def run() -> Any:
            return await request()

        self.check_connected()
        loop: Any = self.client.loop
        return asyncio.run_coroutine_threadsafe(run(), loop.asyncio_loop)
