"""Routes that read and write crossword files. A file's content is sent as base64."""

from base64 import b64encode
from typing import Annotated

from fastapi import APIRouter
from pydantic import Base64Bytes, Field

from wordlace.crossword.formats.files import FORMATS, parse, render_crossword
from wordlace.crossword.formats.print_options import Layout
from wordlace.graphics.paper import PaperName
from wordlace.web.concurrency import QUICK
from wordlace.web.playable import Playable, playable_of
from wordlace.web.resources import ResourcesDep
from wordlace.web.routes.crossword.grids import Slot, slots_of
from wordlace.web.routes.crossword.schemas import CrosswordModel
from wordlace.web.routes.schemas import RequestModel, ResponseModel

router = APIRouter(dependencies=[QUICK])


class ReadCrosswordRequest(RequestModel):
    content: Base64Bytes = Field(examples=["Qy4uCi4jLgouLi4="])
    """The file, in base64."""
    keep_accents: bool | Annotated[str, Field(max_length=200)] = True
    """Whether accented letters stay as they are, or the only ones that do, such as `Ñ`."""


class ReadCrosswordResponse(ResponseModel):
    """What a file holds, with its solution."""

    crossword: CrosswordModel
    slots: list[Slot]
    format: str
    warnings: list[str]
    """The parts of the file that could not be read."""


@router.post("/read")
def read_crossword(body: ReadCrosswordRequest, resources: ResourcesDep) -> ReadCrosswordResponse:
    """Read a .puz, ipuz, .xd, .jpz, .cfp, XWord Info JSON, Across Lite text or text grid."""
    crossword, format, warnings = parse(body.content, "the file", keep_accents=body.keep_accents)
    return ReadCrosswordResponse(
        crossword=CrosswordModel.of(crossword),
        slots=slots_of(crossword.grid, resources.crossword_words),
        format=format,
        warnings=[text.removeprefix("the file: ") for text in warnings],
    )


class WriteRequest(CrosswordModel):
    format: str = Field("puz", max_length=20, examples=["ipuz"])
    """`puz`, `ipuz`, `xd`, `jpz`, `cfp`, `svg`, `pdf`, `acrosslite` or `text`."""
    layout: Layout | None = None
    """What a PDF shows."""
    paper: PaperName | None = None
    """The size of a PDF's pages."""


class WriteResponse(ResponseModel):
    content: str
    """The file, in base64."""
    extension: str
    warnings: list[str]
    """What the format cannot hold."""


@router.post("/write")
def write_crossword(body: WriteRequest) -> WriteResponse:
    """Write a crossword in a file format."""
    data, warnings = render_crossword(
        body.as_crossword(), body.format, layout=body.layout, paper=body.paper
    )
    extension, *_ = FORMATS[body.format].extensions or (".txt",)
    return WriteResponse(
        content=b64encode(data).decode(), extension=extension, warnings=list(warnings)
    )


@router.post("/playable")
def lay_out_crossword(body: CrosswordModel) -> Playable:
    """Number a crossword and list its clues, ready to draw and to solve."""
    return playable_of(body.as_crossword())
