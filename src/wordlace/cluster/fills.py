"""Counts and lists fills on a cluster: parallel tree search over a work queue of subproblems."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from itertools import chain

from wordlace import _native
from wordlace.cluster.dispatcher import Dispatcher
from wordlace.cluster.scheduler import DaskClient
from wordlace.crossword.engines.native.model import Model
from wordlace.crossword.engines.native.subproblems import SubproblemSolver
from wordlace.crossword.engines.native.work_queue import (
    Claim,
    Outcome,
    Snapshot,
    Subproblem,
    WorkQueue,
)
from wordlace.crossword.engines.task import Letters, Task
from wordlace.errors import OutOfTimeError

# The first split only starts the workers and scales the progress bar. Time slices split the rest.
_THREADS_FOR_FIRST_SPLIT = 8
_COUNT_BATCH_SIZE, _LIST_BATCH_SIZE = 200, 16
# With the batch size and the number of batches in flight, this bounds the fills in memory.
_FILLS_PER_SUBPROBLEM = 2000
# A hard grid's first fill needs restarts, which a split search lacks, so the client tries first.
_SECONDS_FOR_FIRST_FILL = 2.0
# How far a time slice may overrun when its nodes are slower than estimated.
_GRACE_SECONDS = 0.1


@dataclass(frozen=True)
class _FillJob:
    task: Task
    seed: int | None = None
    """With a seed the job lists fills, and without one it only counts them."""

    def start(self, threads: int, max_bytes: int) -> Callable[[Subproblem, float], Outcome]:
        solver = SubproblemSolver(Model(self.task), threads, max_bytes)

        def search(subproblem: Subproblem, seconds: float) -> Outcome:
            deadline = _native.Deadline(seconds + _GRACE_SECONDS)
            if self.seed is None:
                return solver.count(subproblem, seconds, deadline)
            return solver.find(subproblem, seconds, deadline, self.seed, _FILLS_PER_SUBPROBLEM)

        return search


def count_fills(
    scheduler: DaskClient,
    task: Task,
    queue: WorkQueue,
    seconds: float,
    report: Callable[[], None] | None,
) -> None:
    """Empty the queue, as far as time allows. `report` is called several times a second."""
    deadline = _native.Deadline(seconds)
    try:
        SubproblemSolver(Model(task, deadline=deadline), deadline=deadline).split_root(
            queue, _THREADS_FOR_FIRST_SPLIT, deadline
        )
    except OutOfTimeError:
        return
    with closing(_rounds(scheduler, _FillJob(task), queue, _COUNT_BATCH_SIZE)) as rounds:
        for _ in rounds:
            if report:
                report()
            if not deadline.seconds_left:
                return


def list_fills(scheduler: DaskClient, task: Task, seed: int, seconds: float) -> Generator[Letters]:
    """Every fill once, or OutOfTimeError."""
    deadline = _native.Deadline(seconds)
    model = Model(task, deadline=deadline)
    first = SubproblemSolver(model).find({}, _SECONDS_FOR_FIRST_FILL, deadline, seed, limit=1)
    yield from map(model.decode, first.fills)
    queue = WorkQueue(Snapshot(subproblems=first.rest))
    with closing(_rounds(scheduler, _FillJob(task, seed), queue, _LIST_BATCH_SIZE)) as rounds:
        for outcomes in rounds:
            for fill in chain.from_iterable(outcome.fills for outcome in outcomes):
                if not deadline.seconds_left:
                    raise OutOfTimeError
                yield model.decode(fill)
            if not deadline.seconds_left and not queue.is_complete:
                raise OutOfTimeError


def _rounds(
    scheduler: DaskClient, job: _FillJob, queue: WorkQueue, batch_size: int
) -> Generator[list[Outcome]]:
    """Yield the new outcomes several times a second. No work goes out while it is suspended."""
    with closing(Dispatcher[Subproblem, Outcome, Claim](scheduler, job)) as dispatcher:
        while not queue.is_complete:
            for worker in dispatcher.available_workers():
                if queue.waiting:
                    fair_share = queue.waiting // dispatcher.capacity + 1
                    claim = queue.claim(worker.index, min(batch_size, fair_share))
                    dispatcher.dispatch(worker, claim.subproblems, claim)
            ended = dispatcher.collect()
            for claim, outcomes in ended:
                queue.complete(claim, outcomes)
            yield [outcome for _, outcomes in ended for outcome in outcomes]
