"""The route that reads a crossword as an editor would."""

from collections.abc import Mapping

from fastapi import APIRouter
from pydantic import Field

from wordlace.crossword.checking.checker import check
from wordlace.crossword.checking.results import Kind, Level, Style
from wordlace.crossword.grid import Position
from wordlace.web.concurrency import QUICK
from wordlace.web.resources import ResourcesDep
from wordlace.web.routes.crossword.schemas import CrosswordModel
from wordlace.web.routes.schemas import ResponseModel

router = APIRouter(dependencies=[QUICK])


class CheckRequest(CrosswordModel):
    style: Style | None = None
    """Whose rules to apply. By default, those of the style that the grid most resembles."""
    min_score: int = Field(0, ge=0, le=100)
    """If it is not 0, the score below which an entry is low."""


class Finding(ResponseModel):
    """One thing that an editor would remark on."""

    kind: Kind
    level: Level
    slots: list[str]
    cells: list[Position]
    message: str


class Statistics(ResponseModel):
    """The usual figures of a grid."""

    words: int
    blocks: int
    cheaters: int
    """The blocks that add no word."""
    mean_length: float
    lengths: Mapping[int, int]
    """The number of slots of each length."""
    mean_score: float | None


class CheckResponse(ResponseModel):
    style: Style
    findings: list[Finding]
    """The errors first, and the notes last."""
    statistics: Statistics


@router.post("/check")
def check_crossword(body: CheckRequest, resources: ResourcesDep) -> CheckResponse:
    """Check a crossword's grid, entries and clues. It need not be finished."""
    words = resources.crossword_words.at_least(body.min_score)
    return CheckResponse.model_validate(check(body.as_crossword(), words, style=body.style))
