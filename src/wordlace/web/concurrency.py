"""Admission control: limits how many searches run at once and for how long.

Quick searches, long ones and downloads have separate limits (bulkheads), so neither a long fill nor
a slow site delays a hint.
"""

import asyncio
import math
import threading
import time
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext, suppress
from http import HTTPStatus
from typing import Any

from fastapi import Depends, HTTPException, Request

from wordlace.boxed.board import Board
from wordlace.timing import Cancellation, check_cancelled

_SECONDS_PER_CANCEL_CHECK = 0.1
# The tables of a count double with each letter, and reach a gigabyte at 20.
_MAX_LETTERS_WITHOUT_LOCK = 16


class ConcurrencyLimit:
    """A semaphore with a bounded queue. A request that finds the queue full gets a 503."""

    def __init__(self, running: int, waiting: int, seconds: float) -> None:
        self._semaphore = asyncio.Semaphore(running)
        self._capacity, self._seconds = running + waiting, seconds
        self.admitted: set[Cancellation] = set()

    def cancel_all(self) -> None:
        """Cancel every search, running or queued."""
        for cancellation in list(self.admitted):
            cancellation.cancel()

    @asynccontextmanager
    async def admit(self, request: Request) -> AsyncIterator[None]:
        """Wait for a permit. The search is cancelled if time runs out or the client disconnects."""
        if len(self.admitted) >= self._capacity:
            raise _too_busy()
        cancellation = Cancellation()
        self.admitted.add(cancellation)
        watcher = asyncio.create_task(self._cancel_on_disconnect(request, cancellation))
        try:
            async with self._semaphore:
                with cancellation:
                    yield
        finally:
            watcher.cancel()
            cancellation.cancel()
            self.admitted.remove(cancellation)

    async def _cancel_on_disconnect(self, request: Request, cancellation: Cancellation) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(self._seconds):
                while (await request.receive())["type"] != "http.disconnect":
                    pass
        cancellation.cancel()


class Limits:
    """One server's concurrency limits."""

    def __init__(self) -> None:
        self.quick = ConcurrencyLimit(running=4, waiting=200, seconds=15)
        self.long = ConcurrencyLimit(running=3, waiting=6, seconds=120)
        self.download = ConcurrencyLimit(running=2, waiting=20, seconds=15)

    def cancel_all(self) -> None:
        """Cancel every request that is running or queued."""
        for limit in (self.quick, self.long, self.download):
            limit.cancel_all()


class CancellableLock:
    """A lock for memory-heavy work. Waiting ends on cancellation, or with a 503 at `timeout`."""

    def __init__(self, timeout: float = math.inf) -> None:
        self._lock, self._timeout = threading.Lock(), timeout

    def __enter__(self) -> None:
        end = time.monotonic() + self._timeout
        while not self._lock.acquire(timeout=_SECONDS_PER_CANCEL_CHECK):
            check_cancelled()
            if time.monotonic() >= end:
                raise _too_busy()

    def __exit__(self, *_error: object) -> None:
        self._lock.release()


# Long enough for a count that was abandoned to stop, and too short to hold up moves and hints.
_LARGE_COUNT_LOCK = CancellableLock(timeout=1)


def large_count_lock(board: Board) -> AbstractContextManager[None]:
    """The lock that lets one large board be counted at a time. A small board needs none."""
    return _LARGE_COUNT_LOCK if len(board.letters) > _MAX_LETTERS_WITHOUT_LOCK else nullcontext()


def _too_busy() -> HTTPException:
    message = "too many searches are running. Try again in a moment."
    return HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, message, {"Retry-After": "1"})


def _admission(name: str) -> Any:
    async def admit(request: Request) -> AsyncIterator[None]:
        async with getattr(request.app.state.limits, name).admit(request):
            yield

    return Depends(admit, scope="function")


# For a route's `dependencies`. The route must be a plain function, so that it runs on a thread.
QUICK, LONG, DOWNLOAD = _admission("quick"), _admission("long"), _admission("download")
