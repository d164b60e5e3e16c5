"""Keeps compiled word tables on disk, to be memory-mapped.

A cache file is named after its key, which describes its sources' content, and holds:

    u32  CRC-32 of all that follows
    u32  the lengths of the key and of the notes, one after the other
    the key, the notes, zeros up to a multiple of 8 bytes, and the table

A file is replaced whole and never edited. One that fails any check is as good as absent.
"""

import contextlib
import mmap
import os
import struct
import sys
import zlib

from wordlace import __version__, _native
from wordlace.errors import StorageError
from wordlace.files.folders import cache_folder

# Raise this when the layout, or what any list's text parses to, changes within a release.
FORMAT_VERSION = 2

_HEADER = struct.Struct("<III")
_CHECKED_FROM = 4
# The oldest files go when there are more than this. An English list takes about 5 MB.
_MAX_FILES = 24


def load(key: str) -> tuple[_native.WordTable, bytes] | None:
    """The table and the notes stored under `key`, if they are there and whole."""
    stamp = _stamp(key)
    try:
        with open(_path(stamp), "rb") as file:
            view = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        checksum, key_size, notes_size = _HEADER.unpack_from(view)
        notes_start = _HEADER.size + key_size
        notes_end = notes_start + notes_size
        if (
            view[_HEADER.size : notes_start] != stamp
            or zlib.crc32(view[_CHECKED_FROM:]) != checksum
        ):
            return None
        table = _native.WordTable(view[notes_end + -notes_end % 8 :])
    except (OSError, ValueError, struct.error):
        return None
    return table, bytes(view[notes_start:notes_end])


def store(key: str, table: bytes, notes: bytes) -> None:
    """Keep a table for next time, if the cache can be written."""
    from wordlace.files.writing import make_folder, write_atomically

    stamp = _stamp(key)
    head = _HEADER.pack(0, len(stamp), len(notes)) + stamp + notes
    head += bytes(-len(head) % 8)
    checksum = zlib.crc32(table, zlib.crc32(head[_CHECKED_FROM:]))
    with contextlib.suppress(StorageError, OSError):
        make_folder(_folder())
        write_atomically(_path(stamp), checksum.to_bytes(4, "little"), head[_CHECKED_FROM:], table)
        _prune()


def _stamp(key: str) -> bytes:
    return f"wordlace {__version__} format {FORMAT_VERSION} {sys.byteorder} {key}".encode()


def _folder() -> str:
    return os.path.join(cache_folder(), "words")


def _path(stamp: bytes) -> str:
    return os.path.join(_folder(), f"{zlib.crc32(stamp):08x}.table")


def _prune() -> None:
    with os.scandir(_folder()) as entries:
        ours = [entry for entry in entries if ".table" in entry.name]
    for entry in sorted(ours, key=lambda entry: entry.stat().st_mtime_ns)[:-_MAX_FILES]:
        os.remove(entry.path)
