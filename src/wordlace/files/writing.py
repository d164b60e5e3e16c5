"""Replaces a file all at once or not at all."""

import contextlib
import os
import shutil
from collections.abc import Iterable

from wordlace.errors import StorageError


def write_atomically(path: str, *parts: bytes) -> None:
    """Make `parts` the content of `path`. A reader, or a crash, sees the old file or the new."""
    stream_atomically(path, parts)


def stream_atomically(path: str, parts: Iterable[bytes]) -> None:
    """The same, for content that is too large to hold."""
    try:
        if _is_a_stream(path):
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


def _is_a_stream(path: str) -> bool:
    # /dev/stdout may lead to a plain file, which is still not ours to replace.
    is_descriptor = os.path.abspath(path).startswith(("/dev/std", "/dev/fd/", "/proc/"))
    return is_descriptor or (os.path.exists(path) and not os.path.isfile(path))


def _replace(path: str, parts: Iterable[bytes]) -> None:
    draft = f"{path}.{os.urandom(6).hex()}.tmp"
    try:
        with open(draft, "xb") as file:
            with contextlib.suppress(FileNotFoundError):
                shutil.copymode(path, draft)
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    except BaseException:
        with contextlib.suppress(OSError):
            os.remove(draft)
        raise
