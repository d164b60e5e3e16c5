"""Lets Ctrl-C through while another library's solver runs.

`threading` and `concurrent.futures` wait on conditions that are written in Python, and Ctrl-C at
the wrong point of such a wait breaks its lock. A bare thread and a SimpleQueue have no such point.
"""

import _thread
import contextlib
import time
from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import TypeVar

Result = TypeVar("Result")

_SECONDS_BETWEEN_LOOKS = 0.05


def run(solve: Callable[[], Result], stop: Callable[[], object]) -> Result:
    """Call `solve` on another thread, since Python handles signals only between its own steps."""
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
                outcome = outcomes.get(timeout=_SECONDS_BETWEEN_LOOKS)
                break
    except BaseException:
        is_abandoned = True
        while is_running:  # A solver that was only starting may miss a request.
            stop()
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        raise
    return outcome.result()
