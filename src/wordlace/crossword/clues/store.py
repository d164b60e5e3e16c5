"""The library's SQLite file. Only this is the user's data: the index can always be built again."""

import contextlib
import os
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from wordlace.crossword.clues.records import Record
from wordlace.errors import InputError, StorageError

if TYPE_CHECKING:
    from wordlace.crossword.clues.corpus import Use

_APPLICATION = int.from_bytes(b"wlCL")
_VERSION = 1
_CACHE_KILOBYTES = 100_000
# SQLite does not hear Ctrl-C while it waits for another process.
_SECONDS_TO_WAIT = 1
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {_VERSION}",
    "CREATE TABLE uses (answer TEXT NOT NULL, clue TEXT NOT NULL, date TEXT NOT NULL, "
    "PRIMARY KEY (answer, clue, date)) WITHOUT ROWID",
    "CREATE TABLE about (revision TEXT NOT NULL)",
    "INSERT INTO about VALUES ('')",
)


class Store:
    """An open library. Nothing that is added lasts until `commit`."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def __len__(self) -> int:
        return int(self._value("SELECT count(*) FROM uses"))

    @property
    def revision(self) -> str:
        """A token that changes whenever clues are added. It is empty until then."""
        return str(self._value("SELECT coalesce(max(revision), '') FROM about"))

    def uses(self) -> Iterator["Use"]:
        """In the order of their answers and clues."""
        return self._connection.execute(
            "SELECT answer, clue, CAST(substr(date, 1, 4) AS INTEGER) FROM uses "
            "WHERE length(answer) BETWEEN 1 AND 64 AND answer NOT GLOB '*[^A-Z]*' "
            "ORDER BY answer, clue"
        )

    def add(self, records: Iterable[Record]) -> int:
        """Add all the records or, if reading them fails, none. Returns how many were new."""
        run = self._connection.execute
        if not self._connection.in_transaction:
            run("BEGIN IMMEDIATE")
        run("SAVEPOINT file")
        try:
            insert = "INSERT OR IGNORE INTO uses VALUES (?, ?, ?)"
            added = self._connection.executemany(insert, records).rowcount
        except InputError:
            run("ROLLBACK TO file")
            run("RELEASE file")
            raise
        if added:
            run("UPDATE about SET revision = ?", [os.urandom(16).hex()])
        run("RELEASE file")
        return added

    def commit(self) -> None:
        """Make what was added last."""
        self._connection.commit()

    def _check(self, path: str, create: bool) -> bool:
        """Whether it is set up. An empty file is a library that never got its first commit."""
        if not self._value("SELECT count(*) FROM sqlite_master"):
            if not create:
                return False
            self._connection.execute("BEGIN IMMEDIATE")
            if not self._value("SELECT count(*) FROM sqlite_master"):
                for statement in _SCHEMA:
                    self._connection.execute(statement)
            self.commit()
        if self._value("PRAGMA application_id") != _APPLICATION:
            raise _not_a_library(path)
        if int(self._value("PRAGMA user_version")) > _VERSION:
            raise InputError(f"{path} is from a newer wordlace. Upgrade to open it.")
        return True

    def _value(self, query: str) -> str | int:
        value: str | int = self._connection.execute(query).fetchall()[0][0]
        return value


@contextlib.contextmanager
def open_store(path: str, *, create: bool = False) -> Iterator[Store | None]:
    """The library at `path`, or None if there is none and it is not to be created."""
    if not create and not os.path.exists(path):
        yield None
        return
    try:
        address = f"{Path(path).absolute().as_uri()}?mode={'rwc' if create else 'rw'}"
        opened = sqlite3.connect(address, timeout=_SECONDS_TO_WAIT, uri=True, isolation_level=None)
        with contextlib.closing(opened):
            store = Store(opened)
            opened.execute(f"PRAGMA cache_size = -{_CACHE_KILOBYTES}")
            yield store if store._check(path, create) else None
    except sqlite3.Error as error:
        raise _explained(error, path) from None


def _explained(error: sqlite3.Error, path: str) -> Exception:
    kind = getattr(error, "sqlite_errorname", "")
    if kind == "SQLITE_NOTADB":
        return _not_a_library(path)
    if kind.startswith("SQLITE_BUSY"):
        return StorageError(f"another command is using {path}. Try again when it has ended.")
    if kind.startswith("SQLITE_CORRUPT"):
        return InputError(f"the clue library {path} is damaged. Move it away, and import again.")
    return StorageError(f"cannot use the clue library {path}: {error}.")


def _not_a_library(path: str) -> InputError:
    return InputError(
        f"{path} is not a clue library. Make one with: wordlace crossword clues import PATH"
    )
