"""The drivers' base class, which cancels statements at a deadline or on Ctrl-C.

Python handles no signal while it is inside a driver. So each call runs on its own thread, and
passes its rows through a bounded buffer to the caller, which polls the buffer and the deadline.
"""

import contextlib
import math
import sys
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from functools import partial
from typing import Any

from wordlace import _native
from wordlace.crossword.engines.sql.length_buckets import LengthBucket
from wordlace.errors import DatabaseError
from wordlace.timing import check_deadline

Record = Sequence[Any]

_POLL_SECONDS = 0.02
# A database that takes longer to cancel is unreachable, or is still planning a huge query.
_SECONDS_TO_CANCEL = 0.5
_MAX_BUFFERED_ROWS = 10_000


class Database(ABC):
    """A connection that raises DatabaseError, or OutOfTimeError at its deadline."""

    name: str
    errors: type[Exception]
    fence = "OFFSET 0"
    """An optimization fence: a subquery that ends in it streams, and is planned separately."""
    uses_indexes = True
    _connection: Any = None

    def __init__(self, address: str, deadline: _native.Deadline) -> None:
        self._address = address
        self._deadline = deadline
        self._is_abandoned = False

    def open(self) -> None:
        """Connect, and set the session up to join in the order given."""
        self._run(self._connect)

    def store(self, bucket: LengthBucket) -> None:
        """Load a table of words atomically, unless it already exists."""
        self._run(self._store, bucket)

    def execute(self, *statements: str) -> None:
        """Run statements that give no rows."""
        for statement in statements:
            self._run(self._execute, statement)

    def count(self, table: str) -> int:
        [(count,)] = self.rows(f"SELECT count(*) FROM {table}")
        return int(count)

    def rows(self, query: str) -> Generator[Record]:
        """A query's rows as they arrive. Closing the generator cancels it."""
        return self._stream(partial(self._rows, query))

    def close(self) -> None:
        """Disconnect, which drops the temporary tables."""
        if not self._is_abandoned:
            self._disconnect()

    @abstractmethod
    def _connect(self) -> None: ...

    @abstractmethod
    def _store(self, bucket: LengthBucket) -> None: ...

    @abstractmethod
    def _execute(self, statement: str) -> None: ...

    @abstractmethod
    def _rows(self, query: str) -> Iterable[Record]: ...

    @abstractmethod
    def _cancel(self) -> None:
        """Cancel the statement that another thread is running, if there is one."""

    def _error_message(self, error: Exception) -> str:
        return " ".join(str(error).split())[:300].rstrip(".")

    def _run(self, call: Callable[..., None], *arguments: object) -> None:
        list(self._stream(partial(call, *arguments)))

    def _stream(self, produce: Callable[[], Iterable[Record] | None]) -> Generator[Record]:
        buffer: deque[Record] = deque()
        failures: list[Exception] = []
        ended, cancelled = threading.Event(), threading.Event()

        def work() -> None:
            try:
                for row in produce() or ():
                    buffer.append(row)
                    while len(buffer) > _MAX_BUFFERED_ROWS and not cancelled.is_set():
                        time.sleep(_POLL_SECONDS)
                    if cancelled.is_set():
                        break
            except Exception as error:
                failures.append(error)
            finally:
                ended.set()

        check_deadline(self._deadline)
        try:
            threading.Thread(target=work, daemon=True).start()
            while not ended.is_set() or buffer:
                check_deadline(self._deadline)
                if buffer:
                    yield buffer.popleft()
                else:  # Wait only when idle, since Ctrl-C inside a wait can break its lock.
                    ended.wait(_POLL_SECONDS)
        finally:
            cancelled.set()
            self._stop(ended)
        for error in failures:
            if isinstance(error, self.errors):
                raise DatabaseError(f"{self.name} says: {self._error_message(error)}.") from None
            raise error

    def _stop(self, ended: threading.Event) -> None:
        """Cancel the statement. If that is slow, a background thread finishes and disconnects."""
        if sys.is_finalizing():  # Other threads no longer run, and the exit will disconnect.
            self._is_abandoned = True
            return
        self._cancel_until(ended, time.monotonic() + _SECONDS_TO_CANCEL)
        if not ended.is_set():
            self._is_abandoned = True
            threading.Thread(target=self._cancel_and_disconnect, args=[ended], daemon=True).start()

    def _cancel_and_disconnect(self, ended: threading.Event) -> None:
        self._cancel_until(ended, math.inf)
        self._disconnect()

    def _cancel_until(self, ended: threading.Event, give_up: float) -> None:
        """Cancel repeatedly, since a statement that is just starting may miss one request."""
        while not ended.is_set() and time.monotonic() < give_up:
            with contextlib.suppress(KeyboardInterrupt):
                with contextlib.suppress(self.errors):
                    if self._connection is not None:
                        self._cancel()
                ended.wait(_POLL_SECONDS)

    def _disconnect(self) -> None:
        with contextlib.suppress(self.errors):
            if self._connection is not None:
                self._connection.close()
