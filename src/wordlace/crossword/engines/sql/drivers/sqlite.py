"""The SQLite driver. SQLite joins by nested loops over indexes, as the queries assume."""

import math
import sqlite3
from collections.abc import Iterable

from wordlace.crossword.engines.sql.database import Database, Record
from wordlace.crossword.engines.sql.length_buckets import LengthBucket


class SQLite(Database):
    """An SQLite connection. The address is the path of a file, or ":memory:"."""

    name = "SQLite"
    errors = sqlite3.Error
    fence = "LIMIT -1 OFFSET 0"
    _connection: sqlite3.Connection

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

    def _store(self, bucket: LengthBucket) -> None:
        if self._has(bucket):
            return
        with self._connection:
            self._execute("BEGIN IMMEDIATE")
            if not self._has(bucket):  # Another process may have been first.
                self._execute(f"CREATE TABLE {bucket.definition(bucket.stored_name)}")
                insert = f"INSERT INTO {bucket.stored_name} VALUES (?, ?{', ?' * bucket.length})"
                self._connection.executemany(insert, bucket.rows())

    def _has(self, bucket: LengthBucket) -> bool:
        query = "SELECT 1 FROM sqlite_master WHERE name = ?"
        return bool(self._connection.execute(query, [bucket.stored_name]).fetchall())

    def _execute(self, statement: str) -> None:
        self._connection.execute(statement).close()

    def _rows(self, query: str) -> Iterable[Record]:
        return self._connection.execute(query)

    def _cancel(self) -> None:
        self._connection.interrupt()
