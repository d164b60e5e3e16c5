"""What runs on a worker: a job, kept there between turns."""

import pickle
import time
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

Item = TypeVar("Item", contravariant=True)
Result = TypeVar("Result", covariant=True)

# Dask pauses a worker at 80% of its memory limit, and the patterns are not all that it holds.
_SHARE_OF_MEMORY = 0.4


class Job(Protocol[Item, Result]):
    """What every turn of a search has in common, such as the word list."""

    def begin(self, threads: int, max_bytes: int) -> Callable[[Item, float], Result]:
        """How one of a worker's threads does an item, in about so many seconds."""


class Host:
    """A job on one worker.

    It is the result of a Dask task, so Dask frees it when the client lets go of it, or dies.
    """

    def __init__(self, job: Job[Any, Any]) -> None:
        self._job = job
        self._idle: list[Callable[[Any, float], Any]] = []

    def __reduce__(self) -> tuple[object, ...]:
        return Host, (self._job,)

    def __call__(self, request: bytes) -> bytes:
        """Do as many of a turn's items as there is time for, and at least the first.

        Requests and results are bytes, since Dask would search anything else for its own tasks.
        """
        items, seconds = pickle.loads(request)
        try:
            work = self._idle.pop()
        except IndexError:
            work = self._job.begin(*_resources())
        end = time.monotonic() + seconds
        results = [work(items[0], seconds)]
        for item in items[1:]:
            if (left := end - time.monotonic()) <= 0:
                break
            results.append(work(item, left))
        self._idle.append(work)
        return pickle.dumps(results)


def _resources() -> tuple[int, int]:
    from distributed import get_worker

    worker = get_worker()
    limit = worker.memory_manager.memory_limit or 2**62
    return worker.state.nthreads, int(limit * _SHARE_OF_MEMORY)
