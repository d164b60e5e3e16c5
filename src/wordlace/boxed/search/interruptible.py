"""Runs a third-party solver on a worker thread, so that Ctrl-C can stop it.

`threading` and `concurrent.futures` wait on conditions written in Python, whose locks can be left
broken by a KeyboardInterrupt. A bare thread and a SimpleQueue do not have that race.
"""

import _thread
import contextlib
import time
from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import TypeVar

Result = TypeVar("Result")

_POLL_SECONDS = 0.05


def run(solve: Callable[[], Result], stop: Callable[[], object]) -> Result:
    """Return `solve()`. If the caller is interrupted, call `stop` until the solver returns."""
    outcomes: SimpleQueue[Future[Result]] = SimpleQueue()
    is_running = is_abandoned = False

    def work() -> None:
        nonlocal is_running
        is_running = True
        outcome: Future[Result] = Future()
        try:
            if not is_abandoned:
                outcome.set_result(solve())
        except BaseException as error:
            outcome.set_exception(error)
        is_running = False
        outcomes.put(outcome)

    try:
        _thread.start_new_thread(work, ())
        while True:
            with contextlib.suppress(Empty):
                outcome = outcomes.get(timeout=_POLL_SECONDS)
                break
    except BaseException:
        is_abandoned = True
        while is_running:  # A solver that is still starting can miss the first request.
            stop()
            time.sleep(_POLL_SECONDS)
        raise
    return outcome.result()
