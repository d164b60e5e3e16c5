"""Rebuilds a grid from its entries by depth-first search, so that a clue table gives puzzles."""

from collections.abc import Sequence

from wordlace.crossword import Cell, Crossword, Grid

BLOCK = "#"


def regrid(entries: Sequence[tuple[str, str]], side: int = 15) -> Crossword | None:
    """The square puzzle with these answers and clues, the across ones first, if there is one."""
    answers = [answer for answer, _ in entries]
    letters = sum(map(len, answers))
    split = next((n for n in range(len(answers)) if 2 * len("".join(answers[:n])) == letters), 0)
    cells = _lay_out(answers[:split], answers[split:], side) if split else None
    if cells is None:
        return None
    squares = [Cell("block") if each == BLOCK else Cell("open", each) for each in cells]
    grid = Grid(tuple(tuple(squares[at : at + side]) for at in range(0, side * side, side)))
    clues = zip(grid.slots, entries, strict=True)
    return Crossword(grid, {slot.name: clue for slot, (_, clue) in clues})


def _lay_out(across: list[str], down: list[str], side: int) -> str | None:
    """Fill the cells in reading order. Each is a block, or continues or starts an entry each way.

    `row` and `columns` hold what must come next in each: the rest of its entry, and then a block.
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
        for in_row, a in _choices(row, across, next_across, side - c):
            for in_column, d in _choices(columns[c], down, next_down, side - r):
                if in_row[0] == in_column[0]:
                    pending = (*columns[:c], in_column[1:], *columns[c + 1 :])
                    stack.append((cells + in_row[0], in_row[1:], pending, a, d))
    return None


def _choices(pending: str, entries: list[str], taken: int, room: int) -> list[tuple[str, int]]:
    if pending:
        return [(pending, taken)]
    fits = taken < len(entries) and len(entries[taken]) <= room
    return [(BLOCK, taken)] + ([(entries[taken] + BLOCK, taken + 1)] if fits else [])
