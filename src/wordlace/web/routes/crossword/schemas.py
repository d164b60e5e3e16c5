"""The JSON schemas of grids and crosswords, and conversions to and from the library's types."""

from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import Field

from wordlace.crossword.grid import MAX_SIDE, Cell, Grid, Position
from wordlace.crossword.puzzle import TEXT_FIELDS, Crossword
from wordlace.errors import InputError, quoted
from wordlace.web.routes.schemas import RequestModel
from wordlace.words.spelling import MAX_WORD_LENGTH, is_word, normalize

Text = Annotated[str, Field(max_length=100_000)]
SlotName = Annotated[str, Field(max_length=10)]

# The fields that a Crossword and its JSON hold in the same form.
_SAME_FIELDS = ("clues", "markup", "enumerations", "show_enumerations", *TEXT_FIELDS)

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
    """Convert a grid's cells from their JSON form."""
    return Grid(tuple(tuple(cell.as_cell() for cell in row) for row in rows))


class GridRequest(RequestModel):
    """A request about one grid."""

    grid: Rows = Field(examples=[EXAMPLE])
    """Its rows, each in reading order."""
    bars: list[tuple[int, int, Literal["A", "D"]]] = Field([], max_length=2 * MAX_SIDE**2)
    """The row and column of each cell that has a bar after it, across (`A`) or down (`D`)."""

    def as_grid(self) -> Grid:
        return Grid(grid_of(self.grid).rows, bars=self.bars)


class Alternative(RequestModel):
    """The further right answers of one cell."""

    cell: Position
    letters: list[Annotated[str, Field(max_length=MAX_WORD_LENGTH)]] = Field(max_length=100)

    def answers(self) -> list[str]:
        return [CellModel(letters=text, allowed="").as_cell().letters for text in self.letters]


class CrosswordModel(GridRequest):
    """A grid with its clues and credits."""

    clues: dict[SlotName, Text] = Field(
        {}, max_length=MAX_SIDE**2, examples=[{"1A": "Pet that purrs"}]
    )
    """In plain text, by the name of the slot."""
    markup: dict[SlotName, Text] = Field({}, max_length=MAX_SIDE**2)
    """Clues with `{/italic/}`, `{*bold*}`, `{^raised^}` or `{~lowered~}` text. One that is also in
    `clues` counts only if it has the same text there."""
    links: dict[SlotName, Annotated[list[SlotName], Field(max_length=MAX_SIDE)]] = Field(
        {}, max_length=MAX_SIDE**2
    )
    """For a clue whose answer runs on from its own slot, the further slots."""
    enumerations: dict[SlotName, Text] = Field({}, max_length=MAX_SIDE**2)
    """The lengths of an answer's words, such as `3,5`."""
    show_enumerations: bool = False
    shaded: list[Position] = Field([], max_length=MAX_SIDE**2)
    given: list[Position] = Field([], max_length=MAX_SIDE**2)
    """The cells whose letters the solver sees from the start."""
    alternatives: list[Alternative] = Field([], max_length=MAX_SIDE**2)
    right_to_left: bool = False
    """Whether column 0 is drawn on the right."""
    title: Text = ""
    author: Text = ""
    copyright: Text = ""
    notes: Text = ""
    editor: Text = ""
    publisher: Text = ""
    date: Text = ""

    @classmethod
    def of(cls, crossword: Crossword) -> Self:
        """Convert without validation, since a file's text may exceed a request's limits."""
        grid = crossword.grid
        return cls.model_construct(
            grid=rows_of(grid),
            bars=[tuple(bar) for bar in sorted(grid.bars)],
            shaded=sorted(grid.shaded),
            given=sorted(grid.given),
            alternatives=[
                Alternative.model_construct(cell=at, letters=list(answers))
                for at, answers in sorted(grid.alternatives.items())
            ],
            right_to_left=grid.right_to_left,
            links={name: list(rest) for name, rest in crossword.links.items()},
            **{name: getattr(crossword, name) for name in _SAME_FIELDS},
        )

    def as_grid(self) -> Grid:
        return replace(
            super().as_grid(),
            shaded=frozenset(self.shaded),
            given=frozenset(self.given),
            alternatives={each.cell: tuple(each.answers()) for each in self.alternatives},
            right_to_left=self.right_to_left,
        )

    def as_crossword(self) -> Crossword:
        grid = self.as_grid()
        named = {*self.clues, *self.markup, *self.enumerations, *self.links}
        if strays := named.union(*self.links.values()) - {slot.name for slot in grid.slots}:
            raise InputError(f"there is a clue for {quoted(min(strays))}, but no such slot.")
        fields = {name: getattr(self, name) for name in _SAME_FIELDS}
        only_styled = {name: text for name, text in self.markup.items() if name not in self.clues}
        return Crossword(grid, links=self.links, **fields).with_markup(only_styled)
