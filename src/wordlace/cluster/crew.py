"""Keeps a cluster's workers busy with one job, as they come and go.

Work goes out in short turns, each to a worker named here, since that worker has the job and a warm
cache. Dask cannot stop a running task, but with turns this short it never needs to.
"""

import operator
import pickle
import pkgutil
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Self, TypeVar

import wordlace
from wordlace.cluster.hosting import Host, Job
from wordlace.cluster.link import Link
from wordlace.errors import ClusterError

Item = TypeVar("Item")
Result = TypeVar("Result")
Tag = TypeVar("Tag")

# Long beside the few milliseconds that Dask spends on a task, and short for someone who waits.
_TURN_SECONDS = 0.5
# One to work on, and one to hide the journey to the client and back.
_TURNS_A_THREAD = 2
_SECONDS_BETWEEN_CENSUSES = 0.5
_SECONDS_A_WAIT = 0.1
# A task can fail because its worker is dying. More failures in a row than this are no accident.
_MAX_FAILURES = 3


class _Turn(NamedTuple):
    tag: Any
    task: Any
    answer: Future[bytes]


@dataclass
class Worker:
    """One of the cluster's workers. It gets turns once it has shown that it has our version."""

    address: str
    threads: int
    lane: int
    question: Any
    version: Future[str]
    host: Any = None
    turns: list[_Turn] = field(default_factory=list)


class Crew(Generic[Item, Result, Tag]):
    """The workers on one job. Leaving its `with` block takes the job off them."""

    def __init__(self, link: Link, job: Job[Item, Result]) -> None:
        self._link, self._job = link, pickle.dumps(Host(job))
        self._workers: dict[str, Worker] = {}
        self._failures: Counter[str] = Counter()
        self._census, self._next_census = link.census(), 0.0
        # Only time spent waiting counts against the cluster, and not that of a slow reader.
        self._unanswered = self._unstaffed = 0.0

    @property
    def seats(self) -> int:
        """How many turns can be out at once."""
        return _TURNS_A_THREAD * sum(worker.threads for worker in self._workers.values())

    def vacancies(self) -> list[Worker]:
        """Each worker once for every further turn that it can take, the least busy first."""
        places = [
            (taken / worker.threads, worker)
            for worker in self._workers.values()
            if worker.host is not None
            for taken in range(len(worker.turns), _TURNS_A_THREAD * worker.threads)
        ]
        return [worker for _, worker in sorted(places, key=operator.itemgetter(0))]

    def give(self, worker: Worker, items: Sequence[Item], tag: Tag) -> None:
        """Start a turn on these items. `collect` gives the tag back exactly once."""
        request = pickle.dumps((items, _TURN_SECONDS))
        task = self._link.submit(worker.address, operator.call, worker.host, request)
        worker.turns.append(_Turn(tag, task, self._link.fetch(task)))

    def collect(self) -> list[tuple[Tag, list[Result]]]:
        """After a short wait, each ended turn's results: for its first items, or none if lost."""
        awaited: list[Future[Any]] = [] if self._census.done() else [self._census]
        for worker in self._workers.values():
            awaited += [worker.version] if worker.host is None else []
            awaited += [turn.answer for turn in worker.turns]
        started = time.monotonic()
        wait(awaited or [Future()], _SECONDS_A_WAIT, FIRST_COMPLETED)
        self._keep_patience(time.monotonic() - started)
        ended = [each for worker in list(self._workers.values()) for each in self._hear(worker)]
        return ended + self._take_census()

    def _keep_patience(self, waited: float) -> None:
        self._link.check()
        self._unanswered = 0 if self._census.done() else self._unanswered + waited
        self._unstaffed = 0 if self._workers else self._unstaffed + waited
        if self._unanswered > self._link.patience:
            raise self._link.lost()
        if self._unstaffed > self._link.patience and self._census.done():
            raise ClusterError(
                f"the cluster has had no workers for {self._link.patience:g} s. Start some, with: "
                f"dask worker {self._link.address}"
            )

    def _hear(self, worker: Worker) -> Iterator[tuple[Tag, list[Result]]]:
        if worker.host is None and worker.version.done():
            yield from self._enlist(worker)
        for turn in [turn for turn in worker.turns if turn.answer.done()]:
            if error := _failure(turn.answer):
                yield from self._fail(worker, error)
                return
            worker.turns.remove(turn)
            del self._failures[worker.address]
            yield turn.tag, pickle.loads(turn.answer.result())

    def _enlist(self, worker: Worker) -> Iterator[tuple[Tag, list[Result]]]:
        error = _failure(worker.version)
        if error and not isinstance(error, ImportError):
            yield from self._fail(worker, error)
        elif error or worker.version.result() != wordlace.__version__:
            has = "no wordlace" if error else f"wordlace {worker.version.result()}"
            raise ClusterError(
                f"the worker at {worker.address} has {has}. Install wordlace "
                f"{wordlace.__version__} there, and restart it."
            )
        else:
            worker.host = self._link.submit(worker.address, pickle.loads, self._job)

    def _fail(self, worker: Worker, error: BaseException) -> list[tuple[Tag, list[Result]]]:
        """Take back the worker's turns. If it is still there, the next census tries it again."""
        self._link.check()
        self._failures[worker.address] += 1
        if self._failures[worker.address] > _MAX_FAILURES:
            raise ClusterError(
                f"the worker at {worker.address} keeps failing ({type(error).__name__}: {error}). "
                "See its log."
            ) from error
        return self._dismiss(worker)

    def _take_census(self) -> list[tuple[Tag, list[Result]]]:
        if not self._census.done() or time.monotonic() < self._next_census:
            return []
        if _failure(self._census):
            raise self._link.lost()
        present = self._census.result()
        gone = [worker for address, worker in self._workers.items() if address not in present]
        lost = [each for worker in gone for each in self._dismiss(worker)]
        for address in sorted(present.keys() - self._workers.keys()):
            # A function of the standard library, so that it can run where wordlace is missing.
            asked = self._link.submit(address, pkgutil.resolve_name, "wordlace:__version__")
            lane = min(set(range(len(present))) - {each.lane for each in self._workers.values()})
            version = self._link.fetch(asked)
            self._workers[address] = Worker(address, present[address], lane, asked, version)
        self._census = self._link.census()
        self._next_census = time.monotonic() + _SECONDS_BETWEEN_CENSUSES
        return lost

    def _dismiss(self, worker: Worker) -> list[tuple[Tag, list[Result]]]:
        del self._workers[worker.address]
        for task in [worker.question, *(turn.task for turn in worker.turns), worker.host]:
            if task is not None:
                task.release()
        return [(turn.tag, []) for turn in worker.turns]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._census.cancel()
        for worker in list(self._workers.values()):
            self._dismiss(worker)


def _failure(answer: Future[Any]) -> BaseException | None:
    return ClusterError("a task was cancelled") if answer.cancelled() else answer.exception()
