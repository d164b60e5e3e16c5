"""The PostgreSQL driver. It configures the session to use nested loops in the order written."""

import contextlib
import os
import re
from collections.abc import Iterator

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from wordlace import _native
from wordlace.crossword.engines.sql.database import Database, Record
from wordlace.crossword.engines.sql.join_query import POSTGRESQL_SETTINGS
from wordlace.crossword.engines.sql.length_buckets import LengthBucket
from wordlace.errors import InputError

_SECONDS_TO_CONNECT = "10"
# Take pg_temp out of search_path. It is then searched first, so our tables shadow the user's.
_TEMPORARY_FIRST = r"""
SELECT set_config(name, regexp_replace(setting, ',\s*"?pg_temp\M"?', '', 'gi'), false)
FROM pg_settings WHERE name = 'search_path'
"""


class PostgreSQL(Database):
    """A connection to a server. libpq reads the URL, and also PGPASSWORD and ~/.pgpass."""

    name = "PostgreSQL"
    errors = psycopg.Error
    _connection: psycopg.Connection[Record]

    def __init__(self, url: str, deadline: _native.Deadline) -> None:
        super().__init__(url, deadline)
        self._parameters = _parameters(url)

    def _connect(self) -> None:
        try:
            self._connection = psycopg.connect(make_conninfo(**self._parameters), autocommit=True)
        except UnicodeError:  # Python could not encode the host's name, to look it up.
            raise InputError("the host in the database URL is not a valid name.") from None
        self._execute(_TEMPORARY_FIRST)
        for setting in (*POSTGRESQL_SETTINGS, "temp_buffers = '128MB'"):
            self._execute(f"SET {setting}")
        with contextlib.suppress(psycopg.Error):  # So that a killed client ends its query.
            self._execute("SET client_connection_check_interval = '1s'")

    def _store(self, bucket: LengthBucket) -> None:
        name = bucket.stored_name
        with self._connection.transaction(), self._connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [name])
            query = "SELECT 1 FROM pg_class WHERE relname = %s AND pg_table_is_visible(oid)"
            if not cursor.execute(query, [name]).fetchall():
                by_bytes = bucket.definition(name).replace("TEXT", 'TEXT COLLATE "C"')
                self._execute(f"CREATE TABLE {by_bytes}")
                with cursor.copy(f"COPY {name} FROM STDIN".encode()) as copy:
                    for row in bucket.rows():
                        copy.write_row(row)

    def _execute(self, statement: str) -> None:
        self._connection.execute(statement.encode())

    def _rows(self, query: str) -> Iterator[Record]:
        with self._connection.cursor() as cursor:
            yield from cursor.stream(query.encode())

    def _cancel(self) -> None:
        self._connection.cancel_safe(timeout=1)

    def _error_message(self, error: Exception) -> str:
        text = str(error)
        if password := self._parameters.get("password"):
            text = text.replace(password, "***")
        return super()._error_message(Exception(text))


def _parameters(url: str) -> dict[str, str]:
    try:
        given = {key: str(value) for key, value in conninfo_to_dict(url).items()}
    except (psycopg.Error, ValueError):
        given = None
    if given is None or _has_misparsed_password(given):
        raise InputError(
            "the database URL cannot be read. Write postgresql://USER:PASSWORD@HOST:PORT/NAME, "
            "with any @, / or % in the password as %40, %2F or %25, or set PGPASSWORD."
        )
    return {
        "connect_timeout": os.environ.get("PGCONNECT_TIMEOUT", _SECONDS_TO_CONNECT),
        "application_name": "wordlace",
        **given,
        "client_encoding": "UTF8",
    }


def _has_misparsed_password(given: dict[str, str]) -> bool:
    """Whether a password was misread as a host, port or database, which an error would print."""
    is_port = re.fullmatch("[0-9,]*", given.get("port", ""))
    return not is_port or any("@" in given.get(key, "") for key in ("host", "dbname"))
