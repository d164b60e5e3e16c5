"""Finds each slot's candidate words (node consistency), and ranks them for the SAT encoding.

A slot's constraints become a regular expression, which is run over the words of its length.
"""

import math
import random
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from wordlace import _native
from wordlace.crossword.engines.task import Task
from wordlace.crossword.problem import OUTSIDE
from wordlace.errors import InputError
from wordlace.timing import check_deadline

# A formula's size is the letters in all slots' candidates, plus CLAUSE_SIZE per clause on cells.
MAX_SIZE = 30_000_000
CLAUSE_SIZE = 4

# A word's priority is the mean log frequency of its letters (a range of about 1), plus these terms.
_PRIORITY_PER_POINT = 0.02
_PRIORITY_NOISE = 0.3


@dataclass(frozen=True, kw_only=True)
class Candidates:
    """The domains of the cells and slots, from which a formula is built."""

    letters: dict[int, str]
    """The letters that each cell may have."""
    cells: dict[str, tuple[int, ...]]
    """Each slot's distinct cells, without those outside the region."""
    words: dict[str, list[str]]
    """The strings that each slot may have in those cells, best first."""
    size: int


def find_candidates(task: Task, seed: int, deadline: _native.Deadline) -> Candidates:
    """The task's domains. Raises OutOfTimeError, or InputError if the formula is too large."""
    by_length = _usable_words(task)
    frequency = Counter("".join(["".join(scores) for scores in by_length.values()]))
    alphabet = "".join(sorted(frequency))
    cells = {name: _inside(slot) for name, slot in task.slots.items()}
    letters = {
        cell: "".join(sorted(set(task.allowed[cell]))) or alphabet
        for cell in sorted(set().union(*cells.values()))
    }
    size = CLAUSE_SIZE * sum(math.comb(len(domain), 2) for domain in letters.values())
    breaks_rules = _conflicts_with_placed(task)

    @cache
    def ranked_lines(length: int, is_whole: bool) -> str:
        ranked = _ranked(by_length[length], frequency, random.Random(f"{seed} {length}"))
        return "\n".join(word for word in ranked if not (is_whole and breaks_rules(word)))

    @cache
    def matches(pattern: str, length: int, is_whole: bool) -> list[str]:
        found = re.finditer(f"^{pattern}$", ranked_lines(length, is_whole), re.MULTILINE)
        return list(dict.fromkeys("".join(match.groups()) for match in found))

    words = {}
    for name, slot in task.slots.items():
        check_deadline(deadline)
        words[name] = matches(_pattern(slot, task.allowed), len(slot), OUTSIDE not in slot)
        size += len(words[name]) * len(cells[name])
        check_size(size)
    return Candidates(letters=letters, cells=cells, words=words, size=size)


def check_size(size: int) -> None:
    """Refuse a formula that might exhaust the memory."""
    if size > MAX_SIZE:
        raise InputError(
            f"this is too large for a SAT formula, whose limit is {MAX_SIZE:,} letters of "
            "candidate words. Use fewer slots or words, or the native engine."
        )


def _usable_words(task: Task) -> dict[int, dict[str, int]]:
    """The scores of the words that are not excluded, for each length that a slot has."""
    by_length: dict[int, dict[str, int]] = {len(cells): {} for cells in task.slots.values()}
    excluded = set(task.excluded)
    for word, score in task.words.items():
        if len(word) in by_length and word not in excluded:
            by_length[len(word)][word] = score
    return by_length


def _ranked(scores: dict[str, int], frequency: Counter[str], rng: random.Random) -> list[str]:
    """The words, best first: a high score helps, as do common letters, which cross most easily."""
    log_frequency = {letter: math.log(count) for letter, count in frequency.items()}

    def priority(word: str) -> float:
        mean = sum(map(log_frequency.__getitem__, word)) / len(word)
        return mean + _PRIORITY_PER_POINT * scores[word] + _PRIORITY_NOISE * rng.random()

    return sorted(scores, key=priority, reverse=True)


def _conflicts_with_placed(task: Task) -> Callable[[str], bool]:
    """A predicate for whether a word repeats a placed entry, or shares too long a run with one."""
    repeats = set() if task.allow_repeats else set(task.placed)
    if task.max_shared is None or not task.placed:
        return repeats.__contains__
    length = task.max_shared + 1

    def runs(word: str) -> Iterator[str]:
        return (word[at : at + length] for at in range(len(word) - length + 1))

    taken = {run for entry in task.placed for run in runs(entry)}
    return lambda word: word in repeats or not taken.isdisjoint(runs(word))


def _inside(cells: Iterable[int]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(cell for cell in cells if cell != OUTSIDE))


def _pattern(cells: tuple[int, ...], allowed: tuple[str, ...]) -> str:
    """A regular expression for the slot's words, with a group for each cell in the region."""
    parts = []
    for at, cell in enumerate(cells):
        if cell == OUTSIDE:
            parts.append(".")
        elif (first := cells.index(cell)) < at:
            parts.append(f"(?P=at{first})")
        else:
            letter = f"[{re.escape(allowed[cell])}]" if allowed[cell] else "."
            parts.append(f"(?P<at{at}>{letter})")
    return "".join(parts)
