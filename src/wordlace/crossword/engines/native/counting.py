"""Counts fills on threads that share a work queue of subproblems, with progress and checkpoints."""

import contextlib
from collections.abc import Callable, Iterator

from wordlace import _native
from wordlace.crossword.engines.native.model import Model
from wordlace.crossword.engines.native.subproblems import SubproblemSolver
from wordlace.crossword.engines.native.threads import run_in_parallel
from wordlace.crossword.engines.native.work_queue import WorkQueue
from wordlace.crossword.engines.task import Task
from wordlace.errors import OutOfTimeError
from wordlace.files.reading import AnyPath
from wordlace.progress import Progress, ProgressCallback

# A thread splits a subproblem that has run for about this long, so that others can share it.
_SLICE_SECONDS = 0.1


def count_on_threads(
    task: Task,
    queue: WorkQueue,
    deadline: _native.Deadline,
    threads: int,
    report: Callable[[], None] | None,
) -> None:
    """Empty the queue, as far as time allows. `report` is called a few times a second."""
    try:
        model = Model(task, deadline=deadline)
        threads = model.threads_that_fit(threads)
        first = SubproblemSolver(model, threads, deadline=deadline)
    except OutOfTimeError:
        return
    first.split_root(queue, threads, deadline)

    def work(thread: int, own: _native.Deadline) -> bool:
        try:
            # Made on its own thread, a solver's arrays share no cache line with another's.
            solver = SubproblemSolver(model, threads, deadline=own) if thread else first
            while not own.missed and (claim := queue.wait_for_claim(thread)):
                queue.complete(claim, [solver.count(claim.subproblems[0], _SLICE_SECONDS, own)])
        finally:
            queue.close()
        return False

    if not queue.is_complete:
        run_in_parallel(threads, deadline.seconds_left, work, report)


@contextlib.contextmanager
def open_queue(
    task: Task, checkpoint: AnyPath | None, progress: ProgressCallback | None
) -> Iterator[tuple[WorkQueue, Callable[[], None] | None]]:
    """A count's work queue, and a function, if one is needed, that shows progress and saves."""
    if checkpoint is None:
        queue = WorkQueue()
        yield queue, progress and (lambda: progress(_progress_of(queue)))
        return

    from wordlace.crossword.engines.native.checkpoint import open_checkpoint

    with open_checkpoint(checkpoint, task) as file:

        def report() -> None:
            file.save_if_due()
            if progress:
                progress(_progress_of(file.queue))

        yield file.queue, report


def _progress_of(queue: WorkQueue) -> Progress:
    found = queue.found
    return Progress(text=f"{found:,} so far", share=queue.done, count=found)
