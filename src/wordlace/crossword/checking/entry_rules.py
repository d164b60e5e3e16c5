"""The rules on a grid's finished entries: repeats, relatives, offence and obscurity."""

import functools
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from wordlace.crossword.checking.results import Finding, Level, Style, finding, listed
from wordlace.crossword.grid import Grid, Position, Slot
from wordlace.words.families import related_pairs, roots
from wordlace.words.loading import load_sources
from wordlace.words.scores import RARE_BELOW
from wordlace.words.sources import bundled_source
from wordlace.words.spelling import normalize
from wordlace.words.wordlist import WordList, compiled

# A long entry that a list lacks is nearly always a phrase, a full name or part of the theme.
_MIN_LONG_LENGTH = 8
# Published puzzles have a few entries that are merely rare, but seldom one that scores less.
_VERY_LOW_BELOW = 25


class Entry(NamedTuple):
    """A slot that has all its letters. Its `score` is None if the word list lacks it."""

    slot: Slot
    word: str
    score: int | None

    def __str__(self) -> str:
        return f"{self.slot.name} {self.word}"


def finished_entries(grid: Grid, words: WordList) -> list[Entry]:
    """The entries of the full slots. They have scores even below the list's `at_least`."""
    table, entries = compiled(words).table, []
    for slot in grid.slots:
        if word := entry_in(grid, slot):
            spelled = normalize(word, words.keep_accents)
            entries.append(Entry(slot, word, table.score(spelled) if spelled.isalpha() else None))
    return entries


def entry_in(grid: Grid, slot: Slot) -> str:
    """The slot's entry, or "" if any of its cells is empty."""
    letters = [grid[at].letters for at in slot.cells]
    return "".join(letters) if all(letters) else ""


def check_entries(entries: list[Entry], words: WordList, style: Style) -> Iterator[Finding]:
    """The findings on entries. A score is low under the list's `at_least`, or else if rare."""
    by_word: dict[str, list[Entry]] = {}
    for entry in entries:
        by_word.setdefault(entry.word, []).append(entry)
    for word, uses in by_word.items():
        slots = [use.slot for use in uses]
        names = listed(slot.name for slot in slots)
        if len(uses) > 1:
            yield finding("repeated-entry", "error", f"{word} is at {names}.", slots)
        if word in _offensive_entries():
            yield finding("offensive", "warning", f"{names} {word} may give offence.", slots)
    if unlisted := [entry for entry in entries if entry.score is None]:
        message = f"Not in the word list: {listed(map(str, unlisted))}."
        yield finding("unlisted", "note", message, [entry.slot for entry in unlisted])
    if style == "freeform":  # Its words were all chosen on purpose.
        return
    yield from _relatives(by_word)
    if style != "barred":  # Rare words are part of a barred puzzle's appeal.
        yield from _obscurities(entries, compiled(words).min_score)


def is_made_of_words(entry: str) -> bool:
    """Whether an entry divides into familiar English words, as a phrase does."""
    return entry.isalpha() and sum(map(len, roots(entry))) > 2  # One root is the entry's own.


def _relatives(by_word: Mapping[str, list[Entry]]) -> Iterator[Finding]:
    for pair in related_pairs(filter(str.isalpha, by_word)):
        one, other = (by_word[word][0] for word in pair)
        slots = [one.slot, other.slot]
        is_same_stem = roots(one.word).major[0] == roots(other.word).major[0]
        if all(map(is_made_of_words, pair)) and not is_same_stem:
            message = f"{one} and {other} seem to have a word in common."
            yield finding("related-entries", "note", message, slots)
        else:
            yield finding("related-entries", "warning", f"{one} and {other} are related.", slots)


def _obscurities(entries: list[Entry], min_score: int) -> Iterator[Finding]:
    """The low scores, and the cells where a solver may know neither entry."""
    low, very_low = min_score or RARE_BELOW, min_score or _VERY_LOW_BELOW
    # A list that lacks most of the entries is for another language, and its gaps mean nothing.
    list_suits = 2 * sum(entry.score is None for entry in entries) <= len(entries)
    obscure_at: dict[Position, Entry] = {}
    for entry in entries:
        score = entry.score
        if not (list_suits if score is None else score < low):
            continue
        is_guessable = _is_guessable(entry)
        if score is not None:
            is_poor = score < very_low and (min_score or not is_guessable)
            message = f"{entry} scores {score}, which is under {low}."
            yield finding("low-score", "warning" if is_poor else "note", message, [entry.slot])
        for at in () if is_guessable else entry.slot.cells:
            if (other := obscure_at.setdefault(at, entry)) is not entry:
                # An entry that the list lacks may well be a familiar name, so is weak evidence.
                scores = [each.score for each in (entry, other) if each.score is not None]
                level: Level = "warning" if scores and max(scores) < very_low else "note"
                message = f"{other} crosses {entry}, and both may be obscure."
                yield finding("obscure-crossing", level, message, [other.slot, entry.slot], [at])


def _is_guessable(entry: Entry) -> bool:
    """Whether a solver who has never met an entry could still work it out from its parts."""
    is_long = len(entry.word) >= _MIN_LONG_LENGTH
    if entry.score is not None:
        return is_long and is_made_of_words(entry.word)
    return is_long or is_made_of_words(entry.word)


@functools.cache
def _offensive_entries() -> frozenset[str]:
    source = bundled_source("crossword-offensive.txt", "list")
    return frozenset(load_sources([source], keep_accents=False))
