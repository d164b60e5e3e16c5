"""Atomic file replacement: writes a temporary file, syncs it, and renames it over the target."""

import contextlib
import os
import shutil
import sys
import time
from collections.abc import Iterable

from wordlace.errors import StorageError

# Windows cannot replace a file while a reader or a virus scanner has it open, which is seldom long.
_SECONDS_BETWEEN_RENAMES = (0.01, 0.04, 0.15) if sys.platform == "win32" else ()


def write_atomically(path: str, *parts: bytes) -> None:
    """Replace `path` with the concatenated `parts`. On StorageError the old file is intact."""
    stream_atomically(path, parts)


def stream_atomically(path: str, parts: Iterable[bytes]) -> None:
    """Like `write_atomically`, for content that is too large to hold in memory."""
    try:
        if _is_stream(path):
            with open(path, "ab") as stream:
                stream.writelines(parts)
        else:
            _replace(os.path.realpath(path), parts)
    except OSError as error:
        raise StorageError(f"cannot write {path}: {error.strerror}") from error


def make_folder(path: str) -> None:
    """Create a folder and its parents, unless they exist."""
    try:
        os.makedirs(path, exist_ok=True)
    except OSError as error:
        raise StorageError(
            f"cannot create {path}: {error.strerror}. Set WORDLACE_HOME to a folder you can write."
        ) from error


def _is_stream(path: str) -> bool:
    # /dev/stdout may resolve to a regular file, which must not be replaced either.
    is_descriptor = os.path.abspath(path).startswith(("/dev/std", "/dev/fd/", "/proc/"))
    return is_descriptor or (os.path.exists(path) and not os.path.isfile(path))


def _replace(path: str, parts: Iterable[bytes]) -> None:
    temporary = f"{path}.{os.urandom(6).hex()}.tmp"
    try:
        with open(temporary, "xb") as file:
            with contextlib.suppress(FileNotFoundError):
                shutil.copymode(path, temporary)
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        _rename(temporary, path)
    except BaseException:
        with contextlib.suppress(OSError):
            os.remove(temporary)
        raise


def _rename(source: str, target: str) -> None:
    for seconds in _SECONDS_BETWEEN_RENAMES:
        with contextlib.suppress(PermissionError):
            return os.replace(source, target)
        time.sleep(seconds)
    return os.replace(source, target)
