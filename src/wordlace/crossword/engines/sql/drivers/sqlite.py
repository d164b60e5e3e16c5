"""SQLite, which joins by nested loops over indexes, just as the queries want."""

import math
import sqlite3
from collections.abc import Iterable

from wordlace.crossword.engines.sql.database import Database, Record
from wordlace.crossword.engines.sql.shelves import Shelf


class SQLite(Database[sqlite3.Connection]):
    """Its address is the path of a file, or ":memory:"."""

    name = "SQLite"
    errors = sqlite3.Error
    barrier = "LIMIT -1 OFFSET 0"

    def _connect(self) -> None:
        self._connection = sqlite3.connect(
            self._address, check_same_thread=False, isolation_level=None
        )
        self._execute("PRAGMA temp_store = MEMORY")
        self._execute("PRAGMA automatic_index = OFF")
        try:
            self._execute("SELECT ln(exp(1))")
        except sqlite3.OperationalError:  # It was built without its mathematical functions.
            self._connection.create_function("ln", 1, math.log, deterministic=True)
            self._connection.create_function("exp", 1, math.exp, deterministic=True)

    def _store(self, shelf: Shelf) -> None:
        if self._has(shelf):
            return
        with self._connection:
            self._execute("BEGIN IMMEDIATE")
            if not self._has(shelf):  # Another process may have been first.
                self._execute(f"CREATE TABLE {shelf.definition(shelf.stored_name)}")
                marks = ", ".join("?" * len(shelf.columns))
                insert = f"INSERT INTO {shelf.stored_name} VALUES ({marks})"
                self._connection.executemany(insert, shelf.rows())

    def _has(self, shelf: Shelf) -> bool:
        query = "SELECT 1 FROM sqlite_master WHERE name = ?"
        return bool(self._connection.execute(query, [shelf.stored_name]).fetchall())

    def _execute(self, statement: str) -> None:
        self._connection.execute(statement).close()

    def _rows(self, query: str) -> Iterable[Record]:
        return self._connection.execute(query)

    def _cancel(self) -> None:
        self._connection.interrupt()
