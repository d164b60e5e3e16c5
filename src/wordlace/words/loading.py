"""Loads a word list: from the cache if its files are unchanged, and otherwise by parsing them."""

import functools
import os
from collections.abc import Sequence

from wordlace import _native
from wordlace.files.reading import AnyPath
from wordlace.words import cache
from wordlace.words.sources import Source, bundled_source, collect_sources
from wordlace.words.spelling import check_accents
from wordlace.words.wordlist import Skipped, WordList


def load_words(
    *paths: AnyPath,
    keep_accents: bool | str = False,
    allow_offensive: bool = False,
    personal: bool = True,
) -> WordList:
    """Return the WordList of the files at `paths`, or the bundled English list if there are none.

    A later file's score wins. `keep_accents` makes É and E different letters, or names the only
    letters that keep their accents, such as "Ñ". `allow_offensive` keeps the bundled list's
    offensive words. `personal` applies the user's added and banned words and, to the bundled
    list, the verdicts learned from Times puzzles.
    Raises InputError if a file is unreadable, is not text, or has no usable word.
    """
    sources = collect_sources(paths, allow_offensive=allow_offensive, personal=personal)
    words = load_sources(sources, keep_accents)
    words._is_bundled = not paths
    return words


def load_crossword_words(
    paths: Sequence[AnyPath], keep_accents: bool | str, allow_offensive: bool, personal: bool
) -> WordList:
    """Return the list of `paths` with its phrases joined, or else the bundled crossword list."""
    sources = collect_sources(
        paths, allow_offensive=allow_offensive, personal=personal, crossword=True
    )
    words = load_sources(sources, keep_accents)
    if all(map(os.path.isfile, paths)):  # A pipe cannot be read again.
        words._load_first_edition = functools.partial(
            _load_first_edition, paths, keep_accents, allow_offensive, personal
        )
    return words


def _load_first_edition(
    paths: Sequence[AnyPath], keep_accents: bool | str, allow_offensive: bool, personal: bool
) -> WordList:
    sources = collect_sources(
        paths,
        allow_offensive=allow_offensive,
        personal=personal,
        crossword=True,
        edition="edition1/",
    )
    return load_sources([each._replace(first_edition=True) for each in sources], keep_accents)


def load_sources(sources: Sequence[Source], keep_accents: bool | str) -> WordList:
    """Return the list that `sources` merge to, compiling it on a cache miss."""
    keep_accents = check_accents(keep_accents)
    key = " ".join([f"accents:{keep_accents}", *map(Source.fingerprint, sources)])
    table, notes = cache.load(key) or _compile(key, sources, keep_accents)
    words = WordList._from_table(table, keep_accents)
    words._identity = key
    if notes:
        _attach_notes(words, notes, sources)
    return words


@functools.cache
def whole_bundled_list() -> WordList:
    """The bundled list with its offensive words, and without the user's changes."""
    return load_words(allow_offensive=True, personal=False)


@functools.cache
def offensive_words() -> frozenset[str]:
    """The bundled words that are left out unless asked for."""
    return frozenset(load_sources([bundled_source("offensive.txt", "list")], keep_accents=False))


def _compile(
    key: str, sources: Sequence[Source], keep_accents: bool | str
) -> tuple[_native.WordTable, bytes]:
    import json

    from wordlace.words.merging import merge

    buffer, reports = merge(sources, keep_accents)
    # The notes leave out the files' names, since the same content may be loaded under another.
    rows = [([each[1:] for each in skipped], warnings) for skipped, warnings in reports]
    notes = json.dumps(rows).encode() if any(map(any, reports)) else b""
    cache.store(key, buffer, notes)
    return _native.WordTable(buffer), notes


def _attach_notes(words: WordList, notes: bytes, sources: Sequence[Source]) -> None:
    import json

    for source, (skipped, warnings) in zip(sources, json.loads(notes), strict=True):
        words._skipped += tuple(Skipped(source.name, *fields) for fields in skipped)
        words._warnings += tuple(f"{source.name}: {warning}." for warning in warnings)
