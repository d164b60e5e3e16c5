"""Calls one function on many items, in several processes.

The standard pools would not do: `multiprocessing.Pool` waits for ever if a worker dies, and before
Python 3.14 `ProcessPoolExecutor` cannot stop one that is busy.
"""

import contextlib
import multiprocessing
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from itertools import chain, count, islice
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from wordlace.errors import WordlaceError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Items go to a worker this many at a time, and at most this many lots a worker are ever waiting.
_LOT, _LOTS_AHEAD = 32, 8


def map_in_processes(
    function: Callable[[Item], Result], items: Iterator[Item], workers: int
) -> Iterator[Result]:
    """As `map`, in order and lazily. No more workers start than there are lots to give them."""
    first = list(islice(items, _LOT * workers)) if workers > 1 else []
    workers, items = len(first) // _LOT, chain(first, items)
    if workers <= 1:
        yield from map(function, items)
        return
    with contextlib.ExitStack() as stack:
        with _ctrl_c_put_off():
            pipes = [stack.enter_context(_worker()) for _ in range(workers)]
        # As an argument, a large function would hold up each start until the one before had ended.
        pickled = pickle.dumps(function)
        for pipe in pipes:
            with _death_reported():
                pipe.send_bytes(pickled)
        for results in _share_out(iter(lambda: list(islice(items, _LOT)), []), pipes):
            if isinstance(results, Exception):
                raise results
            yield from results


def _share_out(lots: Iterator[list[Any]], idle: list[Connection]) -> Iterator[Any]:
    """Each lot's answer in order. A worker has one lot at a time, so a full pipe is no deadlock."""
    numbered, most = enumerate(lots), _LOTS_AHEAD * len(idle)
    busy: dict[Any, int] = {}
    answers: dict[int, Any] = {}

    def deal() -> None:
        for number, lot in islice(numbered, min(len(idle), most - len(busy) - len(answers))):
            busy[pipe := idle.pop()] = number
            with _death_reported():
                pipe.send(lot)

    for due in count():
        deal()
        while due not in answers:
            if not busy:
                return
            ready: list[Any] = wait(list(busy))
            for pipe in ready:
                with _death_reported():
                    answers[busy.pop(pipe)] = pipe.recv()
            idle += ready
            deal()
        yield answers.pop(due)


@contextlib.contextmanager
def _worker() -> Iterator[Connection]:
    """A pipe to a new worker, which is killed after the block."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    with ours:
        with theirs:
            process = context.Process(target=_serve, args=[theirs], daemon=True)
            process.start()
        try:
            yield ours
        finally:
            process.kill()
            process.join()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears Ctrl-C, and ends its workers.
    with contextlib.suppress(EOFError, OSError):  # The parent has gone.
        function = pipe.recv()
        while lot := pipe.recv():
            try:
                answer: object = list(map(function, lot))
            except Exception as error:
                answer = error
            pipe.send(answer)


@contextlib.contextmanager
def _death_reported() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise WordlaceError(
            "a worker died. If memory ran out, use fewer. A script that starts workers must do "
            'so under `if __name__ == "__main__":`.'
        ) from None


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
