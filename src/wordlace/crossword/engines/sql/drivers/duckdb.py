"""The DuckDB driver. DuckDB streams rows through a chain of hash joins, thousands at a time."""

from collections.abc import Iterator

import duckdb

from wordlace.crossword.engines.sql.database import Database, Record
from wordlace.crossword.engines.sql.length_buckets import LengthBucket


class DuckDB(Database):
    """A DuckDB connection. The address is the path of a file, or ":memory:"."""

    name = "DuckDB"
    errors = duckdb.Error
    uses_indexes = False
    _connection: duckdb.DuckDBPyConnection

    def _connect(self) -> None:
        # By default DuckDB would download an extension to read a file in another format.
        self._connection = duckdb.connect(
            self._address, config={"autoinstall_known_extensions": False}
        )
        self._execute("SET threads = 1")  # Always one, like the other drivers.
        self._execute("SET enable_progress_bar = false")
        self._execute("SET disabled_optimizers = 'join_order,build_side_probe_side'")

    def _store(self, bucket: LengthBucket) -> None:
        query = "SELECT 1 FROM duckdb_tables() WHERE table_name = ?"
        if self._connection.execute(query, [bucket.stored_name]).fetchall():
            return
        # One string of all the rows is read far faster than any number of parameters.
        text = " ".join(f"{word},{merit}" for word, merit in bucket.merits())
        letters = ", ".join(f"substr(word, {n}, 1) AS c{n}" for n in range(1, bucket.length + 1))
        self._connection.execute(
            f"CREATE TABLE {bucket.stored_name} AS SELECT split_part(line, ',', 1) AS word, "
            f"CAST(split_part(line, ',', 2) AS DOUBLE) AS merit, {letters} "
            "FROM unnest(string_split(?, ' ')) AS lines (line) WHERE line <> ''",
            [text],
        )

    def _execute(self, statement: str) -> None:
        self._connection.execute(statement)

    def _rows(self, query: str) -> Iterator[Record]:
        return iter(self._connection.execute(query).fetchone, None)

    def _cancel(self) -> None:
        self._connection.interrupt()
