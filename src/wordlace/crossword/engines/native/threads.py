"""Runs a kernel on several threads (fork and join), and cancels them all when one is done."""

import contextlib
import threading
from collections.abc import Callable

from wordlace import _native
from wordlace.errors import InputError, OutOfTimeError
from wordlace.timing import deadline_after

MAX_THREADS = 256
_SECONDS_BETWEEN_REPORTS = 0.2


def check_threads(threads: int) -> int:
    """Return `threads`, if that many can run."""
    if not 1 <= threads <= MAX_THREADS:
        raise InputError(f"the number of threads must be from 1 to {MAX_THREADS}.")
    return threads


def thread_seed(seed: int, thread: int = 0) -> int:
    """A kernel's 64-bit seed, which differs on each thread."""
    return (seed + thread * 2**32) % 2**64


def run_in_parallel(
    threads: int,
    seconds: float,
    work: Callable[[int, _native.Deadline], bool],
    report: Callable[[], None] | None = None,
) -> None:
    """Call `work` on each thread, with its index and deadline. One that returns True stops all.

    Running out of time just ends a thread. `report` is called now and then, on the caller's thread.
    """
    deadlines = [deadline_after(seconds) for _ in range(threads)]
    ended = [threading.Event() for _ in range(threads)]
    errors: list[Exception] = []

    def stop() -> None:
        for deadline in deadlines:
            deadline.cancel()

    def run(thread: int) -> None:
        try:
            if work(thread, deadlines[thread]):
                stop()
        except OutOfTimeError:
            pass
        except Exception as error:
            errors.append(error)
            stop()
        finally:
            ended[thread].set()

    if threads == 1 and not report:
        run(0)
    else:
        workers = [threading.Thread(target=run, args=[thread]) for thread in range(threads)]
        try:
            for worker in workers:
                worker.start()
            for end in ended:  # After Ctrl-C, Thread.join wrongly marks its thread as ended.
                while not end.wait(_SECONDS_BETWEEN_REPORTS):
                    if report:
                        report()
        finally:
            stop()
            _wait_uninterruptibly(
                [end for end, worker in zip(ended, workers, strict=True) if worker.ident]
            )
    if errors:
        raise errors[0]


def _wait_uninterruptibly(ends: list[threading.Event]) -> None:
    """Wait through any further Ctrl-C: exiting while a thread is in a kernel aborts the process."""
    for end in ends:
        while not end.is_set():
            with contextlib.suppress(KeyboardInterrupt):
                end.wait()
