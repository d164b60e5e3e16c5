"""The word list for crosswords: the files given, or else the user's default, or else ours."""

import contextlib
import os

from wordlace.errors import InputError, StorageError
from wordlace.files.folders import data_folder
from wordlace.files.reading import AnyPath
from wordlace.words import sources
from wordlace.words.loading import load_sources
from wordlace.words.wordlist import WordList

_REGISTER = "crossword-lists.txt"
_TITLE = "# wordlace: the default word lists for crosswords, one path a line (format 1)"


def load_words(
    *paths: AnyPath,
    keep_accents: bool = False,
    allow_offensive: bool = False,
    personal: bool = True,
) -> WordList:
    """As `wordlace.load_words`, but a phrase is an entry, and the default is a crossword list.

    That is the registered one, if there is any and `personal` is true, or else the bundled one.
    """
    if not paths and personal:
        paths = registered()
        if gone := [path for path in paths if not os.path.exists(path)]:
            raise InputError(
                f"your default word list {gone[0]} is gone. "
                "Register another with: wordlace crossword words FILE, or --reset."
            )
    found = sources.gather(
        paths, allow_offensive=allow_offensive, personal=personal, crossword=True
    )
    return load_sources(found, keep_accents)


def register_words(*paths: AnyPath) -> None:
    """Make these files the default, or without any go back to the bundled list.

    Only their paths are kept, so later edits to them count.
    """
    from wordlace.files.writing import make_folder, write_atomically

    register = sources.personal_path(_REGISTER)
    if not paths:
        try:
            with contextlib.suppress(FileNotFoundError):
                os.remove(register)
        except OSError as error:
            raise StorageError(f"cannot remove {register}: {error.strerror}.") from error
        return
    absolute = [os.path.abspath(path) for path in paths]
    if odd := [path for path in absolute if not path.isprintable() or not os.path.isfile(path)]:
        raise InputError(f"{odd[0]} is not a plain file, so cannot be the default word list.")
    load_words(*absolute)
    make_folder(data_folder())
    write_atomically(register, "\n".join([_TITLE, *absolute, ""]).encode())


def registered() -> tuple[str, ...]:
    """The paths of the user's default lists."""
    register = sources.personal_path(_REGISTER)
    if not os.path.exists(register):
        return ()

    from wordlace.files.text import read_text

    lines = read_text(register, encoding="utf-8").split("\n")
    return tuple(line for line in lines if line.strip() and not line.startswith("#"))
