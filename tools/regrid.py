"""Rebuilds a puzzle's grid from its entries alone, so that a clue table can serve as puzzles."""

from collections.abc import Sequence

from wordlace.crossword import Cell, Crossword, Grid

BLOCK = "#"


def regrid(entries: Sequence[tuple[str, str]], side: int = 15) -> Crossword | None:
    """The square puzzle with these answers and clues, the across ones first, if there is one."""
    answers = [answer for answer, _ in entries]
    letters = sum(map(len, answers))
    split = next((n for n in range(len(answers)) if 2 * len("".join(answers[:n])) == letters), 0)
    cells = _lay(answers[:split], answers[split:], side) if split else None
    if cells is None:
        return None
    squares = [Cell("block") if each == BLOCK else Cell("open", each) for each in cells]
    grid = Grid(tuple(tuple(squares[at : at + side]) for at in range(0, side * side, side)))
    clues = zip(grid.slots, entries, strict=True)
    return Crossword(grid, {slot.name: clue for slot, (_, clue) in clues})


def _lay(across: list[str], down: list[str], side: int) -> str | None:
    """In reading order each cell is a block, or continues or starts an entry each way.

    A row or a column owes the rest of its entry, and then a block.
    """
    stack = [("", "", ("",) * side, 0, 0)]
    while stack:
        cells, row, columns, next_across, next_down = stack.pop()
        if len(cells) == side * side:
            if (next_across, next_down) == (len(across), len(down)):
                return cells
            continue
        r, c = divmod(len(cells), side)
        row = row if c else ""
        for own, a in _choices(row, across, next_across, side - c):
            for other, d in _choices(columns[c], down, next_down, side - r):
                if own[0] == other[0]:
                    owed = (*columns[:c], other[1:], *columns[c + 1 :])
                    stack.append((cells + own[0], own[1:], owed, a, d))
    return None


def _choices(owed: str, entries: list[str], taken: int, room: int) -> list[tuple[str, int]]:
    if owed:
        return [(owed, taken)]
    fits = taken < len(entries) and len(entries[taken]) <= room
    return [(BLOCK, taken)] + ([(entries[taken] + BLOCK, taken + 1)] if fits else [])
