"""Caches an index as one .npz file, stamped with its format and the library's revision."""

import io
import zipfile
from dataclasses import fields, is_dataclass
from typing import Any, get_type_hints

import numpy as np

from wordlace.crossword.clues.model.index import Index
from wordlace.files.writing import write_atomically
from wordlace.timing import check_cancelled

# Increase this when a model's fields or its training change, so that cached indexes are rebuilt.
_FORMAT_VERSION = 4
_STAMP_PREFIX = "wordlace clue index "
# Deflating halves an index, most of which is WordNet's if the library is small. For a library with
# more clues than this, it would add about a second to every solve.
_MAX_DEFLATED_USES = 300_000


def save_index(index: Index, path: str, revision: str, word_lists: str = "") -> None:
    """Save the index with its word lists' checksum, unless a newer wordlace has its own there."""
    if _stored_version(path) > _FORMAT_VERSION:
        return
    content = io.BytesIO()
    arrays = {"stamp": _stamp(revision), "word_lists": word_lists, **_flatten(index, "")}
    is_small = index.vocabulary.total_uses <= _MAX_DEFLATED_USES
    method = zipfile.ZIP_DEFLATED if is_small else zipfile.ZIP_STORED
    with zipfile.ZipFile(content, "w", method, compresslevel=1) as archive:
        for name, array in arrays.items():
            check_cancelled()
            with archive.open(f"{name}.npy", "w", force_zip64=True) as file:
                np.save(file, array, allow_pickle=False)
    write_atomically(path, content.getvalue())


def load_index(path: str, revision: str) -> Index | None:
    """The cached index, or None if it is missing, damaged or stale."""
    try:
        with open(path, "rb") as file, np.lib.npyio.NpzFile(file) as arrays:
            if arrays["stamp"] != _stamp(revision):
                return None
            index: Index = _unflatten(Index, "", arrays)
            return index
    except Exception:  # Damage to a zip or to an array's header raises errors of many classes.
        return None


def stored_word_lists(path: str) -> str:
    """The checksum that was saved with the index."""
    return _stored_text(path, "word_lists")


def _stored_version(path: str) -> int:
    version = _stored_text(path, "stamp").removeprefix(_STAMP_PREFIX).partition(" ")[0]
    return int(version) if version.isdecimal() else 0


def _stored_text(path: str, name: str) -> str:
    try:
        with open(path, "rb") as file, np.lib.npyio.NpzFile(file) as arrays:
            return str(arrays[name])
    except Exception:
        return ""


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
