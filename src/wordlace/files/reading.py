"""Reads the bytes of a file or of standard input, and enforces a size limit."""

import os
import sys
from typing import BinaryIO

from wordlace.errors import InputError

AnyPath = str | os.PathLike[str]

# Large enough for ten million words with their scores.
MAX_FILE_BYTES = 256 * 2**20
STANDARD_INPUT = "-"


def display_name(path: AnyPath) -> str:
    """The name to show for a path in messages."""
    return "standard input" if path == STANDARD_INPUT else os.fspath(path)


def read_bytes(path: AnyPath, limit: int | None = None) -> bytes:
    """Read a file, or standard input for "-". Raises InputError if it is unreadable or too big."""
    name = display_name(path)
    try:
        if path == STANDARD_INPUT:
            return read_limited(sys.stdin.buffer, name, limit)
        with open(path, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            _check_size(size, name, limit)
            return file.read() if size else read_limited(file, name, limit)  # A pipe has size 0.
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}. Check the path.") from error


def read_limited(stream: BinaryIO, name: str, limit: int | None = None) -> bytes:
    """Read a stream of unknown length to its end. Raises InputError past `limit` bytes."""
    data = bytearray()
    while chunk := stream.read(2**20):
        data += chunk
        _check_size(len(data), name, limit)
    return bytes(data)


def _check_size(size: int, name: str, limit: int | None) -> None:
    if size > (limit := limit or MAX_FILE_BYTES):
        raise InputError(
            f"{name} holds more than {limit >> 20} MB, the limit. Split it, or trim it."
        )
