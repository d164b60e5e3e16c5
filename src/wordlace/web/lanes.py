"""Limits how many searches run at once and for how long, and stops those that nobody waits for.

Quick and long searches have a lane each, so that a long fill never holds a hint up.
"""

import asyncio
import math
import threading
import time
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext, suppress
from http import HTTPStatus

from fastapi import Depends, HTTPException, Request

from wordlace.boxed.board import Board
from wordlace.timing import Cancellation, check_cancelled

_SECONDS_A_LOOK = 0.1
# The tables of a count double with each letter, and reach a gigabyte at 20.
_MOST_LETTERS_COUNTED_TOGETHER = 16


class Lane:
    """So many searches run, so many more wait their turn, and any others are turned away."""

    def __init__(self, running: int, waiting: int, seconds: float) -> None:
        self._turns = asyncio.Semaphore(running)
        self._room, self._seconds = running + waiting, seconds
        self.admitted: set[Cancellation] = set()

    def stop_all(self) -> None:
        """End every search now."""
        for cancellation in list(self.admitted):
            cancellation.cancel()

    @asynccontextmanager
    async def turn(self, request: Request) -> AsyncIterator[None]:
        """Within it, every deadline also ends when the time is up or the client has gone."""
        if len(self.admitted) >= self._room:
            raise _too_busy()
        cancellation = Cancellation()
        self.admitted.add(cancellation)
        watcher = asyncio.create_task(self._watch(request, cancellation))
        try:
            async with self._turns:
                with cancellation:
                    yield
        finally:
            watcher.cancel()
            cancellation.cancel()
            self.admitted.remove(cancellation)

    async def _watch(self, request: Request, cancellation: Cancellation) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(self._seconds):
                while (await request.receive())["type"] != "http.disconnect":
                    pass
        cancellation.cancel()


class Lanes:
    """One server's lanes."""

    def __init__(self) -> None:
        self.quick = Lane(running=4, waiting=200, seconds=15)
        self.long = Lane(running=3, waiting=6, seconds=120)


class OneAtATime:
    """A lock for work that takes much memory. A waiter holds a place in its lane meanwhile.

    The wait ends with the request's turn, or after `patience` seconds.
    """

    def __init__(self, patience: float = math.inf) -> None:
        self._lock, self._patience = threading.Lock(), patience

    def __enter__(self) -> None:
        end = time.monotonic() + self._patience
        while not self._lock.acquire(timeout=_SECONDS_A_LOOK):
            check_cancelled()
            if time.monotonic() >= end:
                raise _too_busy()

    def __exit__(self, *_error: object) -> None:
        self._lock.release()


# Long enough for a count that was abandoned to stop, and too short to hold up moves and hints.
_LARGE_COUNT = OneAtATime(patience=1)


def room_to_count(board: Board) -> AbstractContextManager[None]:
    """Within it, no other large board is counted, if this one is large."""
    return _LARGE_COUNT if len(board.letters) > _MOST_LETTERS_COUNTED_TOGETHER else nullcontext()


def _too_busy() -> HTTPException:
    message = "too many searches are running. Try again in a moment."
    return HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, message, {"Retry-After": "1"})


async def _quick(request: Request) -> AsyncIterator[None]:
    async with request.app.state.lanes.quick.turn(request):
        yield


async def _long(request: Request) -> AsyncIterator[None]:
    async with request.app.state.lanes.long.turn(request):
        yield


# For the `dependencies` of a route. It is then a plain function, which runs on a thread.
QUICK, LONG = Depends(_quick, scope="function"), Depends(_long, scope="function")
