"""A crossword as clauses.

A variable says that a cell has a letter. A slot is cut in halves, and those in halves, down to its
cells, with a variable for each piece of a word that can stand in each part. A piece implies its
halves, and a half implies one of the pieces that have it. Whole words need no variables: either
half of a word implies one of the halves that complete it. Unit propagation then keeps each slot
arc consistent, as a variable for each word would, but words share their pieces.
"""

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import combinations

from wordlace.crossword.engines.sat.candidates import Candidates
from wordlace.crossword.engines.sat.repeats import Run
from wordlace.crossword.engines.task import Letters

Clause = list[int]
# The variable of each text that some cells in a row may spell.
Pieces = dict[str, int]


class Encoding:
    """Numbers the variables as it writes the clauses."""

    def __init__(self, candidates: Candidates) -> None:
        self._candidates = candidates
        self.variables = 0
        self.letters = {cell: self._number(own) for cell, own in candidates.letters.items()}
        self.switches = self._number(candidates.cells)
        """A slot binds only while its switch is true, so a core of switches names slots."""

    def cells(self) -> Iterator[Clause]:
        """No cell has two letters. That it has one is up to its slots."""
        for letters in self.letters.values():
            yield from ([-one, -other] for one, other in combinations(letters.values(), 2))

    def slot(self, name: str, words: Sequence[str]) -> Iterator[Clause]:
        """The slot has one of these words."""
        cells, off = self._candidates.cells[name], -self.switches[name]
        if not words:
            yield [off]
        elif len(cells) == 1:
            yield from self._pieces(cells, words, off)
        elif cells:
            halves = yield from self._halves(cells, words, off)
            yield from _supports([*halves, *((right, left) for left, right in halves)], off)

    def differ(self, one: Run, other: Run) -> Iterator[Clause]:
        """In some place, the two runs have different letters."""
        somewhere = [-self.switches[one.slot], -self.switches[other.slot]]
        for cell, rival in zip(one.cells, other.cells, strict=True):
            if cell != rival:
                self.variables += 1
                somewhere.append(differs := self.variables)
                for letter, variable in self.letters[cell].items():
                    if letter in self.letters[rival]:
                        yield [-differs, -variable, -self.letters[rival][letter]]
        yield somewhere

    def exclude(self, fill: Letters) -> Clause:
        """Some cell has another letter than in this fill."""
        return [-self.letters[cell][letter] for cell, letter in fill.items()]

    def read(self, model: Sequence[int]) -> Letters:
        """The letters of a model, which has a literal for each variable in order."""
        return {
            cell: letter
            for cell, letters in self.letters.items()
            for letter, variable in letters.items()
            if model[variable - 1] > 0
        }

    def _pieces(
        self, cells: tuple[int, ...], texts: Sequence[str], off: int
    ) -> Generator[Clause, None, Pieces]:
        """The cells spell one of these distinct texts. It returns their variables."""
        if len(cells) == 1:
            letters = self.letters[cells[0]]
            yield [off, *(letters[text] for text in texts)]
            yield from ([off, -letters[text]] for text in sorted(letters.keys() - set(texts)))
            return letters
        halves = yield from self._halves(cells, texts, off)
        pieces = self._number(texts)
        parts = [
            (half, piece)
            for piece, both in zip(pieces.values(), halves, strict=True)
            for half in both
        ]
        yield from ([-piece, half] for half, piece in parts)
        yield from _supports(parts, off)
        return pieces

    def _halves(
        self, cells: tuple[int, ...], texts: Sequence[str], off: int
    ) -> Generator[Clause, None, list[tuple[int, int]]]:
        """Each half of the cells spells that half of some text. It returns each text's pair."""
        middle = len(cells) // 2
        heads, tails = [text[:middle] for text in texts], [text[middle:] for text in texts]
        left = yield from self._pieces(cells[:middle], _distinct(heads), off)
        right = yield from self._pieces(cells[middle:], _distinct(tails), off)
        return [(left[head], right[tail]) for head, tail in zip(heads, tails, strict=True)]

    def _number(self, names: Iterable[str]) -> dict[str, int]:
        numbers = {name: number for number, name in enumerate(names, self.variables + 1)}
        self.variables += len(numbers)
        return numbers


def _supports(pairs: Iterable[tuple[int, int]], off: int) -> Iterator[Clause]:
    """Each variable that is first in a pair implies one of those that it is paired with."""
    supports = defaultdict(list)
    for variable, support in pairs:
        supports[variable].append(support)
    return ([off, -variable, *own] for variable, own in supports.items())


def _distinct(texts: list[str]) -> list[str]:
    return list(dict.fromkeys(texts))
