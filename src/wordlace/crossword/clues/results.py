"""What a clue library answers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from wordlace.crossword.grid import Grid


class Guess(NamedTuple):
    """An answer, and an estimate of the chance that it is the right one."""

    answer: str
    confidence: float


@dataclass(frozen=True, kw_only=True)
class ClueSolveResult:
    """A crossword as solved from its clues."""

    grid: Grid
    confidence: tuple[tuple[float, ...], ...]
    """For each cell, the estimated chance that it is right. A block or a pin has 1."""

    @property
    def entries(self) -> Mapping[str, Guess]:
        """By slot, the answer and the confidence in its weakest letter."""
        return {
            slot.name: Guess(
                "".join(self.grid[at].letters for at in slot.cells),
                min(self.confidence[r][c] for r, c in slot.cells),
            )
            for slot in self.grid.slots
        }


@dataclass(frozen=True, kw_only=True)
class ImportResult:
    """What an import did."""

    files: int
    """How many were read."""
    added: int
    """How many clues were new."""
    total: int
    """How many the library now has."""
    warnings: tuple[str, ...]
    """The files and rows that were passed over, and why."""
