"""Routes for a grid's structure: starter patterns, symmetry, numbering and flaws."""

from itertools import product

from fastapi import APIRouter
from pydantic import Field

from wordlace.crossword.checking.entry_rules import entry_in
from wordlace.crossword.checking.flaws import FlawKind, find_flaws
from wordlace.crossword.designing.patterns import PATTERNS
from wordlace.crossword.designing.symmetry import SYMMETRIES, Symmetry, partner
from wordlace.crossword.grid import MAX_SIDE, Grid, Position
from wordlace.web.concurrency import QUICK
from wordlace.web.resources import ResourcesDep
from wordlace.web.routes.crossword.schemas import GridRequest
from wordlace.web.routes.schemas import RequestModel, ResponseModel
from wordlace.words.spelling import normalize
from wordlace.words.wordlist import WordList

router = APIRouter(dependencies=[QUICK])


class PatternsResponse(ResponseModel):
    patterns: dict[str, list[str]]
    """The rows of each empty grid, by its name, with `#` for a block."""


@router.get("/patterns")
def starter_patterns() -> PatternsResponse:
    """Get some patterns of blocks to start from."""
    return PatternsResponse(patterns=PATTERNS)


class PartnersRequest(RequestModel):
    height: int = Field(ge=1, le=MAX_SIDE, examples=[2])
    width: int = Field(ge=1, le=MAX_SIDE, examples=[3])


class PartnersResponse(ResponseModel):
    partners: dict[Symmetry, list[Position]]
    """By symmetry (`turn`, `mirror`, `flip`, `none`), each cell's partner, in reading order."""


@router.post("/partners")
def symmetric_partners(body: PartnersRequest) -> PartnersResponse:
    """Get the cell that each symmetry pairs with each cell, in a grid of some size."""
    cells = list(product(range(body.height), range(body.width)))
    table = {s: [partner(at, body.height, body.width, s) for at in cells] for s in SYMMETRIES}
    return PartnersResponse(partners=table)


class Slot(ResponseModel):
    name: str
    """Its number and direction, such as `17A`."""
    cells: list[Position]
    """Rows and columns, from 0."""
    score: int | None
    """Null unless it is full, and the word list has its entry."""


class Flaw(ResponseModel):
    """A broken convention of American-style crosswords."""

    kind: FlawKind
    text: str
    cells: list[Position]


class SlotsResponse(ResponseModel):
    slots: list[Slot]
    """The across slots and then the down ones."""
    flaws: list[Flaw]
    respellings: dict[str, str]
    """The grid's letters that the word list spells in another way, such as `É` as `E`."""


@router.post("/slots")
def number_grid(body: GridRequest, resources: ResourcesDep) -> SlotsResponse:
    """Number a grid, score its entries, and find its flaws."""
    grid, words = body.as_grid(), resources.crossword_words
    letters = {letter for _, cell in grid.items() for letter in cell.letters}
    spellings = {letter: normalize(letter, words.keep_accents) for letter in sorted(letters)}
    return SlotsResponse(
        slots=slots_of(grid, words),
        respellings={letter: listed for letter, listed in spellings.items() if listed != letter},
        flaws=[Flaw.model_validate(flaw) for flaw in find_flaws(grid)],
    )


def slots_of(grid: Grid, words: WordList) -> list[Slot]:
    return [
        Slot(name=slot.name, cells=list(slot.cells), score=words.score(entry_in(grid, slot)))
        for slot in grid.slots
    ]
