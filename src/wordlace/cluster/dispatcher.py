"""Dispatches one job's items to a cluster's workers in batches, with dynamic load balancing.

Each batch goes to a chosen worker, which already holds the job and a warm cache, and runs for one
time slice. Dask cannot stop a running task, but with slices this short it never needs to. The
dispatcher polls for workers that join or leave, and returns a lost batch with no results.
"""

import operator
import pickle
import pkgutil
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

import wordlace
from wordlace.cluster.job import Job, JobRunner
from wordlace.cluster.scheduler import DaskClient
from wordlace.errors import ClusterError

Item = TypeVar("Item")
Result = TypeVar("Result")
Tag = TypeVar("Tag")

# Much longer than Dask's few milliseconds of overhead per task, but short for a waiting user.
_SLICE_SECONDS = 0.5
# One batch runs while another hides the round trip to the client.
_BATCHES_PER_THREAD = 2
_SECONDS_BETWEEN_POLLS = 0.5
_SECONDS_PER_WAIT = 0.1
# A task can fail just because its worker is dying, so only repeated failures are an error.
_MAX_CONSECUTIVE_FAILURES = 3


class _Batch(NamedTuple):
    tag: Any
    task: Any
    reply: Future[bytes]


@dataclass
class Worker:
    """A Dask worker. It gets a `runner` for the job, and then batches, if its version matches."""

    address: str
    threads: int
    index: int
    version_task: Any
    version: Future[str]
    runner: Any = None
    batches: list[_Batch] = field(default_factory=list)


class Dispatcher(Generic[Item, Result, Tag]):
    """Runs one job on every worker, until it is closed."""

    def __init__(self, scheduler: DaskClient, job: Job[Item, Result]) -> None:
        self._scheduler, self._pickled_job = scheduler, pickle.dumps(JobRunner(job))
        self._workers: dict[str, Worker] = {}
        self._failures: Counter[str] = Counter()
        self._poll, self._next_poll = scheduler.poll_workers(), 0.0
        # These count only the time spent in `collect`, so a slow consumer causes no timeout.
        self._seconds_unanswered = self._seconds_idle = 0.0

    @property
    def capacity(self) -> int:
        """How many batches can be in flight at once."""
        return _BATCHES_PER_THREAD * sum(worker.threads for worker in self._workers.values())

    def available_workers(self) -> list[Worker]:
        """Each worker once for every further batch that it can take, the least loaded first."""
        loads = [
            (batches / worker.threads, worker)
            for worker in self._workers.values()
            if worker.runner is not None
            for batches in range(len(worker.batches), _BATCHES_PER_THREAD * worker.threads)
        ]
        return [worker for _, worker in sorted(loads, key=operator.itemgetter(0))]

    def dispatch(self, worker: Worker, items: Sequence[Item], tag: Tag) -> None:
        """Send a batch of items to a worker. `collect` returns its tag exactly once."""
        request = pickle.dumps((items, _SLICE_SECONDS))
        task = self._scheduler.submit(worker.address, operator.call, worker.runner, request)
        worker.batches.append(_Batch(tag, task, self._scheduler.fetch(task)))

    def collect(self) -> list[tuple[Tag, list[Result]]]:
        """Wait briefly, and return each ended batch's results, for a prefix of its items."""
        pending: list[Future[Any]] = [] if self._poll.done() else [self._poll]
        for worker in self._workers.values():
            pending += [worker.version] if worker.runner is None else []
            pending += [batch.reply for batch in worker.batches]
        started = time.monotonic()
        wait(pending or [Future()], _SECONDS_PER_WAIT, FIRST_COMPLETED)
        self._check_timeouts(time.monotonic() - started)
        ended = [each for worker in list(self._workers.values()) for each in self._receive(worker)]
        return ended + self._update_workers()

    def _check_timeouts(self, waited: float) -> None:
        scheduler = self._scheduler
        scheduler.check_connected()
        self._seconds_unanswered = 0 if self._poll.done() else self._seconds_unanswered + waited
        self._seconds_idle = 0 if self._workers else self._seconds_idle + waited
        if self._seconds_unanswered > scheduler.patience:
            raise scheduler.lost_error()
        if self._seconds_idle > scheduler.patience and self._poll.done():
            raise ClusterError(
                f"the cluster has had no workers for {scheduler.patience:g} s. Start some, with: "
                f"dask worker {scheduler.address}"
            )

    def _receive(self, worker: Worker) -> Iterator[tuple[Tag, list[Result]]]:
        if worker.runner is None and worker.version.done():
            yield from self._send_job(worker)
        for batch in [batch for batch in worker.batches if batch.reply.done()]:
            if error := _error_of(batch.reply):
                yield from self._fail(worker, error)
                return
            worker.batches.remove(batch)
            del self._failures[worker.address]
            yield batch.tag, pickle.loads(batch.reply.result())

    def _send_job(self, worker: Worker) -> Iterator[tuple[Tag, list[Result]]]:
        error = _error_of(worker.version)
        if error and not isinstance(error, ImportError):
            yield from self._fail(worker, error)
        elif error or worker.version.result() != wordlace.__version__:
            has = "no wordlace" if error else f"wordlace {worker.version.result()}"
            raise ClusterError(
                f"the worker at {worker.address} has {has}. Install wordlace "
                f"{wordlace.__version__} there, and restart it."
            )
        else:
            worker.runner = self._scheduler.submit(worker.address, pickle.loads, self._pickled_job)

    def _fail(self, worker: Worker, error: BaseException) -> list[tuple[Tag, list[Result]]]:
        """Take back the worker's batches. If it is still alive, the next poll adds it again."""
        self._scheduler.check_connected()
        self._failures[worker.address] += 1
        if self._failures[worker.address] > _MAX_CONSECUTIVE_FAILURES:
            raise ClusterError(
                f"the worker at {worker.address} keeps failing ({type(error).__name__}: {error}). "
                "See its log."
            ) from error
        return self._remove(worker)

    def _update_workers(self) -> list[tuple[Tag, list[Result]]]:
        if not self._poll.done() or time.monotonic() < self._next_poll:
            return []
        if _error_of(self._poll):
            raise self._scheduler.lost_error()
        present = self._poll.result()
        gone = [worker for address, worker in self._workers.items() if address not in present]
        lost = [each for worker in gone for each in self._remove(worker)]
        for address in sorted(present.keys() - self._workers.keys()):
            # A standard library function, so that it can run where wordlace is missing.
            task = self._scheduler.submit(address, pkgutil.resolve_name, "wordlace:__version__")
            index = min(set(range(len(present))) - {each.index for each in self._workers.values()})
            version = self._scheduler.fetch(task)
            self._workers[address] = Worker(address, present[address], index, task, version)
        self._poll = self._scheduler.poll_workers()
        self._next_poll = time.monotonic() + _SECONDS_BETWEEN_POLLS
        return lost

    def _remove(self, worker: Worker) -> list[tuple[Tag, list[Result]]]:
        del self._workers[worker.address]
        for task in [worker.version_task, *(batch.task for batch in worker.batches), worker.runner]:
            if task is not None:
                task.release()
        return [(batch.tag, []) for batch in worker.batches]

    def close(self) -> None:
        """Free the job on every worker."""
        self._poll.cancel()
        for worker in list(self._workers.values()):
            self._remove(worker)


def _error_of(future: Future[Any]) -> BaseException | None:
    return ClusterError("a task was cancelled") if future.cancelled() else future.exception()
