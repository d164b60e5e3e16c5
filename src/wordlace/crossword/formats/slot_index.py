"""Matches a file's entries to the grid's slots by position, since its numbering may differ."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from wordlace.crossword.formats.mirroring import is_numbered_from_right, mirrored
from wordlace.crossword.formats.source import Source
from wordlace.crossword.grid import Grid, Position
from wordlace.crossword.slots import cell_numbers

RENUMBERED = "its entries were renumbered in the usual way, so check clues that refer to others"

_RIGHT, _LEFT, _DOWN, _UP = (0, 1), (0, -1), (1, 0), (-1, 0)


class SlotIndex:
    """Looks up slots by the file's cells or labels, and rejects entries that are not slots.

    `drawn`, `labels` and `entries` are the grid, the numbers in its cells and the cells of any
    entries, as the file has them. `grid` is in reading order: mirrored, if they run from the right.
    """

    def __init__(
        self,
        drawn: Grid,
        labels: Mapping[Position, str],
        entries: Iterable[Sequence[Position]],
        source: Source,
    ) -> None:
        first_steps = {step for cells in entries for step in _steps(cells[:2])}
        self._is_mirrored = _RIGHT not in first_steps and (
            _LEFT in first_steps or is_numbered_from_right(drawn, labels)
        )
        self.grid = mirrored(drawn) if self._is_mirrored else drawn
        self._source = source
        slots = self.grid.slots
        self._by_first_two = {slot.cells[:2]: slot for slot in slots}
        self._by_cell = {(at, slot.name[-1]): slot for slot in slots for at in slot.cells}
        numbers = {at: str(number) for at, number in cell_numbers(slots).items()}
        shown = {self._in_grid(at): label for at, label in labels.items()} or numbers
        self._by_label = {label: at for at, label in reversed(shown.items())}
        if not shown.items() <= numbers.items():
            source.warn(RENUMBERED)

    def is_labelled(self, at: Position, label: str) -> bool:
        """Whether a cell has this label."""
        return self._by_label.get(label) == self._in_grid(at)

    def starting_at(self, label: str, direction: str) -> str:
        """The name of the slot that starts at a label, or "" if none does."""
        at = self._by_label.get(label)
        slot = self._by_cell.get((at, direction)) if at else None
        return slot.name if slot and slot.cells[0] == at else ""

    def clued_at(self, label: str, direction: str) -> str:
        """The same as `starting_at`, but it refuses a label that is inside a slot."""
        name = self.starting_at(label, direction)
        if not name and (self._by_label.get(label), direction) in self._by_cell:
            raise self._source.unsupported("entries that start in the middle of a run of cells")
        return name

    def split(self, cells: Sequence[Position]) -> tuple[str, ...]:
        """The names of the whole slots that some cells are, in order, or () if they are not."""
        cells = tuple(map(self._in_grid, cells))
        names = []
        done = 0
        while done < len(cells):
            slot = self._by_first_two.get(cells[done : done + 2])
            if not slot or cells[done : done + len(slot.cells)] != slot.cells:
                return ()
            names.append(slot.name)
            done += len(slot.cells)
        return tuple(names)

    def along(self, cells: Sequence[Position]) -> tuple[str, ...]:
        """The slots of the entry with these cells. A single cell has none."""
        names = self.split(cells)
        if not names and len(cells) > 1:
            raise self._source.unsupported(self._what_is_odd(list(map(self._in_grid, cells))))
        return names

    def check_number(self, number: str, names: Sequence[str]) -> None:
        """Warn if the number of a clue is not that of one of its slots."""
        if names and number and number not in (name[:-1] for name in names):
            self._source.warn(RENUMBERED)

    def warn_of_other_slots(self, names: Iterable[str]) -> None:
        """Warn if the grid has slots besides these, which are all the entries that a file lists."""
        listed = set(names)
        others = [slot.name for slot in self.grid.slots if slot.name not in listed]
        if listed and others:
            self._source.warn(
                f"runs of cells that it does not list as entries became entries: {len(others)}, "
                f"starting with {others[0]}"
            )

    def _in_grid(self, at: Position) -> Position:
        return (at[0], self.grid.width - 1 - at[1]) if self._is_mirrored else at

    def _what_is_odd(self, cells: Sequence[Position]) -> str:
        """Why some cells are not slots."""
        steps = _steps(cells)
        if not all(0 <= r < self.grid.height and 0 <= c < self.grid.width for r, c in cells):
            return "entries that leave the grid"
        if any(self.grid[at].is_wall for at in cells):
            return "entries that run through blocks"
        if steps <= {(1, 1), (1, -1), (-1, 1), (-1, -1)}:
            return "entries that run diagonally"
        if steps in ({_LEFT}, {_UP}):
            return "entries that run backwards"
        if steps in ({_RIGHT}, {_DOWN}):
            return "entries that start or stop in the middle of a run of cells"
        return "entries that bend or skip cells"


def _steps(cells: Sequence[Position]) -> set[tuple[int, int]]:
    return {(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(cells)}
