"""Calls one function on many items, in several processes."""

import contextlib
import multiprocessing
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from itertools import chain, islice
from multiprocessing import resource_tracker
from multiprocessing.pool import AsyncResult
from multiprocessing.process import BaseProcess
from multiprocessing.queues import SimpleQueue
from typing import Any, TypeVar

from wordlace.errors import WordlaceError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Items go to a worker this many at a time, and at most this many lots a worker are ever waiting.
_LOT, _LOTS_AHEAD = 32, 8
_SECONDS_BETWEEN_CHECKS = 0.5

_adopted: list[Callable[[Any], Any]] = []


def map_in_processes(
    function: Callable[[Item], Result], items: Iterator[Item], workers: int
) -> Iterator[Result]:
    """As `map`, in order and lazily. No more workers start than there are lots to give them."""
    first = list(islice(items, _LOT * workers)) if workers > 1 else []
    workers, items = len(first) // _LOT, chain(first, items)
    if workers <= 1:
        yield from map(function, items)
        return
    context = multiprocessing.get_context("spawn")
    with contextlib.ExitStack() as stack:
        # As an argument, a large function would hold up each start until the one before had ended.
        handover = stack.enter_context(contextlib.closing(context.SimpleQueue()))
        others = set(context.active_children())
        with _ctrl_c_put_off():
            pool = stack.enter_context(context.Pool(workers, _adopt, [handover]))
        started = set(context.active_children()) - others
        for _ in range(workers):
            handover.put(function)
        waiting: deque[AsyncResult[list[Result]]] = deque()
        while lot := list(islice(items, _LOT)):
            waiting.append(pool.apply_async(_work, [lot]))
            if len(waiting) == _LOTS_AHEAD * workers:
                yield from _awaited(waiting.popleft(), started)
        for results in waiting:
            yield from _awaited(results, started)


def _awaited(results: "AsyncResult[list[Result]]", workers: set[BaseProcess]) -> list[Result]:
    """A pool would wait for ever for the lot of a worker that was killed."""
    while not results.ready():
        if not all(worker.is_alive() for worker in workers):
            raise WordlaceError("a worker was killed, perhaps for lack of memory. Use fewer.")
        results.wait(_SECONDS_BETWEEN_CHECKS)
    return results.get()


@contextlib.contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """Hear Ctrl-C only after the block. A process that starts within it never does.

    A worker would print a traceback if it heard one while Python was still loading, or if its
    parent stopped half way through starting it.
    """
    heard: list[int] = []
    with contextlib.ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            handler = signal.signal(signal.SIGINT, lambda number, _: heard.append(number))
            stack.callback(signal.signal, signal.SIGINT, handler)
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # Starting it would lift the mask.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield
    if heard:
        signal.raise_signal(signal.SIGINT)


def _adopt(handover: "SimpleQueue[Callable[[Any], Any]]") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears Ctrl-C, and ends its workers.
    _adopted.append(handover.get())


def _work(lot: list[Any]) -> list[Any]:
    return list(map(_adopted[0], lot))
