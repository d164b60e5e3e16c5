"""Routes that fill a grid, and that suggest entries for a slot."""

from contextlib import suppress
from typing import Literal

from fastapi import APIRouter
from pydantic import Field

from wordlace.crossword.filling import Fill, fill, list_fills
from wordlace.crossword.grid import MAX_SIDE, Cell, Grid, Position
from wordlace.crossword.problem import Problem
from wordlace.crossword.suggesting import Verdict, suggest
from wordlace.errors import InputError, OutOfTimeError
from wordlace.web.lanes import LONG
from wordlace.web.resources import Given
from wordlace.web.routes.crossword.shapes import OnGrid, Rows, SlotName, grid_of, rows_of
from wordlace.web.routes.shapes import Answer
from wordlace.words.wordlist import WordList

router = APIRouter(dependencies=[LONG])

# A small region has one best fill, to which every seed leads. Another is drawn from so many.
_OTHER_FILLS, _SECONDS_FOR_OTHERS = 50, 5


class ToFill(OnGrid):
    region: list[Position] = Field([], max_length=MAX_SIDE**2)
    """The rows and columns of the cells to fill, if not all. Slots that leave it keep some word."""
    min_score: int = Field(0, ge=0, le=100)
    """Use no word that scores less."""
    seed: int = Field(0, ge=0, lt=2**32)
    improve: float = Field(0, ge=0, le=20)
    """Seconds to spend on raising the scores."""
    timeout: float = Field(60, ge=0, le=90)
    unlike: Rows | None = None
    """An earlier fill, to be given again only if no other is found."""

    def problem(self) -> Problem:
        """What there is to fill."""
        grid, region = grid_of(self.grid), set(self.region)
        if not region:
            return Problem.of(grid)
        empty = {at for at, cell in grid.items() if cell.kind == "open" and not cell.letters}
        inside = empty & region
        only = [slot.name for slot in grid.slots if inside.intersection(slot.cells)]
        if not only:
            raise InputError("the region has no empty cell of any slot.")
        return Problem.of(
            grid.with_cells(dict.fromkeys(empty - region, Cell("outside"))), only=only
        )


class Filled(Answer):
    """A fill, a proof that there is none, or neither in the time given."""

    status: Literal["filled", "unfillable", "timeout"]
    grid: Rows | None = None
    """An empty cell beyond the region comes back as outside."""
    mean_score: float | None = None
    lowest_score: int | None = None
    conflict: tuple[str, ...] = ()
    """Slots that cannot be filled together, even without the others."""
    reason: str | None = None


@router.post("/fill")
def fill_grid(ask: ToFill, resources: Given) -> Filled:
    """Fill a grid or a region of it. Closing the connection stops the search."""
    problem, words = ask.problem(), resources.crossword_words.at_least(ask.min_score)
    earlier = ask.unlike and _letters(grid_of(ask.unlike))
    result = fill(problem, words, seed=ask.seed, improve=ask.improve, timeout=ask.timeout)
    if (found := result.fill) is None:
        return Filled(status=result.status, conflict=result.conflict, reason=result.reason)
    if _letters(found.grid) == earlier:
        found = _other_than(found, problem, words, ask.seed)
    return Filled(
        status="filled",
        grid=rows_of(found.grid) if found.grid else None,
        mean_score=found.mean_score,
        lowest_score=found.lowest_score,
    )


class ToSuggest(OnGrid):
    slot: SlotName = Field(examples=["1A"])
    """One that is not full."""
    min_score: int = Field(0, ge=0, le=100)
    limit: int = Field(20, ge=1, le=1000)
    timeout: float = Field(5, ge=0, le=30)
    """Seconds to spend on the verdicts."""


class Suggested(Answer):
    """A word for the slot."""

    word: str
    score: int
    verdict: Verdict
    """Whether it is proved to lead to a full fill, or to none."""


class Candidates(Answer):
    """The highest score comes first."""

    candidates: list[Suggested]
    matches: int
    """How many words fit the slot's own letters, shown or not."""


@router.post("/suggest")
def suggest_entries(ask: ToSuggest, resources: Given) -> Candidates:
    """List a slot's best words, and prove which lead to a full fill."""
    words = resources.crossword_words.at_least(ask.min_score)
    found = suggest(grid_of(ask.grid), ask.slot, words, limit=ask.limit, timeout=ask.timeout)
    return Candidates.model_validate(found)


def _letters(grid: Grid | None) -> list[str]:
    return [cell.letters for _, cell in grid.items()] if grid else []


def _other_than(found: Fill, problem: Problem, words: WordList, seed: int) -> Fill:
    others = []
    with suppress(OutOfTimeError):
        fills = list_fills(
            problem, words, limit=_OTHER_FILLS, seed=seed, timeout=_SECONDS_FOR_OTHERS
        )
        for each in fills:
            if each.grid != found.grid:
                others.append(each)
    return others[seed % len(others)] if others else found
