"""Edits the user's added, banned and learned words: plain word lists, guarded by a file lock.

Words are stored with their accents, so that one set of files serves lists that are loaded with and
without `keep_accents`. An edit compares words as loading does: without accents, unless asked.
"""

import contextlib
import os
from collections.abc import Collection, Iterable, Iterator

from wordlace.errors import InputError, StorageError
from wordlace.files.folders import data_folder
from wordlace.files.text import read_text
from wordlace.files.versions import check_writable
from wordlace.files.writing import make_folder, write_atomically
from wordlace.words import reader
from wordlace.words.scores import check_score
from wordlace.words.sources import ACCEPTED, ADDED, BANNED, REFUSED, personal_path
from wordlace.words.spelling import check_accents, normalize, parse_phrase

FORMAT_VERSION = 1

_TITLES = {
    ADDED: "added words, as WORD or WORD;SCORE",
    BANNED: "banned words",
    ACCEPTED: "words that the Times accepted",
    REFUSED: "words that the Times refused",
}
_LOCK_TIMEOUT_SECONDS = 30


def add_words(*words: str, score: int | None = None, keep_accents: bool | str = False) -> None:
    """Add `words` to every list that is loaded from now on, and lift any ban on them.

    A phrase is one entry: "ice cream" is ICECREAM. A `score` overrides every list's. Without one, a
    word keeps its score, or gets 50 if it is new. Adding CAFE also lifts a ban on CAFÉ, and gives
    an added CAFÉ the same `score`, unless `keep_accents` is true or names É.
    Raises InputError for an invalid word or score, and StorageError if it cannot be saved.
    """
    wanted = parse_entries(words)
    keep_accents = check_accents(keep_accents)
    suffix = "" if score is None else f";{check_score(score)}"
    with _locked(ADDED, BANNED):
        if score is None:
            existing = stored_words(ADDED)
            _edit(ADDED, append=[word for word in wanted if word not in existing])
        else:
            rescored = _spellings(wanted, [ADDED], keep_accents)
            _edit(ADDED, drop=rescored, append=[word + suffix for word in rescored])
        _edit(BANNED, drop=_spellings(wanted, [BANNED], keep_accents))


def ban_words(*words: str) -> None:
    """Remove `words` from every list that is loaded from now on.

    A phrase is one entry: banning "ice cream" bans ICECREAM, and neither ICE nor CREAM.
    Raises InputError for an invalid word, and StorageError if it cannot be saved.
    """
    unwanted = parse_entries(words)
    with _locked(ADDED, BANNED):
        _edit(BANNED, drop=unwanted, append=unwanted)
        # Bans apply last, so an added CAFÉ can stay for the lists in which it is not CAFE.
        _edit(ADDED, drop=unwanted)


def forget_words(*words: str, keep_accents: bool | str = False) -> tuple[str, ...]:
    """Undo the adding, banning or learning of `words`, and return those that were affected.

    A phrase is one entry. Forgetting CAFE also forgets CAFÉ, unless `keep_accents` is true or
    names É.
    Raises InputError for an invalid word, and StorageError if the change cannot be saved.
    """
    wanted = parse_entries(words)
    keep_accents = check_accents(keep_accents)
    with _locked(*_TITLES):
        spellings = _spellings(wanted, _TITLES, keep_accents)
        dropped = {
            normalize(word, keep_accents)
            for file in _TITLES
            for word in _edit(file, drop=spellings)
        }
    return tuple(word for word in wanted if normalize(word, keep_accents) in dropped)


def forget_verdicts() -> None:
    """Delete every verdict that was learned from Times puzzles."""
    with _locked(ACCEPTED, REFUSED):
        for file in (ACCEPTED, REFUSED):
            _edit(file, drop=stored_words(file))


def record_verdicts(accepted: set[str], refused: set[str]) -> tuple[int, int]:
    """Store the Times' verdicts, replacing earlier ones. Returns how many of each were new."""
    with _locked(ACCEPTED, REFUSED):
        new_accepted = accepted - stored_words(ACCEPTED).keys()
        new_refused = refused - stored_words(REFUSED).keys()
        _edit(ACCEPTED, drop=refused, append=sorted(new_accepted))
        _edit(REFUSED, drop=accepted, append=sorted(new_refused))
    return len(new_accepted), len(new_refused)


def stored_words(file: str) -> dict[str, int | None]:
    """The words in one of the user's files, each with its score if it has one."""
    scores = reader.parse(_text_of(file), file, keep_accents=True).scores
    return {word: None if score == reader.UNSCORED else score for word, score in scores.items()}


def parse_entries(words: Iterable[str]) -> list[str]:
    """The distinct words and joined phrases, as they are stored."""
    return list(dict.fromkeys(parse_phrase(word, keep_accents=True) for word in words))


def other_spellings(
    words: Collection[str], files: Iterable[str], keep_accents: bool | str = False
) -> list[str]:
    """The entries in `files` that differ from one of the parsed `words`, but load as it does."""
    given, loaded = set(words), {normalize(word, keep_accents) for word in words}
    stored = (reader.word_in(line) for file in files for line in _text_of(file).split("\n"))
    others = (
        word for word in stored if word not in given and normalize(word, keep_accents) in loaded
    )
    return list(dict.fromkeys(others))


def _spellings(words: list[str], files: Iterable[str], keep_accents: bool | str) -> list[str]:
    """`words`, and the entries in `files` that load as one of them."""
    return words + other_spellings(words, files, keep_accents)


def _edit(file: str, *, drop: Collection[str] = (), append: Collection[str] = ()) -> set[str]:
    """Remove and append words, leaving all other lines as written. Returns the words removed."""
    unwanted = set(drop)
    title = f"# wordlace: {_TITLES[file]} (format {FORMAT_VERSION})"
    warnings: list[str] = []
    kept, dropped = [], set()
    for line in (_text_of(file, warnings) or title).removesuffix("\n").split("\n"):
        if (word := reader.word_in(line)) in unwanted:
            dropped.add(word)
        else:
            kept.append(line)
    if dropped or append:
        if warnings:  # Writing back a wrong guess at the encoding would corrupt the file.
            raise InputError(f"cannot edit {personal_path(file)}. Save it as UTF-8 first.")
        write_atomically(personal_path(file), "\n".join([*kept, *append, ""]).encode())
    return dropped


def _text_of(file: str, warnings: list[str] | None = None) -> str:
    path = personal_path(file)
    return read_text(path, warnings) if os.path.exists(path) else ""


@contextlib.contextmanager
def _locked(*files: str) -> Iterator[None]:
    """Hold an inter-process lock, so that concurrent edits do not lose each other's updates.

    It first checks all the `files` to be edited, so that a refusal leaves no edit half done.
    """
    import filelock

    make_folder(data_folder())
    try:
        with filelock.FileLock(personal_path("words.lock"), timeout=_LOCK_TIMEOUT_SECONDS):
            for file in files:
                check_writable(personal_path(file), FORMAT_VERSION)
            yield
    except filelock.Timeout as error:
        raise StorageError("another wordlace is editing your words. Try again.") from error
    except OSError as error:
        raise StorageError(
            f"cannot write in {data_folder()}: {error.strerror}. "
            "Set WORDLACE_HOME to a folder you can write."
        ) from error
