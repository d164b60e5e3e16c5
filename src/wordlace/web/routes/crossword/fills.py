"""Routes that fill a grid, and that suggest entries for a slot."""

from collections.abc import Sequence
from typing import Literal

from fastapi import APIRouter
from pydantic import Field

from wordlace.crossword.alternatives import fill_unlike
from wordlace.crossword.filling import fill
from wordlace.crossword.grid import MAX_SIDE, Position
from wordlace.crossword.problem import Problem
from wordlace.crossword.regions import region_problem
from wordlace.crossword.suggesting import Verdict, suggest
from wordlace.web.concurrency import LONG
from wordlace.web.resources import ResourcesDep
from wordlace.web.routes.crossword.schemas import GridRequest, Rows, SlotName, grid_of, rows_of
from wordlace.web.routes.schemas import ResponseModel

router = APIRouter(dependencies=[LONG])


class FillRequest(GridRequest):
    region: list[Position] = Field([], max_length=MAX_SIDE**2)
    """The cells to fill, as rows and columns, if not all. Slots that leave it must match a word."""
    min_score: int = Field(0, ge=0, le=100)
    """Use no word that scores less."""
    seed: int = Field(0, ge=0, lt=2**32)
    fast: bool = False
    """Give the first fill found, however poor."""
    improve: float = Field(0, ge=0, le=20)
    """Further seconds to spend on a better fill."""
    allow_related: bool = True
    """If false, related entries such as ATE and EATS are forbidden, and not just avoided."""
    timeout: float = Field(60, ge=0, le=90)
    unlike: Rows | None = None
    """An earlier fill to avoid. It is returned only if no other is found."""


class FillResponse(ResponseModel):
    """A fill, a proof that there is none, or neither in the time given."""

    status: Literal["filled", "unfillable", "timeout"]
    grid: Rows | None = None
    """An empty cell beyond the region comes back as outside."""
    mean_score: float | None = None
    lowest_score: int | None = None
    related: Sequence[tuple[str, str]] = ()
    """The pairs of slots whose entries are related."""
    conflict: tuple[str, ...] = ()
    """Slots that cannot be filled together, even without the others."""
    reason: str | None = None


@router.post("/fill")
def fill_grid(body: FillRequest, resources: ResourcesDep) -> FillResponse:
    """Fill a grid or a region of it. Closing the connection stops the search."""
    grid, words = body.as_grid(), resources.crossword_words.at_least(body.min_score)
    problem = region_problem(grid, body.region) if body.region else Problem.of(grid)
    problem = problem.with_rules(allow_related=body.allow_related)
    earlier = grid_of(body.unlike) if body.unlike else None
    result = fill(
        problem, words, seed=body.seed, fast=body.fast, improve=body.improve, timeout=body.timeout
    )
    if (found := result.fill) is None:
        return FillResponse(status=result.status, conflict=result.conflict, reason=result.reason)
    if earlier:
        found = fill_unlike(earlier, found, problem, words, body.seed)
    return FillResponse(
        status="filled",
        grid=rows_of(found.grid) if found.grid else None,
        mean_score=found.mean_score,
        lowest_score=found.lowest_score,
        related=found.related,
    )


class SuggestRequest(GridRequest):
    slot: SlotName = Field(examples=["1A"])
    """The name of a slot that has an empty cell."""
    min_score: int = Field(0, ge=0, le=100)
    limit: int = Field(20, ge=1, le=1000)
    timeout: float = Field(5, ge=0, le=30)
    """Seconds to spend on the verdicts."""
    allow_related: bool = True
    """If false, a word is a dead end unless it has a fill with no related entries."""


class Candidate(ResponseModel):
    """A word for the slot."""

    word: str
    score: int
    verdict: Verdict
    """Whether it is proved to lead to a full fill, or to none."""


class SuggestResponse(ResponseModel):
    """The slot's candidates, the highest score first, and then those that leave most room."""

    candidates: list[Candidate]
    matches: int
    """How many words fit the slot's own letters, shown or not."""


@router.post("/suggest")
def suggest_entries(body: SuggestRequest, resources: ResourcesDep) -> SuggestResponse:
    """List a slot's best words, and prove which lead to a full fill."""
    words = resources.crossword_words.at_least(body.min_score)
    problem = Problem.of(body.as_grid()).with_rules(allow_related=body.allow_related)
    found = suggest(problem, body.slot, words, limit=body.limit, timeout=body.timeout)
    return SuggestResponse.model_validate(found)
