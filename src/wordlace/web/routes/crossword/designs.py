"""Routes that design a grid round some entries, and that read a table of words and clues."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from fastapi import APIRouter, Request, Response
from pydantic import Base64Bytes, BaseModel, Field

from wordlace.crossword.designing.designer import DEFAULT_TIMEOUT, MAX_ENTRIES, Design, design
from wordlace.crossword.designing.entry_table import parse_entries
from wordlace.crossword.designing.request import Style
from wordlace.crossword.designing.symmetry import Symmetry
from wordlace.crossword.grid import MAX_SIDE
from wordlace.web import streaming
from wordlace.web.concurrency import QUICK
from wordlace.web.resources import ResourcesDep
from wordlace.web.routes.crossword.grids import Slot, slots_of
from wordlace.web.routes.crossword.schemas import CrosswordModel, Rows, Text, grid_of
from wordlace.web.routes.schemas import RequestModel, ResponseModel, Word
from wordlace.words.wordlist import WordList

router = APIRouter()

_Limit = Field(max_length=MAX_ENTRIES)


class DesignRequest(RequestModel):
    entries: Annotated[list[Word], _Limit] | Annotated[dict[Word, Text], _Limit] = Field(
        [], examples=[["lace"]]
    )
    """The words or phrases to place, perhaps each with its clue."""
    style: Style = "american"
    size: int | None = Field(None, ge=1, le=MAX_SIDE, examples=[4])
    grid: Rows | None = None
    """A partly drawn grid to complete, with as few changes to its blocks as can be found."""
    symmetry: Symmetry | None = None
    """By default that of `grid`, or else a half turn."""
    min_score: int = Field(0, ge=0, le=100)
    count: int = Field(1, ge=1, le=12)
    seed: int = Field(0, ge=0, lt=2**32)
    timeout: float = Field(DEFAULT_TIMEOUT, ge=0, le=90, examples=[1])


class DesignModel(ResponseModel):
    """A filled grid."""

    crossword: CrosswordModel
    slots: list[Slot]
    theme: list[str]
    """The slots that hold the request's entries."""
    unplaced: list[str]
    """The entries that found no place."""
    mean_score: float | None


class DesignResponse(ResponseModel):
    """Some designs, a proof that there is none, or neither in the time given."""

    status: Literal["searching", "filled", "impossible", "timeout"]
    """It is `searching` in every line of a stream but the last."""
    designs: list[DesignModel]
    """The best first or, while searching, the latest first."""
    reason: str | None = None


@router.post("/design", response_model=DesignResponse)
async def design_grids(body: DesignRequest, request: Request, resources: ResourcesDep) -> Response:
    """Design filled grids. With `Accept: application/x-ndjson`, each line has those so far."""
    words = resources.crossword_words

    def search(report: Callable[[BaseModel], object]) -> DesignResponse:
        so_far: list[DesignModel] = []

        def found(new: Design) -> None:
            so_far[:] = [*_models([new], words), *so_far][: body.count]
            report(DesignResponse(status="searching", designs=so_far))

        result = design(
            body.entries,
            words.at_least(body.min_score),
            grid=grid_of(body.grid) if body.grid else None,
            found=found,
            **body.model_dump(include={"style", "size", "symmetry", "count", "seed", "timeout"}),
        )
        designs = _models(result.designs, words)
        return DesignResponse(status=result.status, designs=designs, reason=result.reason)

    return await streaming.respond(request, search)


def _models(designs: Sequence[Design], words: WordList) -> list[DesignModel]:
    return [
        DesignModel(
            crossword=CrosswordModel.of(each.crossword),
            slots=slots_of(each.crossword.grid, words),
            theme=list(each.theme),
            unplaced=list(each.unplaced),
            mean_score=each.fill.mean_score,
        )
        for each in designs
    ]


class EntriesRequest(RequestModel):
    content: Base64Bytes = Field(examples=["Y2F0LFBldCB0aGF0IHB1cnJzCg=="])
    """A table of words and their clues, in base64."""


class EntriesResponse(ResponseModel):
    clues: dict[str, str]
    """By word, in the table's order. A word may have an empty clue."""
    warnings: list[str]


@router.post("/entries", dependencies=[QUICK])
def read_entries(body: EntriesRequest, resources: ResourcesDep) -> EntriesResponse:
    """Read a table of words and clues, for `design`."""
    keep_accents = resources.crossword_words.keep_accents
    table = parse_entries(body.content, "the list", keep_accents=keep_accents)
    warnings = [text.removeprefix("the list: ") for text in table.warnings]
    return EntriesResponse(clues=dict(table.clues), warnings=warnings)
