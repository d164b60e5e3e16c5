"""A task compiled for the kernels, with arc consistency established once.

A search copies the model's domains, so one model answers any number of questions, each under its
own assumptions and on any thread.
"""

import copy
import math
from collections.abc import Callable, Iterable
from typing import Self

from wordlace import _native
from wordlace.crossword.engines.native.lexicons import lexicon_of
from wordlace.crossword.engines.task import Letters, Task
from wordlace.crossword.problem import OUTSIDE
from wordlace.processors import cores
from wordlace.words.wordlist import compiled

# A --max-shared above any word's length forbids nothing, and this one fits the kernel's integer.
_MAX_SHARED = 1000
# Each thread copies the slots' words. A 15 by 15 has some two million, which take up to 8 MB.
_MAX_WORDS_AMONG_THREADS = 128_000_000
_MAX_THREADS_PER_CORE = 4


class Model:
    """The domains of a task's slots, or of just the named `slots`.

    Words are ranked by score or, for improving a fill, `by_merit`. Building it raises
    OutOfTimeError if that passes a `deadline`.
    """

    def __init__(
        self,
        task: Task,
        slots: Iterable[str] | None = None,
        *,
        by_merit: bool = False,
        deadline: _native.Deadline | None = None,
    ) -> None:
        self.task = task
        self.slots = list(task.slots if slots is None else slots)
        self.cells = sorted({cell for name in self.slots for cell in task.slots[name]} - {OUTSIDE})
        """The task's number for each of the kernel's cells."""
        self._index = {cell: at for at, cell in enumerate(self.cells)} | {OUTSIDE: OUTSIDE}
        self.domains = _native.Domains(
            lexicon_of(task.words, by_merit),
            [task.allowed[cell] for cell in self.cells],
            [[self._index[cell] for cell in task.slots[name]] for name in self.slots],
            task.excluded,
            task.placed,
            task.allow_repeats,
            min(task.max_shared or 0, _MAX_SHARED),
            task.allow_related,
            _root_finder() if by_merit or not task.allow_related else None,
            deadline or _native.Deadline(math.inf),
        )

    def assuming(self, letters: Iterable[tuple[int, str]]) -> Self:
        """The model in which each of these cells has one of these letters."""
        return self._with(self.domains.assuming(self.encode(letters)))

    def at_least(self, floor: int) -> Self:
        """The model without the words below a floor, apart from the best that a slot has."""
        return self._with(self.domains.at_least(floor))

    def assuming_entry(self, slot: str, word: str) -> Self:
        """The model with a word in a slot. Unlike a pinned one, the word must be in the list."""
        return self.assuming(zip(self.task.slots[slot], word, strict=True))

    def candidates(self, slot: str) -> list[str]:
        """The slot's words that propagation leaves, the highest score first.

        Of equal scores, the word that leaves the most crossing words (the least constraining value)
        comes first.
        """
        if not self.domains.is_consistent:
            return []
        index, score = self.slots.index(slot), compiled(self.task.words).table.score
        room = dict(zip(self.domains.words(index), self.domains.room(index), strict=True))
        return sorted(room, key=lambda word: (score(word), room[word]), reverse=True)

    def forced(self) -> Letters:
        """The cells that propagation leaves with one letter."""
        sets = self.decode(self.domains.letters()) if self.domains.is_consistent else {}
        return {cell: letters for cell, letters in sets.items() if len(letters) == 1}

    def threads_that_fit(self, threads: int) -> int:
        """So many threads, or fewer if they would only crowd the processors or the memory."""
        by_memory = _MAX_WORDS_AMONG_THREADS // max(1, self.domains.word_count)
        return max(1, min(threads, _MAX_THREADS_PER_CORE * cores(), by_memory))

    def encode(self, letters: Iterable[tuple[int, str]]) -> list[tuple[int, str]]:
        """Cells with their letters, in the kernel's numbering."""
        return [(self._index[cell], text) for cell, text in letters if cell != OUTSIDE]

    def decode(self, letters: Iterable[str]) -> Letters:
        """What a kernel gives for each of its cells, such as a fill, by the task's numbering."""
        return dict(zip(self.cells, letters, strict=True))

    def decode_subproblems(self, parts: list[list[tuple[int, str]]]) -> list[dict[int, str]]:
        """The enumerator's subproblems, by the task's numbering."""
        return [{self.cells[at]: letter for at, letter in part} for part in parts]

    def spell(self, letters: Letters) -> str:
        """A fill as a kernel takes it."""
        return "".join(letters[cell] for cell in self.cells)

    def _with(self, domains: _native.Domains) -> Self:
        narrowed = copy.copy(self)
        narrowed.domains = domains
        return narrowed


def _root_finder() -> Callable[[str], tuple[list[str], list[str]]]:
    from wordlace.words.families import roots  # A first fill has no need of the stemmer.

    return roots
