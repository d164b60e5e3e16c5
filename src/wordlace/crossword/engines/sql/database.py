"""A connection whose statements stop, on the server too, at a deadline or on Ctrl-C."""

import contextlib
import math
import sys
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Any, Generic, Protocol, TypeVar

from wordlace import _native
from wordlace.crossword.engines.sql.shelves import Shelf
from wordlace.errors import DatabaseError, OutOfTimeError

Record = Sequence[Any]

_SECONDS_BETWEEN_LOOKS = 0.02
# A database that has not given way by then is out of reach, or deep in planning a huge query.
_SECONDS_TO_CANCEL = 0.5
_ROWS_AHEAD = 10_000


class _Closable(Protocol):
    def close(self) -> None: ...


Connection = TypeVar("Connection", bound=_Closable)


class Database(ABC, Generic[Connection]):
    """Each call runs on a thread of its own, since Python sees no signal inside a driver."""

    name: str
    errors: type[Exception]
    barrier = "OFFSET 0"
    """What ends a subquery so that it streams its rows, and is planned apart."""
    uses_indexes = True
    _connection: Connection
    """It exists once `_connect` has got that far."""

    def __init__(self, address: str, deadline: _native.Deadline) -> None:
        self._address = address
        self._deadline = deadline
        self._is_stuck = False

    def open(self) -> None:
        """Connect, and set the session up to join in the order given."""
        self._finish(self._connect)

    def store(self, shelf: Shelf) -> None:
        """Load a table of words, whole or not at all, unless it is there already."""
        self._finish(lambda: self._store(shelf))

    def execute(self, *statements: str) -> None:
        """Run statements that give no rows."""
        for statement in statements:
            self._finish(self._execute, statement)

    def count(self, table: str) -> int:
        """How many rows a table has."""
        [(count,)] = self.rows(f"SELECT count(*) FROM {table}")
        return int(count)

    def rows(self, query: str) -> Generator[Record]:
        """A query's rows as they come. Closing the generator cancels it."""
        return self._stream(lambda: self._rows(query))

    def close(self) -> None:
        """Disconnect, which drops the temporary tables."""
        if not self._is_stuck:
            self._disconnect()

    @abstractmethod
    def _connect(self) -> None: ...

    @abstractmethod
    def _store(self, shelf: Shelf) -> None: ...

    @abstractmethod
    def _execute(self, statement: str) -> None: ...

    @abstractmethod
    def _rows(self, query: str) -> Iterable[Record]: ...

    @abstractmethod
    def _cancel(self) -> None:
        """Stop what another thread is running, if anything."""

    def _explain(self, error: Exception) -> str:
        return " ".join(str(error).split())[:300].rstrip(".")

    def _finish(self, call: Callable[..., None], *arguments: str) -> None:
        def produce() -> list[Record]:
            call(*arguments)
            return []

        list(self._stream(produce))

    def _stream(self, produce: Callable[[], Iterable[Record]]) -> Generator[Record]:
        ready: deque[Record] = deque()
        failures: list[Exception] = []
        ended, unwanted = threading.Event(), threading.Event()

        def work() -> None:
            try:
                for row in produce():
                    ready.append(row)
                    while len(ready) > _ROWS_AHEAD and not unwanted.is_set():
                        time.sleep(_SECONDS_BETWEEN_LOOKS)
                    if unwanted.is_set():
                        break
            except Exception as error:
                failures.append(error)
            finally:
                ended.set()

        self._check_time()
        try:
            threading.Thread(target=work, daemon=True).start()
            while not ended.is_set() or ready:
                self._check_time()
                if ready:
                    yield ready.popleft()
                else:  # Not for each row: Ctrl-C at the wrong point of a wait breaks its lock.
                    ended.wait(_SECONDS_BETWEEN_LOOKS)
        finally:
            unwanted.set()
            self._stop(ended)
        for error in failures:
            if isinstance(error, self.errors):
                raise DatabaseError(f"{self.name} says: {self._explain(error)}.") from None
            raise error

    def _check_time(self) -> None:
        if not self._deadline.seconds_left:
            raise OutOfTimeError

    def _stop(self, ended: threading.Event) -> None:
        """A statement that is slow to give way is seen off by a thread, so as to hold nobody up."""
        if sys.is_finalizing():  # No other thread runs any more, and the line is about to close.
            self._is_stuck = True
            return
        self._cancel_until(ended, time.monotonic() + _SECONDS_TO_CANCEL)
        if not ended.is_set():
            self._is_stuck = True
            threading.Thread(target=self._see_off, args=[ended], daemon=True).start()

    def _see_off(self, ended: threading.Event) -> None:
        self._cancel_until(ended, math.inf)
        self._disconnect()

    def _cancel_until(self, ended: threading.Event, give_up: float) -> None:
        """Ask again and again, since a statement that is only starting may miss a request."""
        while not ended.is_set() and time.monotonic() < give_up:
            with contextlib.suppress(KeyboardInterrupt):
                with contextlib.suppress(self.errors):
                    if hasattr(self, "_connection"):
                        self._cancel()
                ended.wait(_SECONDS_BETWEEN_LOOKS)

    def _disconnect(self) -> None:
        with contextlib.suppress(self.errors):
            if hasattr(self, "_connection"):
                self._connection.close()
