"""Shows a grid in a command's output: as text, as a picture in a terminal, or as keys of JSON."""

from wordlace.cli.output import in_terminal
from wordlace.crossword.formats.text import format_grid
from wordlace.crossword.grid import Grid
from wordlace.crossword.notation.text import format_cell

# Indexed by the lines that meet there: 1 for up, 2 for right, 4 for down and 8 for left.
_JUNCTIONS = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"


def grid_text(grid: Grid) -> str:
    """The text notation or, for a barred grid in a terminal, a picture of it."""
    return _picture(grid) if grid.bars and in_terminal() else str(grid)


def grid_fields(grid: Grid | None) -> dict[str, object]:
    """The plain rows, and each bar as [row, column, direction]."""
    return {"grid": grid and format_grid(grid), "bars": grid and sorted(grid.bars)}


def _picture(grid: Grid) -> str:
    """The cells, with heavy lines for the bars and the border."""
    rows, columns = range(grid.height), range(grid.width)
    # The cells that have a line on their left, and those that have one above them.
    left = {bar.cells[1] for bar in grid.bars if bar.direction == "A"}
    left |= {(r, c) for r in rows for c in (0, grid.width)}
    above = {bar.cells[1] for bar in grid.bars if bar.direction == "D"}
    above |= {(r, c) for r in (0, grid.height) for c in columns}
    widths = [2 + max(len(format_cell(grid[r, c])) for r in rows) for c in columns]

    def rule(r: int) -> str:
        parts = []
        for c, width in enumerate([*widths, 0]):
            arms = [(r - 1, c) in left, (r, c) in above, (r, c) in left, (r, c - 1) in above]
            parts.append(_JUNCTIONS[sum(has << bit for bit, has in enumerate(arms))])
            parts.append(("━" if (r, c) in above else " ") * width)
        return "".join(parts)

    def cells(r: int) -> str:
        texts = (format_cell(grid[r, c]).center(widths[c]) for c in columns)
        return "".join(("┃" if (r, c) in left else " ") + t for c, t in enumerate(texts)) + "┃"

    return "\n".join([*(line for r in rows for line in (rule(r), cells(r))), rule(grid.height)])
