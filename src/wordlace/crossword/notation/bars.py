"""The marks for bars in a text grid: `|` after a cell for a bar beside it, `=` for one below it.

Tables and other notations use `|` as a separator. So a mark must part two open cells, and a grid
whose only marks are whole columns of `|` is refused. Such a grid is written with `¦`.
"""

from collections.abc import Mapping, Sequence, Set

from wordlace.crossword.cell import Bar, Position, Rows
from wordlace.crossword.notation.context import ParseContext

BAR_MARKS = "|¦="
BAR_LEGEND = "Straight after a cell, | is a bar beside it and = is a bar below it."


def parse_bars(tokens: Mapping[int, Sequence[str]], rows: Rows, context: ParseContext) -> set[Bar]:
    """The bars that the tokens' marks give. `tokens` has each row's, by its line number."""
    bars, used = set(), set()
    for r, (line, row) in enumerate(tokens.items()):
        for c, token in enumerate(row):
            for mark in token[len(without_marks(token)) :]:
                bar = Bar(r, c, "D" if mark == "=" else "A")
                if bar in bars or not all(_is_white(rows, at) for at in bar.cells):
                    raise context.error(
                        f"the {mark} after cell {c + 1} does not part two open cells. {BAR_LEGEND}",
                        line,
                    )
                bars.add(bar)
                used.add(mark)
    if used == {"|"} and _look_like_separators(bars, len(rows)):
        raise context.error(
            "every row has | in the same places, as a table does. "
            "Remove them or, if they are bars, write ¦ for each."
        )
    return bars


def without_marks(token: str) -> str:
    """The cell's own part of a token."""
    return token[0] + token[1:].rstrip(BAR_MARKS)


def marks_of(bars: Set[Bar], height: int) -> dict[Position, str]:
    """The marks to write after each cell that has any."""
    beside = "¦" if _look_like_separators(bars, height) else "|"
    marks: dict[Position, str] = {}
    for row, column, direction in sorted(bars, reverse=True):
        marks[row, column] = marks.get((row, column), "") + ("=" if direction == "D" else beside)
    return marks


def _look_like_separators(bars: Set[Bar], height: int) -> bool:
    return bars == {Bar(row, c, "A") for c in {bar.column for bar in bars} for row in range(height)}


def _is_white(rows: Rows, at: Position) -> bool:
    return at[0] < len(rows) and at[1] < len(rows[0]) and not rows[at[0]][at[1]].is_wall
