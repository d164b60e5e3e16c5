"""The crossword model: a `Grid` of cells, and a `Crossword`, which adds clues and credits."""

import functools
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Self, cast

from wordlace.crossword.cell import MAX_SIDE, Cell, Position, Rows
from wordlace.crossword.notation.text import format_rows, parse_rows
from wordlace.crossword.slots import Slot, find_slots
from wordlace.errors import InputError, quoted

__all__ = ["MAX_SIDE", "Cell", "Crossword", "Grid", "Position", "Slot", "as_crossword"]

AnyRows = str | Sequence[str] | Sequence[Sequence[Cell]]

_HOW_TO_GIVE_ROWS = "Give its text, a string for each row, or rows of Cells."
_MAX_REPR_CELLS = 500  # Enough for a Sunday puzzle of 21 by 21.


@dataclass(frozen=True, init=False, repr=False)
class Grid:
    """An immutable rectangle of cells. `str` gives its text, and a notebook draws it.

    `rows` is the text of a grid, a string for each row, or the `Cell`s of each row. Text keeps
    its accents. Raises InputError for a malformed grid, and TypeError for any other type.

    >>> Grid(["cat", ".#."])
    <Grid 3x2: CAT .#.>
    """

    rows: Rows

    def __init__(self, rows: AnyRows) -> None:
        object.__setattr__(self, "rows", _as_rows(rows))
        if len(set(map(len, self.rows))) != 1 or not self.width:
            raise InputError("a grid needs at least one row, and all of one length.")
        if max(self.height, self.width) > MAX_SIDE:
            raise InputError(f"a grid has at most {MAX_SIDE} rows and {MAX_SIDE} columns.")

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
        return find_slots(self.rows)

    def __getitem__(self, position: Position) -> Cell:
        try:
            return self.rows[position[0]][position[1]]
        except TypeError:
            raise TypeError("use grid[row, column], grid.rows or grid.items().") from None

    def items(self) -> Iterator[tuple[Position, Cell]]:
        """Each position with its cell, in reading order."""
        return (((r, c), cell) for r, row in enumerate(self.rows) for c, cell in enumerate(row))

    def with_cells(self, changes: Mapping[Position, Cell]) -> Self:
        """A copy with the cells in `changes`, by (row, column). Those off the grid are ignored."""
        if not isinstance(changes, Mapping) or not all(isinstance(at, tuple) for at in changes):
            raise TypeError("changes must map each (row, column) to a Cell.")
        rows = [
            [changes.get((r, c), cell) for c, cell in enumerate(row)]
            for r, row in enumerate(self.rows)
        ]
        return type(self)(rows)

    def without_letters(self) -> Self:
        """A copy with no letter placed."""
        return type(self)([[cell._replace(letters="") for cell in row] for row in self.rows])

    def __str__(self) -> str:
        return "\n".join(format_rows(self.rows))

    def __repr__(self) -> str:
        shown = format_rows(self.rows[: _MAX_REPR_CELLS // self.width])
        more = f" and {self.height - len(shown)} more rows" if len(shown) < self.height else ""
        return f"<Grid {self.width}x{self.height}: {' '.join(shown)}{more}>"

    def _repr_svg_(self) -> str:
        from wordlace.crossword.drawing import draw_grid

        return draw_grid(self.rows)


@dataclass(frozen=True, init=False, repr=False)
class Crossword:
    """An immutable puzzle: a grid with its clues and credits. A notebook draws it.

    `grid` is a `Grid`, or anything that `Grid` takes. `clues` maps slot names, such as "17A", to
    text, and a clue for a slot that the grid lacks gives a UserWarning. `title`, `author`,
    `copyright` and `notes` are plain text. Raises TypeError for an argument of another type.
    """

    grid: Grid
    clues: Mapping[str, str]
    title: str
    author: str
    copyright: str
    notes: str

    def __init__(
        self,
        grid: Grid | AnyRows,
        clues: Mapping[str, str] | None = None,
        title: str = "",
        author: str = "",
        copyright: str = "",
        notes: str = "",
    ) -> None:
        clues = {} if clues is None else clues
        if not isinstance(clues, Mapping) or not _are_strings(chain(*clues.items())):
            raise TypeError('clues must map slot names to text, as in {"1A": "Pet"}.')
        texts = {"title": title, "author": author, "copyright": copyright, "notes": notes}
        if not _are_strings(texts.values()):
            raise TypeError("title, author, copyright and notes must be strings.")
        grid = grid if isinstance(grid, Grid) else Grid(grid)
        vars(self).update(grid=grid, clues=clues, **texts)  # Plain assignment is frozen.
        if unknown := self._unknown_slots():
            warnings.warn(
                f"there is a clue for {quoted(unknown[0])}, but no such slot.", stacklevel=2
            )

    @property
    def entries(self) -> dict[str, str]:
        """The letters in each slot, by its name, with "." for an empty cell.

        >>> Crossword(["c{at}", ".#"]).entries
        {'1A': 'CAT', '1D': 'C.'}
        """
        return {
            slot.name: "".join(self.grid[at].letters or "." for at in slot.cells)
            for slot in self.grid.slots
        }

    def without_letters(self) -> Self:
        """A copy with no letter placed: the blank puzzle, with its numbers and clues."""
        return replace(self, grid=self.grid.without_letters())

    def _unknown_slots(self) -> list[str]:
        """The names that have a clue, but are not slots of the grid."""
        names = {slot.name for slot in self.grid.slots} if self.clues else ()
        return [name for name, clue in self.clues.items() if clue and name not in names]

    def __repr__(self) -> str:
        title = f" {quoted(self.title)}" if self.title else ""
        clues = f"{len(self.clues)} clue{'' if len(self.clues) == 1 else 's'}"
        return f"<Crossword{title}: {self.grid.width}x{self.grid.height}, {clues}>"

    def _repr_svg_(self) -> str:
        from wordlace.crossword.drawing import draw_page

        texts = self.title, self.author, self.copyright, self.notes
        return draw_page(self.grid.rows, self.clues, *texts)


AnyCrossword = Crossword | Grid | AnyRows


def as_crossword(value: AnyCrossword) -> Crossword:
    return value if isinstance(value, Crossword) else Crossword(value)


def _as_rows(given: AnyRows) -> Rows:
    if isinstance(given, str):
        return parse_rows(given)
    if not isinstance(given, Sequence):
        raise TypeError(f"cannot make a grid from this {type(given).__name__}. {_HOW_TO_GIVE_ROWS}")
    if given and _are_strings(given):
        return parse_rows("\n".join(map(str, given)))
    try:
        rows = cast(Rows, tuple(map(tuple, given)))
        distinct = set(chain.from_iterable(rows))  # There are few, so checking them is cheap.
    except TypeError:
        raise TypeError(f"these are not the rows of a grid. {_HOW_TO_GIVE_ROWS}") from None
    for cell in distinct:
        _check_cell(cell)
    return rows


def _check_cell(cell: object) -> None:
    if not isinstance(cell, Cell):
        raise TypeError(f"a grid cannot hold {quoted(cell)} as a cell. {_HOW_TO_GIVE_ROWS}")
    kind, letters, allowed, _ = cell
    if not isinstance(letters, str) or not isinstance(allowed, str):
        raise TypeError("a cell's letters and allowed must be strings.")
    if kind not in ("open", "block", "void", "outside"):
        raise InputError(f'{quoted(kind)} is not a kind of cell. A letter is Cell(letters="A").')


def _are_strings(values: Iterable[object]) -> bool:
    return all(isinstance(value, str) for value in values)
