"""Walks files, folders and nested zips, and reads each file as a puzzle or a table of clues."""

import io
import os
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import BinaryIO, NamedTuple, cast

from wordlace.crossword.clues.ingest.puzzles import puzzle_records
from wordlace.crossword.clues.ingest.records import Record
from wordlace.crossword.clues.ingest.tables import read_table
from wordlace.crossword.formats.zips import SAFE_METHODS, ZIP_ERRORS
from wordlace.errors import InputError
from wordlace.files.reading import AnyPath, display_name, read_bytes, read_limited
from wordlace.files.text import decode

Warn = Callable[[str], None]

# Room for the xd corpus's table, which is the largest public one.
MAX_BYTES = 512 * 2**20
_MAX_UNPACKED_BYTES = 4 * 2**30
# A .jpz is a zip, and may be in a zip of a year's puzzles, in a zip of the years.
_MAX_DEPTH = 3
_TABLE_NAME = re.compile(r"(?i)\.(tsv|csv|tab)(\.gz)?$")


class Source(NamedTuple):
    """A file that may have clues. Reading it raises InputError if it is bad."""

    name: str
    read: Callable[[], Iterable[Record]]


def find_sources(paths: Iterable[AnyPath], warn: Warn, library: str = "") -> Iterator[Source]:
    """Each file at or under the paths, or in a zip. Skips hidden files and the library's own."""
    skipped = [os.path.abspath(library) + suffix for suffix in ("", "-journal", ".index")]
    for path in paths:
        files = (f for f in _walk(os.fspath(path), warn) if os.path.abspath(f) not in skipped)
        for file in files if os.path.isdir(path) else [path]:
            load = partial(read_bytes, file, MAX_BYTES)
            yield from _unpack(display_name(file), load, warn, _MAX_DEPTH, [_MAX_UNPACKED_BYTES])


def _walk(folder: str, warn: Warn) -> Iterator[str]:
    def report(error: OSError) -> None:
        warn(f"cannot read {error.filename}: {error.strerror}.")

    for parent, folders, names in os.walk(folder, onerror=report):
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        paths = (os.path.join(parent, name) for name in sorted(names) if not _is_hidden(name))
        yield from filter(os.path.isfile, paths)


def _is_hidden(path: str) -> bool:
    return any(re.match(r"\.[^.]|__MACOSX$", part) for part in path.split("/"))


def _unpack(
    name: str, load: Callable[[], bytes], warn: Warn, depth: int, budget: list[int]
) -> Iterator[Source]:
    """`budget[0]` is how many more bytes the outermost zip may unpack to, across all levels."""
    try:
        data = load()
        if depth < _MAX_DEPTH and data.startswith(b"\x1f\x8b"):
            raise InputError(f"{name} is gzipped inside a zip. Unpack the zip first.")
        if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            yield Source(name, partial(_records, data, name, warn))
            return
        archive, members = _open_zip(data, name)
        budget[0] -= sum(member.file_size + 1024 for member in members)
        if not depth or budget[0] < 0:
            raise InputError(
                f"{name} is past the limit of {_MAX_DEPTH} zips deep, or of "
                f"{_MAX_UNPACKED_BYTES >> 30} GB in one zip. Unpack it first."
            )
    except InputError as error:
        yield Source(name, partial(_fail, error))
        return
    for member in members:
        inner = f"{name}/{member.filename}"
        extract = partial(_extract, archive, member, inner)
        yield from _unpack(inner, extract, warn, depth - 1, budget)


def _open_zip(data: bytes, name: str) -> tuple[zipfile.ZipFile, list[zipfile.ZipInfo]]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except ZIP_ERRORS as error:
        raise InputError(f"{name} is a damaged zip ({error}). Get a fresh copy.") from None
    if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
        raise InputError(f"{name} is an Office file. Save it as CSV.")
    files = (member for member in archive.infolist() if not member.filename.endswith("/"))
    return archive, [member for member in files if not _is_hidden(member.filename)]


def _extract(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> bytes:
    if member.file_size > MAX_BYTES:
        raise InputError(f"{name} holds more than {MAX_BYTES >> 20} MB, the limit. Split it.")
    if member.compress_type not in SAFE_METHODS:
        raise InputError(f"{name} is packed by an unusual method. Unpack the zip first.")
    try:
        with archive.open(member) as stream:
            return read_limited(cast(BinaryIO, stream), name, MAX_BYTES)
    except ZIP_ERRORS:
        raise InputError(f"{name} is damaged or locked. Unpack the zip first.") from None


def _fail(error: InputError) -> Iterable[Record]:
    raise error


def _records(data: bytes, name: str, warn: Warn) -> Iterable[Record]:
    """An extension may be wrong, so a file that fails as one kind is tried as the other."""
    readers = [partial(puzzle_records, data, name), partial(_table_records, data, name, warn)]
    errors = []
    for read in reversed(readers) if _TABLE_NAME.search(name) else readers:
        records = read()
        try:
            first = next(records)
        except InputError as error:
            errors.append(error)
        except StopIteration:
            errors.append(InputError(f"{name} has no clues with their answers."))
        else:
            yield first
            yield from records
            return
    # Spreadsheets save tables as .txt, so such a file gets the table reader's error.
    is_saved_table = name.lower().endswith(".txt") and b"<ACROSS" not in data[:100].upper()
    raise errors[-1] if is_saved_table else errors[0]


def _table_records(data: bytes, name: str, warn: Warn) -> Iterator[Record]:
    guesses: list[str] = []
    yield from read_table(decode(data, name, guesses, MAX_BYTES), name, warn)
    for guess in guesses:
        warn(f"{name}: {guess}.")
