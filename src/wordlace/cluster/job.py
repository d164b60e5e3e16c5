"""The worker's side of a job: it runs batches, and keeps each thread's state between them."""

import pickle
import time
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

Item = TypeVar("Item", contravariant=True)
Result = TypeVar("Result", covariant=True)

# Dask pauses a worker at 80% of its memory limit, and the job's caches are not all that it holds.
_MEMORY_FRACTION = 0.4


class Job(Protocol[Item, Result]):
    """The data that all of a search's batches share, such as the word list."""

    def start(self, threads: int, max_bytes: int) -> Callable[[Item, float], Result]:
        """Make one thread's function, which processes an item in about the given seconds."""


class JobRunner:
    """Runs a job on one worker. As a task's result, it is freed if the client drops it or dies."""

    def __init__(self, job: Job[Any, Any]) -> None:
        self._job = job
        self._idle: list[Callable[[Any, float], Any]] = []

    def __reduce__(self) -> tuple[object, ...]:
        return JobRunner, (self._job,)

    def __call__(self, request: bytes) -> bytes:
        """Process as many of a batch's items as the time slice allows, and at least the first.

        Requests and results are bytes, since Dask would traverse other values to look for tasks.
        """
        items, seconds = pickle.loads(request)
        try:
            work = self._idle.pop()
        except IndexError:
            work = self._job.start(*_resources())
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
    return worker.state.nthreads, int(limit * _MEMORY_FRACTION)
