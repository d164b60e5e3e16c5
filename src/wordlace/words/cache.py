"""An on-disk cache of compiled word tables, which are memory-mapped when loaded.

The cache is content-addressed: a file is named after a hash of its key, and the key holds the
checksums of the list's sources. The layout of a file is:

    u32  CRC-32 of all that follows
    u32  the length of the key
    u32  the length of the notes (skipped lines and warnings)
    the key, the notes, zeros up to a multiple of 8 bytes, and the table

Files are replaced atomically, never edited. A file that fails any check counts as a cache miss.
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

# Increment this when the layout, or the result of parsing any list, changes within a release.
FORMAT_VERSION = 3

_HEADER = struct.Struct("<III")
_CRC_BYTES = 4
# Beyond this many files, the oldest are evicted. An English list takes about 5 MB.
_MAX_FILES = 24


def load(key: str) -> tuple[_native.WordTable, bytes] | None:
    """Return the table and the notes stored under `key`, or None if missing or corrupt."""
    full_key = _versioned_key(key)
    try:
        with open(_path(full_key), "rb") as file:
            view = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        checksum, key_size, notes_size = _HEADER.unpack_from(view)
        notes_start = _HEADER.size + key_size
        notes_end = notes_start + notes_size
        if (
            view[_HEADER.size : notes_start] != full_key
            or zlib.crc32(view[_CRC_BYTES:]) != checksum
        ):
            return None
        table = _native.WordTable(view[notes_end + -notes_end % 8 :])
    except (OSError, ValueError, struct.error):
        return None
    return table, bytes(view[notes_start:notes_end])


def store(key: str, table: bytes, notes: bytes) -> None:
    """Store a table and its notes under `key`. Does nothing if the cache is not writable."""
    from wordlace.files.writing import make_folder, write_atomically

    full_key = _versioned_key(key)
    header = _HEADER.pack(0, len(full_key), len(notes)) + full_key + notes
    header += bytes(-len(header) % 8)
    checksum = zlib.crc32(table, zlib.crc32(header[_CRC_BYTES:])).to_bytes(_CRC_BYTES, "little")
    with contextlib.suppress(StorageError, OSError):
        make_folder(_folder())
        write_atomically(_path(full_key), checksum, header[_CRC_BYTES:], table)
        _evict_oldest()


def _versioned_key(key: str) -> bytes:
    return f"wordlace {__version__} format {FORMAT_VERSION} {sys.byteorder} {key}".encode()


def _folder() -> str:
    return os.path.join(cache_folder(), "words")


def _path(full_key: bytes) -> str:
    return os.path.join(_folder(), f"{zlib.crc32(full_key):08x}.table")


def _evict_oldest() -> None:
    with os.scandir(_folder()) as entries:
        tables = [entry for entry in entries if ".table" in entry.name]
    for entry in sorted(tables, key=lambda entry: entry.stat().st_mtime_ns)[:-_MAX_FILES]:
        with contextlib.suppress(PermissionError):  # Windows keeps a file that is mapped.
            os.remove(entry.path)
