"""Finds the words of a clue that give away its own answer, or that are another entry."""

import functools
import re
from collections.abc import Iterator, Sequence

from wordlace.crossword.checking.entry_rules import Entry
from wordlace.crossword.checking.results import Finding, Level, finding
from wordlace.crossword.grid import Slot
from wordlace.words.families import LITTLE_WORDS, roots
from wordlace.words.spelling import MAX_WORD_LENGTH, normalize

# Editors overlook a short entry in the clue of another.
_MAX_SHORT_LENGTH = 4
_MAX_CLUE_WORDS = 200
_WORD = re.compile(r"[^\W_]+(?:['\u2019][^\W_]+)?")


def find_giveaways(
    slots: Sequence[Slot], clue: str, answer: str, entries: list[Entry]
) -> Iterator[Finding]:
    """The findings on one clue. Only whole words count, so a cryptic clue may hide its answer."""
    words, phrases = _words_and_phrases(clue)
    start, plain = f"The clue for {slots[0].name}", normalize(answer)
    if plain in words:
        yield finding("giveaway", "error", f"{start} has its answer, {answer}.", slots)
    elif plain in phrases:
        yield finding("giveaway", "error", f"{start} spells out its answer, {answer}.", slots)
    elif plain.isalpha() and (relative := _relative_among(words, plain)):
        message = f"{start} has {relative}, which is related to its answer, {answer}."
        yield finding("giveaway", "warning", message, slots)
    for entry in entries:
        if entry.word in phrases and entry.slot not in slots:
            is_long = len(entry.word) > _MAX_SHORT_LENGTH
            if is_long or (entry.word in words and _is_telling(entry.word)):
                level: Level = "warning" if is_long else "note"
                message = f"{start} has the entry {entry}."
                yield finding("entry-in-clue", level, message, [slots[0], entry.slot])


@functools.lru_cache(maxsize=1024)  # An editor checks the same clues after every keystroke.
def _words_and_phrases(clue: str) -> tuple[tuple[str, ...], frozenset[str]]:
    """A clue's words without their possessives, and every run of its words joined as an entry."""
    found = [re.split("['\u2019]", word) for word in _WORD.findall(normalize(clue))]
    found = found[:_MAX_CLUE_WORDS]
    words = tuple(parts[0] if parts[1:] == ["S"] else "".join(parts) for parts in found)
    phrases = set(words)
    for start in range(len(found)):
        phrase = ""
        for parts in found[start:]:
            phrase += "".join(parts)
            if len(phrase) > MAX_WORD_LENGTH:
                break
            phrases.add(phrase)
    return words, frozenset(phrases)


def _relative_among(words: Sequence[str], answer: str) -> str:
    own = set(roots(answer).major)
    for word in words:
        if _is_telling(word) and not own.isdisjoint(roots(word).major):
            return word
    return ""


def _is_telling(word: str) -> bool:
    return len(word) > 2 and word not in LITTLE_WORDS
