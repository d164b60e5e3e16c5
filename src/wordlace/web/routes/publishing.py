"""Routes that turn a puzzle into one HTML file, which plays with no server."""

from fastapi import APIRouter
from pydantic import Field

from wordlace.web.concurrency import QUICK
from wordlace.web.publishing.publisher import render_page
from wordlace.web.resources import ResourcesDep
from wordlace.web.routes.crossword.schemas import CrosswordModel
from wordlace.web.routes.schemas import BoardRequest, ResponseModel

router = APIRouter(prefix="/publish", tags=["Publishing"], dependencies=[QUICK])


class PublishBoardRequest(BoardRequest):
    title: str = Field("", max_length=200)
    """The page's heading. By default it is the board's sides."""


class PublishResponse(ResponseModel):
    html: str
    """The whole file, to save as UTF-8."""
    warnings: list[str]


@router.post("/board")
def publish_board(body: PublishBoardRequest, resources: ResourcesDep) -> PublishResponse:
    """Get a board as one file that anyone can play. It never holds the `accepted` words."""
    html, warnings = render_page(body.puzzle(resources), resources.words, body.title)
    return PublishResponse(html=html, warnings=list(warnings))


@router.post("/crossword")
def publish_crossword(body: CrosswordModel, resources: ResourcesDep) -> PublishResponse:
    """Get a crossword with clues as one file that anyone can solve."""
    html, warnings = render_page(body.as_crossword(), resources.words)
    return PublishResponse(html=html, warnings=list(warnings))
