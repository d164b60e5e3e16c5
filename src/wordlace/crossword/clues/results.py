"""The results that a clue library returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from wordlace.crossword.grid import Grid, Position


class Guess(NamedTuple):
    """An answer in upper case, and the estimated probability that it is right."""

    answer: str
    confidence: float


class PastClue(NamedTuple):
    """A `clue` that an answer has had, its number of `uses`, and their known `dates`.

    A date is YYYY-MM-DD or YYYY, and the latest is first.
    """

    clue: str
    uses: int
    dates: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class ClueSolveResult:
    """A crossword solved from its clues: the grid with letters in each cell of every slot."""

    grid: Grid
    """A two-way rebus has its letters across, and those down as the cell's alternative."""
    confidence: tuple[tuple[float, ...], ...]
    """By row and column, the probability that the cell is right. A block or a pin has 1."""
    may_have_trick: bool = False
    """Whether the grid as a whole looks wrong, as it does if the puzzle bends the usual rules."""

    @property
    def rebuses(self) -> Mapping[Position, str]:
        """By row and column, the letters of each cell that has more than one.

        A two-way rebus has those across and those down, as in "PH/F".
        """
        readings = {
            at: (self._letters(at, "A"), self._letters(at, "D")) for at, _ in self.grid.items()
        }
        texts = {at: "/".join(dict.fromkeys(pair)) for at, pair in readings.items()}
        return {at: text for at, text in texts.items() if len(text) > 1}

    @property
    def entries(self) -> Mapping[str, Guess]:
        """By slot name, such as "17A", the answer and the lowest confidence among its letters."""
        return {
            slot.name: Guess(
                "".join(self._letters(at, slot.name[-1]) for at in slot.cells),
                min(self.confidence[r][c] for r, c in slot.cells),
            )
            for slot in self.grid.slots
        }

    def _letters(self, at: Position, direction: str) -> str:
        is_two_way = at in self.grid.alternatives and at not in self.grid.given
        return (
            self.grid.alternatives[at][0]
            if is_two_way and direction == "D"
            else self.grid[at].letters
        )


@dataclass(frozen=True, kw_only=True)
class ImportResult:
    """The outcome of `ClueLibrary.add`."""

    files: int
    """How many files were read."""
    added: int
    """How many clues were new."""
    total: int
    """How many clues the library now has."""
    warnings: tuple[str, ...]
    """The files and rows that were skipped, and why."""
