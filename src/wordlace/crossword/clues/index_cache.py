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


def save_index(index: Index, path: str, revision: str) -> None:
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
    except (OSError, ValueError, KeyError, EOFError, NotImplementedError, zipfile.BadZipFile):
        return None


def _stamp(revision: str) -> str:
    return f"wordlace clue index {_FORMAT_VERSION} {revision}"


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
