"""Loads a crossword word list, and stores the user's choice of default lists."""

import contextlib
import os
from collections.abc import Sequence

from wordlace.errors import InputError, StorageError
from wordlace.files.folders import data_folder
from wordlace.files.reading import AnyPath
from wordlace.words.loading import load_crossword_words
from wordlace.words.sources import personal_path
from wordlace.words.wordlist import WordList

_REGISTRY_FILE = "crossword-lists.txt"
_VERSION = 1
_TITLE = f"# wordlace: the default word lists for crosswords, one path a line (format {_VERSION})"


def load_words(
    *paths: AnyPath,
    keep_accents: bool | str = False,
    allow_offensive: bool = False,
    personal: bool = True,
) -> WordList:
    """Return the WordList of the files at `paths`, with each phrase joined into one entry.

    Without paths it loads the lists from `register_words`, if `personal` is true and there are any,
    or else the bundled crossword list. `keep_accents`, `allow_offensive` and the errors are as for
    `wordlace.load_words`.
    """
    if not paths and personal:
        paths = registered_paths()
        if missing := [path for path in paths if not os.path.exists(path)]:
            raise InputError(
                f"your default word list {missing[0]} is gone. "
                "Choose another with: wordlace crossword words FILE, --get nexus or --reset."
            )
    return load_crossword_words(paths, keep_accents, allow_offensive, personal)


def uses_bundled_list(*paths: AnyPath, personal: bool = True) -> bool:
    """Whether `load_words` loads the bundled list, given the same arguments."""
    return not paths and not (personal and registered_paths())


def register_words(*paths: AnyPath) -> None:
    """Make the files at `paths` the default crossword list, or restore the bundled one if none.

    Only the paths are stored, so later edits to the files take effect.
    Raises InputError if a file is not a usable list, and StorageError if the choice is not saved.
    """
    if not paths:
        registry = _writable_registry()
        try:
            with contextlib.suppress(FileNotFoundError):
                os.remove(registry)
        except OSError as error:
            raise StorageError(f"cannot remove {registry}: {error.strerror}.") from error
        return
    absolute = [os.path.abspath(path) for path in paths]
    if bad := [path for path in absolute if not path.isprintable() or not os.path.isfile(path)]:
        raise InputError(f"{bad[0]} is not a plain file, so cannot be the default word list.")
    load_words(*absolute)
    store_paths(absolute)


def store_paths(paths: Sequence[str]) -> None:
    """Record the absolute paths of the default lists, which the caller has checked."""
    from wordlace.files.writing import make_folder, write_atomically

    make_folder(data_folder())
    write_atomically(_writable_registry(), "\n".join([_TITLE, *paths, ""]).encode())


def registered_paths() -> tuple[str, ...]:
    """The paths of the user's default lists, or () if the bundled list is the default."""
    registry = personal_path(_REGISTRY_FILE)
    if not os.path.exists(registry):
        return ()

    from wordlace.files.text import read_text

    lines = read_text(registry, encoding="utf-8").split("\n")
    return tuple(line for line in lines if line.strip() and not line.startswith("#"))


def _writable_registry() -> str:
    """The path of the stored choice. Raises StorageError if a newer wordlace wrote it."""
    from wordlace.files.versions import check_writable

    check_writable(personal_path(_REGISTRY_FILE), _VERSION)
    return personal_path(_REGISTRY_FILE)
