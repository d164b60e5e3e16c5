"""Turns WordNet into clues, so that a word has some even if the library has none for it."""

import os
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from wordlace.crossword.clues.definitions import FILE_NAME, GLOSSES_PER_MEMBER, entry_of
from wordlace.timing import check_cancelled
from wordlace.words.sources import BUNDLED_FOLDER
from wordlace.words.wordlist import WordList

# Puzzles seldom use a word with a lower score, or a later sense.
_MIN_SCORE, _MAX_SENSES = 25, 5
_MAX_SYNONYMS = 4
_ASIDE = re.compile(r"\([^)]*\)|;.*")


def dictionary_clues(listed: WordList) -> Iterator[tuple[str, str]]:
    """Each listed word with the first clause of each of its glosses, and with its synonyms."""
    words = {word for word, score in listed.items() if score >= _MIN_SCORE}
    with zipfile.ZipFile(os.path.join(BUNDLED_FOLDER, FILE_NAME)) as archive:

        @cache
        def lines(member: str) -> list[str]:
            check_cancelled()
            return archive.read(member).decode().splitlines()

        members = {f"words/{word[:2]}" for word in words} & set(archive.namelist())
        synsets: dict[int, dict[str, str]] = defaultdict(dict)
        for line in (line for member in sorted(members) for line in lines(member)):
            word, senses = line.split("\t")
            if (entry := entry_of(word)) in words and entry.isalpha():
                for sense in senses.split()[:_MAX_SENSES]:
                    if sense[1] != "=":
                        synsets[int(sense[1:])][entry] = word
        for number, synonyms in synsets.items():
            member, row = divmod(number, GLOSSES_PER_MEMBER)
            gloss = _ASIDE.sub("", lines(f"glosses/{member}")[row]).strip()
            for entry in synonyms:
                others = [word for other, word in synonyms.items() if other != entry]
                yield from ((entry, clue) for clue in [gloss, *others[:_MAX_SYNONYMS]] if clue)
