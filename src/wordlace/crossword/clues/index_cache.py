"""Caches an index as one .npz file, stamped with its format and the library's revision."""

import io
import zipfile
from dataclasses import fields, is_dataclass
from typing import Any, get_type_hints

import numpy as np

from wordlace.crossword.clues.model.index import Index
from wordlace.files.writing import write_atomically

# Increase this when a model's fields or its training change, so that cached indexes are rebuilt.
_FORMAT_VERSION = 2
_STAMP_PREFIX = "wordlace clue index "
_UNREADABLE = (OSError, ValueError, KeyError, EOFError, NotImplementedError, zipfile.BadZipFile)


def save_index(index: Index, path: str, revision: str) -> None:
    """Save the index, unless a newer wordlace has its own at `path`."""
    if _stored_version(path) > _FORMAT_VERSION:
        return
    content = io.BytesIO()
    np.savez(content, allow_pickle=False, stamp=_stamp(revision), **_flatten(index, ""))
    write_atomically(path, content.getvalue())


def load_index(path: str, revision: str) -> Index | None:
    """The cached index, or None if it is missing, damaged or stale."""
    try:
        with open(path, "rb") as file, np.lib.npyio.NpzFile(file) as arrays:
            if arrays["stamp"] != _stamp(revision):
                return None
            index: Index = _unflatten(Index, "", arrays)
            return index
    except _UNREADABLE:
        return None


def _stored_version(path: str) -> int:
    try:
        with open(path, "rb") as file, np.lib.npyio.NpzFile(file) as arrays:
            return int(str(arrays["stamp"]).removeprefix(_STAMP_PREFIX).partition(" ")[0])
    except _UNREADABLE:
        return 0


def _stamp(revision: str) -> str:
    return f"{_STAMP_PREFIX}{_FORMAT_VERSION} {revision}"


def _flatten(part: Any, name: str) -> dict[str, Any]:
    if not is_dataclass(part):
        return {name: part}
    inner = (_flatten(getattr(part, each.name), f"{name}.{each.name}") for each in fields(part))
    return {key: array for arrays in inner for key, array in arrays.items()}


def _unflatten(kind: Any, name: str, arrays: Any) -> Any:
    if not (isinstance(kind, type) and is_dataclass(kind)):
        return arrays[name]
    hints = get_type_hints(kind).items()
    return kind(**{field: _unflatten(hint, f"{name}.{field}", arrays) for field, hint in hints})
