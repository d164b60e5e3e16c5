"""A problem as the engines see it: in the word list's spelling, and without its placed slots."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Self

from wordlace.crossword.problem import OUTSIDE, Problem
from wordlace.errors import InputError
from wordlace.words.spelling import normalize
from wordlace.words.wordlist import WordList

# A letter for each cell that an engine filled.
Letters = dict[int, str]


@dataclass(frozen=True, kw_only=True)
class Task:
    """A fill gives a letter to each cell of `slots` that is not OUTSIDE.

    A slot with cells outside needs some word that fits and is not excluded. The rules on repeats,
    shared runs and relatives bind the other slots, among themselves and against placed entries.
    """

    words: WordList
    allowed: tuple[str, ...]
    """The letters that each cell may have, or "" for any. They need not be in the list."""
    slots: dict[str, tuple[int, ...]]
    """One slot may have a cell twice, and a cell may be in any number of slots."""
    placed: tuple[str, ...]
    excluded: tuple[str, ...]
    allow_repeats: bool
    max_shared: int | None
    allow_related: bool

    @classmethod
    def of(cls, problem: Problem, words: WordList) -> Self:
        """The task of filling a problem from a list.

        Raises InputError if the list spells a letter of an open slot as several, as Æ is AE.
        """
        spell = partial(normalize, keep_accents=words.keep_accents)
        placed = {name for name in problem.slots if problem.is_placed(name)}
        slots = {name: cells for name, cells in problem.slots.items() if name not in placed}
        if not "".join(problem.cells).isascii():
            _check_single_letters(problem, slots, spell)
        return cls(
            words=words,
            allowed=tuple([letters and spell(letters) for letters in problem.cells]),
            slots=slots,
            placed=tuple(spell(problem.pattern(name)) for name in sorted(placed)),
            excluded=tuple(map(spell, problem.excluded)),
            allow_repeats=bool(problem.allow_repeats),
            max_shared=problem.max_shared,
            allow_related=problem.allow_related,
        )


def _check_single_letters(
    problem: Problem, slots: dict[str, tuple[int, ...]], spell: Callable[[str], str]
) -> None:
    """In `allowed`, AE would mean A or E."""
    for name, cells in slots.items():
        for letter in "".join(problem.cells[cell] for cell in cells if cell != OUTSIDE):
            if len(spelled := spell(letter)) > 1:
                raise InputError(
                    f"{name} has {letter}, which the word list spells as {spelled}. "
                    f"Place {spelled} as a rebus, or use a list that keeps its accents."
                )
