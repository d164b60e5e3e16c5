"""Keeps an index as one file of NumPy arrays, which says what it was built from."""

import io
import zipfile
from dataclasses import fields, is_dataclass
from typing import Any, get_type_hints

import numpy as np

from wordlace.crossword.clues.arrays import Stored
from wordlace.crossword.clues.index import Index
from wordlace.files.writing import write_atomically

# Raise it when an index would be built differently. The old ones are then built again.
_FORMAT = 1


def save_index(index: Index, path: str, revision: str) -> None:
    """Replace the file."""
    content = io.BytesIO()
    np.savez(content, allow_pickle=False, stamp=_stamp(revision), **_flatten(index, ""))
    write_atomically(path, content.getvalue())


def load_index(path: str, revision: str) -> Index | None:
    """The index, unless it is missing, damaged or of another revision of the library."""
    try:
        with open(path, "rb") as file, np.lib.npyio.NpzFile(file) as arrays:
            if arrays["stamp"] != _stamp(revision):
                return None
            index: Index = _assemble(Index, "", arrays)
            return index
    except (OSError, ValueError, KeyError, EOFError, NotImplementedError, zipfile.BadZipFile):
        return None


def _stamp(revision: str) -> str:
    return f"wordlace clue index {_FORMAT} {revision}"


def _flatten(part: Any, name: str) -> Stored:
    if not is_dataclass(part):
        return {name: part}
    inner = (_flatten(getattr(part, each.name), f"{name}.{each.name}") for each in fields(part))
    return {key: array for arrays in inner for key, array in arrays.items()}


def _assemble(kind: Any, name: str, arrays: Any) -> Any:
    if not (isinstance(kind, type) and is_dataclass(kind)):
        return arrays[name]
    kinds = get_type_hints(kind).items()
    return kind(**{field: _assemble(own, f"{name}.{field}", arrays) for field, own in kinds})
