"""Loads a word list: from the cache if its files are unchanged, and otherwise by parsing them."""

import functools
from collections.abc import Sequence

from wordlace import _native
from wordlace.files.reading import AnyPath
from wordlace.words import cache
from wordlace.words.sources import Source, bundled_source, gather
from wordlace.words.wordlist import Skipped, WordList


def load_words(
    *paths: AnyPath,
    keep_accents: bool = False,
    allow_offensive: bool = False,
    personal: bool = True,
) -> WordList:
    """Load the files at `paths`, or without any the bundled English list. Later files win.

    `allow_offensive` keeps the offensive words of the bundled list. `personal` applies the
    words that the user added and banned and, to the bundled list, the learned verdicts.
    """
    sources = gather(paths, allow_offensive=allow_offensive, personal=personal)
    words = load_sources(sources, keep_accents)
    words._is_bundled = not paths
    words._identity = (words._identity, words._is_bundled)
    return words


def load_sources(sources: Sequence[Source], keep_accents: bool) -> WordList:
    """The list that these sources make."""
    key = " ".join([f"accents:{keep_accents}", *map(Source.fingerprint, sources)])
    table, notes = cache.load(key) or _compile(key, sources, keep_accents)
    words = WordList._from_table(table, keep_accents, *_read_notes(notes, sources))
    words._identity = key
    return words


@functools.cache
def whole_bundled_list() -> WordList:
    """Every bundled word, with nothing left out and nothing personal."""
    return load_words(allow_offensive=True, personal=False)


@functools.cache
def offensive_words() -> frozenset[str]:
    """The bundled words that are left out unless asked for."""
    return frozenset(load_sources([bundled_source("offensive.txt", "list")], keep_accents=False))


def _compile(
    key: str, sources: Sequence[Source], keep_accents: bool
) -> tuple[_native.WordTable, bytes]:
    import json

    from wordlace.words.merging import merge

    buffer, reports = merge(sources, keep_accents)
    # The notes leave out the files' names, since the same content may come under another.
    rows = [([each[1:] for each in skipped], warnings) for skipped, warnings in reports]
    notes = json.dumps(rows).encode() if any(map(any, reports)) else b""
    cache.store(key, buffer, notes)
    return _native.WordTable(buffer), notes


def _read_notes(notes: bytes, sources: Sequence[Source]) -> tuple[list[Skipped], list[str]]:
    if not notes:
        return [], []

    import json

    rows = list(zip(sources, json.loads(notes), strict=True))
    skipped = [Skipped(source.name, *each) for source, (lines, _) in rows for each in lines]
    return skipped, [f"{source.name}: {each}." for source, (_, doubts) in rows for each in doubts]
