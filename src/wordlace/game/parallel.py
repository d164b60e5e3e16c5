"""A lazy, ordered parallel `map` on `concurrent.futures.ProcessPoolExecutor`.

`Executor.map` reads its whole input first, so this submits a sliding window of chunks instead.
"""

import contextlib
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from itertools import chain, islice
from multiprocessing import parent_process
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import Any, TypeVar

from wordlace.errors import WordlaceError

Item = TypeVar("Item")
Result = TypeVar("Result")

# 32 survey rows pickle to under 4 KiB, which Linux writes to a pipe atomically. The executor would
# hang on a message that a dying worker had only half written.
_CHUNK_SIZE = 32
_PENDING_CHUNKS_PER_WORKER = 8
_MAX_WINDOWS_WORKERS = 61  # The executor refuses more.

_worker_function: Callable[[Any], Any]


def parallel_map(
    function: Callable[[Item], Result], items: Iterator[Item], workers: int
) -> Generator[Result]:
    """Like `map`, in at most `workers` processes: no more than there are full chunks."""
    if sys.platform == "win32":
        workers = min(workers, _MAX_WINDOWS_WORKERS)
    head = list(islice(items, _CHUNK_SIZE * workers)) if workers > 1 else []
    workers, items = len(head) // _CHUNK_SIZE, chain(head, items)
    if workers <= 1:
        yield from map(function, items)
        return
    pending: deque[Future[list[Result]]] = deque()
    with _process_pool(function, workers) as executor:
        while chunk := list(islice(items, _CHUNK_SIZE)):
            with _sigint_deferred():  # Submitting may start a worker.
                pending.append(executor.submit(_map_chunk, chunk))
            if len(pending) == _PENDING_CHUNKS_PER_WORKER * workers:
                yield from pending.popleft().result()
        for future in pending:
            yield from future.result()


class _RecordingContext(SpawnContext):
    """Keeps its processes: before Python 3.14, the executor has no way to kill busy workers."""

    def __init__(self) -> None:
        self.processes: list[SpawnProcess] = []

    def Process(self, **options: Any) -> SpawnProcess:  # type: ignore[override]
        self.processes.append(SpawnProcess(**options))
        return self.processes[-1]


@contextlib.contextmanager
def _process_pool(function: Callable[[Any], Any], workers: int) -> Iterator[ProcessPoolExecutor]:
    """An executor whose workers have `function`, and are killed when the block ends."""
    context = _RecordingContext()
    # As a plain argument, a large function would block each start until the worker had read it.
    pickled = pickle.dumps(function)
    shared = context.RawArray("c", len(pickled))
    shared.raw = pickled
    executor = ProcessPoolExecutor(workers, context, _init_worker, (shared,))
    try:
        yield executor
    except BrokenProcessPool:
        raise WordlaceError(
            "a worker died. If memory ran out, use fewer. A script that starts workers must do "
            'so under `if __name__ == "__main__":`.'
        ) from None
    finally:
        with _sigint_deferred():
            for process in filter(SpawnProcess.is_alive, context.processes):
                process.kill()
            if sys.version_info < (3, 11, 5):  # These hang if a chunk was only partly sent.
                executor._call_queue._reader.close()  # type: ignore[attr-defined, unused-ignore]
            executor.shutdown()


def _init_worker(pickled_function: Any) -> None:
    def exit_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    global _worker_function
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl-C.
    threading.Thread(target=exit_with_parent, daemon=True).start()
    _worker_function = pickle.loads(pickled_function)


def _map_chunk(chunk: list[Any]) -> list[Any]:
    return list(map(_worker_function, chunk))


@contextlib.contextmanager
def _sigint_deferred() -> Iterator[None]:
    """Delay Ctrl-C until after the block. A process started within it has SIGINT blocked.

    Otherwise a worker would print a traceback if Ctrl-C came while it was starting.
    """
    received: list[int] = []
    with contextlib.ExitStack() as stack:
        is_main_thread = threading.current_thread() is threading.main_thread()
        if is_main_thread and signal.getsignal(signal.SIGINT):  # There is no handler during exit.
            handler = signal.signal(signal.SIGINT, lambda number, _: received.append(number))
            stack.callback(signal.signal, signal.SIGINT, handler)
        if sys.platform != "win32":
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield
    if received:
        signal.raise_signal(signal.SIGINT)
