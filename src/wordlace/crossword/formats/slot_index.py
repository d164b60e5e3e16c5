"""Matches a file's entries to the grid's slots by position, since its numbering may differ."""

from collections.abc import Sequence

from wordlace.crossword.formats.source import Source
from wordlace.crossword.grid import Grid, Position

RENUMBERED = "its entries were renumbered in the usual way, so check clues that refer to others"


class SlotIndex:
    """Looks up slots by their cells, and rejects entries that are not slots."""

    def __init__(self, grid: Grid, source: Source) -> None:
        self._source = source
        self._by_first_two = {slot.cells[:2]: slot for slot in grid.slots}
        self._by_cell = {(at, slot.name[-1]): slot for slot in grid.slots for at in slot.cells}

    def starting_at(self, at: Position, direction: str) -> str:
        """The name of the slot that starts at a cell, or "" if none passes through it."""
        slot = self._by_cell.get((at, direction))
        if slot and slot.cells[0] != at:
            raise self._source.unsupported("entries that start in the middle of a run of cells")
        return slot.name if slot else ""

    def are_slots(self, cells: Sequence[Position]) -> bool:
        """Whether some cells are one whole slot, or several that share a clue."""
        done = 0
        while done < len(cells):
            slot = self._by_first_two.get(tuple(cells[done : done + 2]))
            if not slot or tuple(cells[done : done + len(slot.cells)]) != slot.cells:
                return False
            done += len(slot.cells)
        return True

    def along(self, cells: Sequence[Position]) -> str:
        """The name of the first slot along some cells, or "" if they are too few for one."""
        if len(cells) < 2:
            return ""
        if not self.are_slots(cells):
            raise self._source.unsupported("entries that bend, skip cells or stop short")
        return self._by_first_two[cells[0], cells[1]].name
