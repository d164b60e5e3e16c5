"""Encodes a crossword in CNF: a support encoding over a binary decomposition of each slot.

A letter variable says that a cell has a letter. Each slot is halved recursively down to its cells,
with a variable for each substring that can stand in each part. A substring implies its two halves,
and a half implies one of the substrings that contain it. Whole words need no variables: either half
of a word implies one of the halves that complete it. Unit propagation then keeps each slot arc
consistent, as one variable per word would, but words share the variables of their substrings.
"""

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import combinations

from wordlace.crossword.engines.sat.candidates import Candidates
from wordlace.crossword.engines.sat.repeats import Run
from wordlace.crossword.engines.task import Letters

Clause = list[int]
# The variable of each substring that some consecutive cells may spell.
Substrings = dict[str, int]


class Encoding:
    """Generates the clauses, and allocates the variables as it goes."""

    def __init__(self, candidates: Candidates) -> None:
        self.candidates = candidates
        self.variable_count = 0
        self.letters = {cell: self._allocate(domain) for cell, domain in candidates.letters.items()}
        self.selectors = self._allocate(candidates.cells)
        """A slot's clauses apply only if its selector is true, so a core names slots."""

    def cell_clauses(self) -> Iterator[Clause]:
        """Each cell has at most one letter (pairwise encoding). Its slots require at least one."""
        for letters in self.letters.values():
            yield from ([-one, -other] for one, other in combinations(letters.values(), 2))

    def slot_clauses(self, name: str, words: Sequence[str]) -> Iterator[Clause]:
        """The slot has one of these words."""
        cells, disabled = self.candidates.cells[name], -self.selectors[name]
        if not words:
            yield [disabled]
        elif len(cells) == 1:
            yield from self._substrings(cells, words, disabled)
        elif cells:
            halves = yield from self._halves(cells, words, disabled)
            swapped = [(right, left) for left, right in halves]
            yield from _support_clauses(halves + swapped, disabled)

    def disequality_clauses(self, one: Run, other: Run) -> Iterator[Clause]:
        """The two runs have different letters at some position."""
        some_difference = [-self.selectors[one.slot], -self.selectors[other.slot]]
        for cell, other_cell in zip(one.cells, other.cells, strict=True):
            if cell != other_cell:
                self.variable_count += 1
                some_difference.append(differs := self.variable_count)
                for letter, variable in self.letters[cell].items():
                    if letter in self.letters[other_cell]:
                        yield [-differs, -variable, -self.letters[other_cell][letter]]
        yield some_difference

    def blocking_clause(self, fill: Letters) -> Clause:
        """Some cell's letter differs from the one in this fill."""
        return [-self.letters[cell][letter] for cell, letter in fill.items()]

    def decode(self, model: Sequence[int]) -> Letters:
        """The letters of a model, which has a literal for each variable in order."""
        return {
            cell: letter
            for cell, letters in self.letters.items()
            for letter, variable in letters.items()
            if model[variable - 1] > 0
        }

    def _substrings(
        self, cells: tuple[int, ...], texts: Sequence[str], disabled: int
    ) -> Generator[Clause, None, Substrings]:
        """The cells spell one of these distinct texts. Returns the texts' variables."""
        if len(cells) == 1:
            letters = self.letters[cells[0]]
            yield [disabled, *(letters[text] for text in texts)]
            yield from ([disabled, -letters[text]] for text in sorted(letters.keys() - set(texts)))
            return letters
        halves = yield from self._halves(cells, texts, disabled)
        substrings = self._allocate(texts)
        parts = [
            (half, whole)
            for whole, both in zip(substrings.values(), halves, strict=True)
            for half in both
        ]
        yield from ([-whole, half] for half, whole in parts)
        yield from _support_clauses(parts, disabled)
        return substrings

    def _halves(
        self, cells: tuple[int, ...], texts: Sequence[str], disabled: int
    ) -> Generator[Clause, None, list[tuple[int, int]]]:
        """Each half of the cells spells that half of a text. Returns each text's two variables."""
        middle = len(cells) // 2
        heads, tails = [text[:middle] for text in texts], [text[middle:] for text in texts]
        left = yield from self._substrings(cells[:middle], list(dict.fromkeys(heads)), disabled)
        right = yield from self._substrings(cells[middle:], list(dict.fromkeys(tails)), disabled)
        return [(left[head], right[tail]) for head, tail in zip(heads, tails, strict=True)]

    def _allocate(self, names: Iterable[str]) -> dict[str, int]:
        numbers = {name: number for number, name in enumerate(names, self.variable_count + 1)}
        self.variable_count += len(numbers)
        return numbers


def _support_clauses(pairs: Iterable[tuple[int, int]], disabled: int) -> Iterator[Clause]:
    """Support clauses: the first variable of a pair implies one of those paired with it."""
    supports = defaultdict(list)
    for variable, support in pairs:
        supports[variable].append(support)
    return ([disabled, -variable, *others] for variable, others in supports.items())
