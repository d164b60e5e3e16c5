"""Finds the clues in files, folders and zips."""

import io
import os
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import BinaryIO, NamedTuple, cast

from wordlace.crossword.clues.records import Record, date_in, record
from wordlace.crossword.clues.tables import read_table
from wordlace.crossword.formats.files import parse
from wordlace.crossword.formats.zips import SAFE_METHODS, ZIP_ERRORS
from wordlace.errors import InputError
from wordlace.files.reading import AnyPath, name_of, read_bytes, read_limited
from wordlace.files.text import decode

Warn = Callable[[str], None]

# Room for the xd corpus's table, which is the largest in public.
MAX_BYTES = 512 * 2**20
_MAX_UNPACKED = 4 * 2**30
# A .jpz is a zip, and may be in a zip of a year's puzzles, in a zip of the years.
_MAX_DEPTH = 3
_TABLE_NAME = re.compile(r"(?i)\.(tsv|csv|tab)(\.gz)?$")


class Source(NamedTuple):
    """A file that may have clues. Reading it raises InputError if it is bad."""

    name: str
    read: Callable[[], Iterable[Record]]


def sources_in(paths: Iterable[AnyPath], warn: Warn, but: str = "") -> Iterator[Source]:
    """Each file at or under the paths, and in their zips, but hidden ones and the library `but`."""
    own = [os.path.abspath(but) + suffix for suffix in ("", "-journal", ".index")]
    for path in paths:
        under = (
            each for each in _files_under(os.fspath(path), warn) if os.path.abspath(each) not in own
        )
        for file in under if os.path.isdir(path) else [path]:
            load = partial(read_bytes, file, MAX_BYTES)
            yield from _unpack(name_of(file), load, warn, _MAX_DEPTH, [_MAX_UNPACKED])


def _files_under(folder: str, warn: Warn) -> Iterator[str]:
    def report(error: OSError) -> None:
        warn(f"cannot read {error.filename}: {error.strerror}.")

    for parent, folders, names in os.walk(folder, onerror=report):
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        paths = (os.path.join(parent, name) for name in sorted(names) if not _is_hidden(name))
        yield from filter(os.path.isfile, paths)


def _is_hidden(path: str) -> bool:
    return any(re.match(r"\.[^.]|__MACOSX$", part) for part in path.split("/"))


def _unpack(
    name: str, load: Callable[[], bytes], warn: Warn, depth: int, room: list[int]
) -> Iterator[Source]:
    """`room` holds how many more bytes the outermost zip may unpack to."""
    try:
        data = load()
        if depth < _MAX_DEPTH and data.startswith(b"\x1f\x8b"):
            raise InputError(f"{name} is gzipped inside a zip. Unpack the zip first.")
        if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            yield Source(name, partial(_records, data, name, warn))
            return
        archive, members = _open_zip(data, name)
        room[0] -= sum(member.file_size + 1024 for member in members)
        if not depth or room[0] < 0:
            raise InputError(
                f"{name} is past the limit of {_MAX_DEPTH} zips deep, or of "
                f"{_MAX_UNPACKED >> 30} GB in one zip. Unpack it first."
            )
    except InputError as error:
        yield Source(name, partial(_fail, error))
        return
    for member in members:
        inner = f"{name}/{member.filename}"
        yield from _unpack(inner, partial(_extract, archive, member, inner), warn, depth - 1, room)


def _open_zip(data: bytes, name: str) -> tuple[zipfile.ZipFile, list[zipfile.ZipInfo]]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except ZIP_ERRORS as error:
        raise InputError(f"{name} is a damaged zip ({error}). Get a fresh copy.") from None
    if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
        raise InputError(f"{name} is an Office file. Save it as CSV.")
    members = archive.infolist()
    return archive, [
        m for m in members if not m.filename.endswith("/") and not _is_hidden(m.filename)
    ]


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
    """Extensions lie, so a file that fails as one kind is tried as the other."""
    readers = [partial(_of_puzzle, data, name), partial(_of_table, data, name, warn)]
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
    # A spreadsheet saves a table as .txt, and what is wrong with that as a grid is of no help.
    is_saved_table = name.lower().endswith(".txt") and b"<ACROSS" not in data[:100].upper()
    raise errors[-1] if is_saved_table else errors[0]


def _of_table(data: bytes, name: str, warn: Warn) -> Iterator[Record]:
    yield from read_table(decode(data, name, limit=MAX_BYTES), name, warn)


def _of_puzzle(data: bytes, name: str) -> Iterator[Record]:
    puzzle = parse(data, name).crossword
    if len({cell.letters for _, cell in puzzle.grid.items()} - {""}) < 2:  # A contest's is all X.
        raise InputError(f"{name} has no solution, or it is locked or blanked out.")
    date = max(date_in(puzzle.title), date_in(os.path.basename(name)), key=len)
    for slot in puzzle.grid.slots:
        letters = [puzzle.grid[at].letters for at in slot.cells]
        if all(letters) and (
            found := record("".join(letters), puzzle.clues.get(slot.name, ""), date)
        ):
            yield found
