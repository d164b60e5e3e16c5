"""A task compiled for the kernels, with arc consistency established once.

A search copies the model's domains, so one model answers any number of questions, each under its
own assumptions and on any thread.
"""

import copy
import threading
from collections.abc import Iterable
from typing import Self

from cachetools import LRUCache, cached

from wordlace import _native
from wordlace.crossword.engines.task import Letters, Task
from wordlace.crossword.problem import OUTSIDE
from wordlace.errors import InputError
from wordlace.words.wordlist import WordList, cache_key, compiled

# A --max-shared above any word's length forbids nothing, and this one fits the kernel's integer.
_MAX_SHARED = 1000


class Model:
    """The domains of a task's slots, or of just the named `slots`."""

    def __init__(self, task: Task, slots: Iterable[str] | None = None) -> None:
        self.task = task
        self.slots = list(task.slots if slots is None else slots)
        self.cells = sorted({cell for name in self.slots for cell in task.slots[name]} - {OUTSIDE})
        """The task's number for each of the kernel's cells."""
        self._index = {cell: at for at, cell in enumerate(self.cells)} | {OUTSIDE: OUTSIDE}
        self.domains = _native.Domains(
            _lexicon(task.words),
            [task.allowed[cell] for cell in self.cells],
            [[self._index[cell] for cell in task.slots[name]] for name in self.slots],
            task.excluded,
            task.placed,
            task.allow_repeats,
            min(task.max_shared or 0, _MAX_SHARED),
        )

    def assuming(self, letters: Iterable[tuple[int, str]]) -> Self:
        """The model in which each of these cells has one of these letters."""
        narrowed = copy.copy(self)
        narrowed.domains = self.domains.assuming(self.encode(letters))
        return narrowed

    def assuming_entry(self, slot: str, word: str) -> Self:
        """The model with a word in a slot. Unlike a pinned one, the word must be in the list."""
        return self.assuming(zip(self.task.slots[slot], word, strict=True))

    def candidates(self, slot: str) -> list[str]:
        """The slot's words that propagation leaves, the highest score first."""
        return self.domains.words(self.slots.index(slot)) if self.domains.is_consistent else []

    def forced(self) -> Letters:
        """The cells that propagation leaves with one letter."""
        sets = self.decode(self.domains.letters()) if self.domains.is_consistent else {}
        return {cell: letters for cell, letters in sets.items() if len(letters) == 1}

    def encode(self, letters: Iterable[tuple[int, str]]) -> list[tuple[int, str]]:
        """Cells with their letters, in the kernel's numbering."""
        return [(self._index[cell], text) for cell, text in letters if cell != OUTSIDE]

    def decode(self, letters: Iterable[str]) -> Letters:
        """What a kernel gives for each of its cells, such as a fill, by the task's numbering."""
        return dict(zip(self.cells, letters, strict=True))


@cached(LRUCache(maxsize=4), key=cache_key, lock=threading.Lock())
def _lexicon(words: WordList) -> _native.Lexicon:
    try:
        return _native.Lexicon(*compiled(words))
    except ValueError:
        raise InputError(
            f"the word list has more than {_native.MAX_ALPHABET} different letters, the limit "
            "for crosswords. Take out the words of other alphabets, or let accents fold."
        ) from None
