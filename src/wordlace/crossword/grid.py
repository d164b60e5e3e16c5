"""`Grid`: a rectangle of cells, with its bars and shading."""

import functools
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Self, cast

from wordlace.crossword.cell import MAX_SIDE, Bar, Cell, Position, Rows
from wordlace.crossword.notation.context import ParseContext
from wordlace.crossword.notation.text import format_rows, parse_text
from wordlace.crossword.slots import Slot, find_slots
from wordlace.errors import InputError, quoted

__all__ = ["MAX_SIDE", "Bar", "Cell", "Grid", "Position", "Slot"]

AnyRows = str | Sequence[str] | Sequence[Sequence[Cell]]

_HOW_TO_GIVE_ROWS = "Give its text, a string for each row, or rows of Cells."
_MAX_REPR_CELLS = 500  # Enough for a Sunday puzzle of 21 by 21.


@dataclass(frozen=True, init=False, repr=False)
class Grid:
    """An immutable rectangle of cells. `str` gives its text, and a notebook draws it.

    `rows` is the text of a grid, a string for each row, or the `Cell`s of each row. Text keeps
    its accents. Bars and marks are kept only where they mean something, so never on a block.
    Raises InputError for a malformed grid, and TypeError for any other type.

    >>> Grid(["cat", ".#."])
    <Grid 3x2: CAT .#.>
    """

    rows: Rows
    bars: frozenset[Bar] = field(kw_only=True)
    """The thick lines between open cells. An entry ends at one, as at a block."""
    shaded: frozenset[Position] = field(kw_only=True)
    given: frozenset[Position] = field(kw_only=True)
    """The cells whose letters the solver sees from the start."""
    alternatives: Mapping[Position, tuple[str, ...]] = field(kw_only=True, hash=False)
    """For a cell with more than one right answer, those besides its `letters`."""
    right_to_left: bool = field(kw_only=True)
    """Whether column 0 is drawn on the right. It is true if any letter is Hebrew or Arabic."""

    def __init__(
        self,
        rows: AnyRows,
        *,
        bars: Iterable[tuple[int, int, str]] = (),
        shaded: Iterable[Position] = (),
        given: Iterable[Position] = (),
        alternatives: Mapping[Position, Sequence[str]] | None = None,
        right_to_left: bool = False,
    ) -> None:
        cells, typed_bars = _cells_and_bars(rows)
        object.__setattr__(self, "rows", cells)
        if len(set(map(len, self.rows))) != 1 or not self.width:
            raise InputError("a grid needs at least one row, and all of one length.")
        if max(self.height, self.width) > MAX_SIDE:
            raise InputError(f"a grid has at most {MAX_SIDE} rows and {MAX_SIDE} columns.")
        letters = "".join({cell.letters + cell.allowed for row in self.rows for cell in row})
        vars(self).update(  # Plain assignment is frozen.
            bars=frozenset(filter(self._parts_cells, map(_as_bar, chain(typed_bars, bars)))),
            shaded=frozenset(filter(self._is_white, map(_as_position, shaded))),
            given=frozenset(filter(self._has_letters, map(_as_position, given))),
            alternatives=self._other_answers(alternatives or {}),
            right_to_left=bool(right_to_left) or any(map(_is_right_to_left, letters)),
        )

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self.rows)

    @property
    def width(self) -> int:
        """The number of columns."""
        return len(self.rows[0])

    @functools.cached_property
    def slots(self) -> tuple[Slot, ...]:
        """The across slots and then the down ones, numbered as in a newspaper."""
        return find_slots(self.rows, self.bars)

    def __getitem__(self, position: Position) -> Cell:
        try:
            return self.rows[position[0]][position[1]]
        except TypeError:
            raise TypeError("use grid[row, column], grid.rows or grid.items().") from None

    def items(self) -> Iterator[tuple[Position, Cell]]:
        """Each position with its cell, in reading order."""
        return (((r, c), cell) for r, row in enumerate(self.rows) for c, cell in enumerate(row))

    def with_cells(self, changes: Mapping[Position, Cell]) -> Self:
        """A copy with the cells in `changes`, by (row, column). Those off the grid are ignored.

        A cell whose letters change loses its alternatives.
        """
        if not isinstance(changes, Mapping) or not all(isinstance(at, tuple) for at in changes):
            raise TypeError("changes must map each (row, column) to a Cell.")
        rows = tuple(
            tuple(changes.get((r, c), cell) for c, cell in enumerate(row))
            for r, row in enumerate(self.rows)
        )
        kept = {
            at: others
            for at, others in self.alternatives.items()
            if changes.get(at, self[at]).letters == self[at].letters
        }
        return replace(self, rows=rows, alternatives=kept)

    def without_letters(self) -> Self:
        """A copy with no letter placed, apart from the given ones."""
        return self.with_cells(
            {at: cell._replace(letters="") for at, cell in self.items() if at not in self.given}
        )

    def _is_white(self, at: Position) -> bool:
        return 0 <= at[0] < self.height and 0 <= at[1] < self.width and not self[at].is_wall

    def _has_letters(self, at: Position) -> bool:
        return self._is_white(at) and bool(self[at].letters)

    def _parts_cells(self, bar: Bar) -> bool:
        return all(map(self._is_white, bar.cells))

    def _other_answers(
        self, answers: Mapping[Position, Sequence[str]]
    ) -> dict[Position, tuple[str, ...]]:
        if not isinstance(answers, Mapping) or not all(
            isinstance(each, list | tuple) and _are_strings(each) for each in answers.values()
        ):
            raise TypeError('alternatives must be like {(0, 2): ["PH"]}.')
        others = {
            at: tuple(dict.fromkeys(text for text in texts if text not in ("", self[at].letters)))
            for at, texts in answers.items()
            if self._has_letters(_as_position(at))
        }
        return {at: texts for at, texts in others.items() if texts}

    def __str__(self) -> str:
        return "\n".join(format_rows(self.rows, self.bars))

    def __repr__(self) -> str:
        shown = format_rows(self.rows, self.bars)[: _MAX_REPR_CELLS // self.width]
        more = f" and {self.height - len(shown)} more rows" if len(shown) < self.height else ""
        return f"<Grid {self.width}x{self.height}: {' '.join(shown)}{more}>"

    def _repr_svg_(self) -> str:
        from wordlace.crossword.drawing.svg_page import draw_grid

        return draw_grid(self)


def _cells_and_bars(given: AnyRows) -> tuple[Rows, set[Bar]]:
    if not isinstance(given, Sequence):
        raise TypeError(f"cannot make a grid from this {type(given).__name__}. {_HOW_TO_GIVE_ROWS}")
    if isinstance(given, str) or (given and _are_strings(given)):
        text = given if isinstance(given, str) else "\n".join(map(str, given))
        return parse_text(text, ParseContext("the grid", keep_accents=True))
    try:
        rows = cast(Rows, tuple(map(tuple, given)))
        distinct = set(chain.from_iterable(rows))  # There are few, so checking them is cheap.
    except TypeError:
        raise TypeError(f"these are not the rows of a grid. {_HOW_TO_GIVE_ROWS}") from None
    for cell in distinct:
        _check_cell(cell)
    return rows, set()


def _check_cell(cell: object) -> None:
    if not isinstance(cell, Cell):
        raise TypeError(f"a grid cannot hold {quoted(cell)} as a cell. {_HOW_TO_GIVE_ROWS}")
    kind, letters, allowed, _ = cell
    if not isinstance(letters, str) or not isinstance(allowed, str):
        raise TypeError("a cell's letters and allowed must be strings.")
    if kind not in ("open", "block", "void", "outside"):
        raise InputError(f'{quoted(kind)} is not a kind of cell. A letter is Cell(letters="A").')


def _as_position(at: object) -> Position:
    match at:
        case (int(row), int(column)):
            return row, column
    raise TypeError(f"a position is (row, column), not {quoted(at)}.")


def _as_bar(bar: object) -> Bar:
    match bar:
        case (int(row), int(column), "A" | "D" as direction):
            return Bar(row, column, direction)
    raise TypeError(f'a bar is (row, column, "A") or (row, column, "D"), not {quoted(bar)}.')


def _is_right_to_left(char: str) -> bool:
    return unicodedata.bidirectional(char) in ("R", "AL")


def _are_strings(values: Iterable[object]) -> bool:
    return all(isinstance(value, str) for value in values)
