"""Looks up WordNet's definitions of an entry, and of the words that it is an inflection of.

They are in a zip of many small members, so a look-up unpacks only a few. `words/AB` has a line for
each word whose entry starts with AB: the word, a tab, and its senses, the commonest first. A sense
is a part of speech's letter and then either a gloss's number, or = and the word's base form.
`glosses/7` has the glosses from number 7,000 on, one a line. tools/build_definitions.py writes it.
"""

import os
import re
import zipfile
from collections.abc import Iterator
from typing import NamedTuple

from wordlace.words.families import roots
from wordlace.words.sources import BUNDLED_FOLDER
from wordlace.words.spelling import join_phrase, normalize

FILE_NAME = "definitions.zip"
GLOSSES_PER_MEMBER = 1000
PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}

# The regular inflections of each part of speech, as in WordNet's `morphy`: an ending, and what the
# base form has in its place.
_ENDINGS = {
    "n": [("S", ""), ("ES", ""), ("IES", "Y"), ("MEN", "MAN")],
    "v": [("S", ""), ("ES", ""), ("IES", "Y"), ("ED", "E"), ("ED", ""), ("ING", "E"), ("ING", "")],
    "a": [("ER", ""), ("ER", "E"), ("EST", ""), ("EST", "E")],
}


class Definition(NamedTuple):
    """One meaning of a `word`, which is spelled as in a dictionary, and its `part_of_speech`."""

    word: str
    part_of_speech: str
    text: str


def define(answer: str) -> list[Definition]:
    """Return WordNet's definitions of `answer`, and then of its base form if it is an inflection.

    Case, accents, spaces and punctuation do not matter. An unknown answer has none.

    >>> define("OBOES")[0][:2]
    ('oboe', 'noun')
    """
    entry = normalize(join_phrase(answer))
    with zipfile.ZipFile(os.path.join(BUNDLED_FOLDER, FILE_NAME)) as archive:
        own = _senses(archive, entry)
        bases = [(sense[0], sense[2:]) for _, sense in own if sense[1] == "="]
        senses = own + [
            (word, sense)
            for part, base in [*bases, *_regular_bases(entry)]
            for word, sense in _senses(archive, base)
            if sense[0] == part
        ]
        by_gloss: dict[str, Definition] = {}
        for word, sense in senses:
            if sense[1] != "=" and sense not in by_gloss:
                member, line = divmod(int(sense[1:]), GLOSSES_PER_MEMBER)
                text = _lines(archive, f"glosses/{member}")[line]
                by_gloss[sense] = Definition(word, PARTS_OF_SPEECH[sense[0]], text)
    return list(by_gloss.values())


def entry_of(word: str) -> str:
    """A word of WordNet, which is in ASCII, as an entry."""
    return re.sub("[^A-Z0-9]", "", word.upper())


def _regular_bases(entry: str) -> Iterator[tuple[str, str]]:
    """The base forms that the entry may have, but not SEE for SEED, which has another root."""
    for part, endings in _ENDINGS.items():
        for ending, replacement in endings:
            if entry.endswith(ending) and len(entry) > len(ending):
                base = entry.removesuffix(ending) + replacement
                if roots(base).major[0] in roots(entry).major:
                    yield part, base


def _senses(archive: zipfile.ZipFile, entry: str) -> list[tuple[str, str]]:
    """Each spelling of the entry, with each of its senses."""
    lines = (line.split("\t") for line in _lines(archive, f"words/{entry[:2]}"))
    return [
        (word, sense)
        for word, senses in lines
        if entry_of(word) == entry
        for sense in senses.split()
    ]


def _lines(archive: zipfile.ZipFile, member: str) -> list[str]:
    return archive.read(member).decode().splitlines() if member in archive.namelist() else []
