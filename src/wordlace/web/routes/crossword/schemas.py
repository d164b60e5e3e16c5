"""The JSON schemas of grids and crosswords, and conversions to and from the library's types."""

from typing import Annotated, Literal, Self

from pydantic import Field

from wordlace.crossword.grid import MAX_SIDE, Cell, Grid
from wordlace.crossword.puzzle import Crossword
from wordlace.errors import InputError, quoted
from wordlace.web.routes.schemas import RequestModel
from wordlace.words.spelling import MAX_WORD_LENGTH, is_word, normalize

Text = Annotated[str, Field(max_length=100_000)]
SlotName = Annotated[str, Field(max_length=10)]

EXAMPLE = [[{"letters": "C"}, {}, {}], [{}, {"kind": "block"}, {}], [{}, {}, {}]]


class CellModel(RequestModel):
    """One cell. An empty object is an empty cell."""

    kind: Literal["open", "block", "void", "outside"] = "open"
    """A void is an undrawn block, and an outside cell is beyond the region to fill."""
    letters: str = Field("", max_length=MAX_WORD_LENGTH)
    """What is placed in it: one letter or, in a rebus, several."""
    allowed: str = Field("", max_length=MAX_WORD_LENGTH)
    """If not empty, the letters from which it must be filled."""
    circled: bool = False

    def as_cell(self) -> Cell:
        if self.kind != "open":
            return Cell(self.kind)
        letters = normalize(self.letters, keep_accents=True)
        allowed = normalize(self.allowed, keep_accents=True)
        if not letters.isprintable() or (allowed and not is_word(allowed)):
            raise InputError(f"a cell cannot hold {quoted(letters + allowed)}.")
        return Cell("open", letters, "".join(sorted(set(allowed))), self.circled)


Rows = Annotated[
    list[Annotated[list[CellModel], Field(max_length=MAX_SIDE)]], Field(max_length=MAX_SIDE)
]


def rows_of(grid: Grid) -> Rows:
    """Convert a grid to its JSON form."""
    return [[CellModel(**cell._asdict()) for cell in row] for row in grid.rows]


def grid_of(rows: Rows) -> Grid:
    """Convert a grid from its JSON form."""
    return Grid(tuple(tuple(cell.as_cell() for cell in row) for row in rows))


class GridRequest(RequestModel):
    """A request about one grid."""

    grid: Rows = Field(examples=[EXAMPLE])
    """Its rows."""


class CrosswordModel(GridRequest):
    """A grid with its clues and credits."""

    clues: dict[SlotName, Text] = Field(
        {}, max_length=MAX_SIDE**2, examples=[{"1A": "Pet that purrs"}]
    )
    """By the name of the slot."""
    title: Text = ""
    author: Text = ""
    copyright: Text = ""
    notes: Text = ""

    @classmethod
    def of(cls, crossword: Crossword) -> Self:
        """Convert without validation, since a file's text may exceed a request's limits."""
        fields = {name: getattr(crossword, name) for name in CrosswordModel.model_fields}
        fields["grid"] = rows_of(crossword.grid)
        return cls.model_construct(**fields)

    def as_crossword(self) -> Crossword:
        grid = grid_of(self.grid)
        if strays := self.clues.keys() - {slot.name for slot in grid.slots}:
            raise InputError(f"there is a clue for {quoted(min(strays))}, but no such slot.")
        return Crossword(grid, self.clues, self.title, self.author, self.copyright, self.notes)
