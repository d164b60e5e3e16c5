"""Keeps the library's records in an SQLite file, from which the index can always be rebuilt."""

import contextlib
import os
import sqlite3
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from urllib.parse import quote

from wordlace.crossword.clues.ingest.records import Record, Use
from wordlace.errors import InputError, StorageError

_APPLICATION_ID = int.from_bytes(b"wlCL")
_VERSION = 1
_MAX_NEW_RECORDS = 100_000
_CACHE_KILOBYTES = 100_000
# In seconds. It is short because Ctrl-C cannot interrupt SQLite's wait for a lock.
_BUSY_TIMEOUT = 1
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {_VERSION}",
    "CREATE TABLE uses (answer TEXT NOT NULL, clue TEXT NOT NULL, date TEXT NOT NULL, "
    "PRIMARY KEY (answer, clue, date)) WITHOUT ROWID",
    "CREATE TABLE about (revision TEXT NOT NULL)",
    "INSERT INTO about VALUES ('')",
)


class Store:
    """An open library. Added records are saved only by `commit`."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.new_records: list[Record] | None = []
        """What has been added since opening, or None if that is too much to keep in memory."""

    def __len__(self) -> int:
        return int(self._scalar("SELECT count(*) FROM uses"))

    @property
    def revision(self) -> str:
        """A token that changes whenever clues are added. It is empty until then."""
        return str(self._scalar("SELECT coalesce(max(revision), '') FROM about"))

    def uses(self) -> Iterator[Use]:
        """Every record, sorted by answer and clue."""
        return self._connection.execute(
            "SELECT answer, clue, CAST(substr(date, 1, 4) AS INTEGER) FROM uses "
            "WHERE length(answer) BETWEEN 1 AND 64 AND answer NOT GLOB '*[^A-Z]*' "
            "ORDER BY answer, clue"
        )

    def uses_of(self, answer: str) -> list[tuple[str, str]]:
        """The clue and the date of each of an answer's records, found by the primary key."""
        query = "SELECT clue, date FROM uses WHERE answer = ?"
        return [(str(clue), str(date)) for clue, date in self._connection.execute(query, [answer])]

    def add(self, records: Iterable[Record]) -> int:
        """Add all the records or, if reading them fails, none. Returns how many were new."""
        run = self._connection.execute
        if not self._connection.in_transaction:
            run("BEGIN IMMEDIATE")
        run("SAVEPOINT file")
        records, new = iter(records), []
        try:
            insert = "INSERT OR IGNORE INTO uses VALUES (?, ?, ?)"
            if self.new_records is not None:
                first = islice(records, _MAX_NEW_RECORDS)
                new = [record for record in first if run(insert, record).rowcount]
            rest = self._connection.executemany(insert, records).rowcount
        except InputError:
            run("ROLLBACK TO file")
            run("RELEASE file")
            raise
        if self.new_records is not None:
            self.new_records += new
            if rest or len(self.new_records) > _MAX_NEW_RECORDS:
                self.new_records = None
        if added := len(new) + rest:
            run("UPDATE about SET revision = ?", [os.urandom(16).hex()])
        run("RELEASE file")
        return added

    def commit(self) -> None:
        self._connection.commit()

    def _initialize(self, path: str, create: bool) -> bool:
        """Check the format, and give an empty file the schema if `create`. False if still empty."""
        if not self._scalar("SELECT count(*) FROM sqlite_master"):
            if not create:
                return False
            self._connection.execute("BEGIN IMMEDIATE")
            if not self._scalar("SELECT count(*) FROM sqlite_master"):
                for statement in _SCHEMA:
                    self._connection.execute(statement)
            self.commit()
        if self._scalar("PRAGMA application_id") != _APPLICATION_ID:
            raise _not_a_library(path)
        if int(self._scalar("PRAGMA user_version")) > _VERSION:
            raise InputError(f"{path} is from a newer wordlace. Upgrade to open it.")
        return True

    def _scalar(self, query: str) -> str | int:
        value: str | int = self._connection.execute(query).fetchall()[0][0]
        return value


@contextlib.contextmanager
def open_store(path: str, *, create: bool = False) -> Iterator[Store | None]:
    """The library at `path`, or None if there is none and it is not to be created."""
    if not create and not os.path.exists(path):
        yield None
        return
    try:
        # With its slashes escaped too, or SQLite would take a Windows share's server for a host.
        escaped = quote(os.fsencode(Path(path).absolute()), safe="")
        uri = f"file:{escaped}?mode={'rwc' if create else 'rw'}"
        connection = sqlite3.connect(uri, timeout=_BUSY_TIMEOUT, uri=True, isolation_level=None)
        with contextlib.closing(connection):
            store = Store(connection)
            connection.execute(f"PRAGMA cache_size = -{_CACHE_KILOBYTES}")
            yield store if store._initialize(path, create) else None
    except sqlite3.Error as error:
        raise _translate_error(error, path) from None


def _translate_error(error: sqlite3.Error, path: str) -> Exception:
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
