"""Routes that read and write crossword files. The files travel in the requests."""

from base64 import b64encode

from fastapi import APIRouter
from pydantic import Base64Bytes, Field

from wordlace.crossword.formats.files import FORMATS, parse, render
from wordlace.web.lanes import QUICK
from wordlace.web.resources import Given
from wordlace.web.routes.crossword.grids import Slot, slots_of
from wordlace.web.routes.crossword.shapes import Document
from wordlace.web.routes.shapes import Answer, Ask

router = APIRouter(dependencies=[QUICK])


class CrosswordUpload(Ask):
    content: Base64Bytes = Field(examples=["Qy4uCi4jLgouLi4="])
    """The file, in base64."""


class Opened(Answer):
    """What a file holds, with its solution."""

    crossword: Document
    slots: list[Slot]
    format: str
    warnings: list[str]
    """What was left out."""


@router.post("/read")
def read_crossword(ask: CrosswordUpload, resources: Given) -> Opened:
    """Read a .puz, ipuz, .xd, .jpz, Across Lite text or text grid."""
    crossword, format, warnings = parse(ask.content, "the file", keep_accents=True)
    return Opened(
        crossword=Document.of(crossword),
        slots=slots_of(crossword.grid, resources.crossword_words),
        format=format,
        warnings=[text.removeprefix("the file: ") for text in warnings],
    )


class ToWrite(Document):
    format: str = Field("puz", max_length=20, examples=["ipuz"])
    """`puz`, `ipuz`, `xd`, `jpz`, `svg`, `acrosslite` or `text`."""


class Written(Answer):
    """A file."""

    content: str
    """In base64."""
    extension: str
    warnings: list[str]
    """What the format cannot hold."""


@router.post("/write")
def write_crossword(ask: ToWrite) -> Written:
    """Make a crossword's file."""
    data, warnings = render(ask.as_crossword(), ask.format)
    extension, *_ = FORMATS[ask.format].extensions or (".txt",)
    return Written(content=b64encode(data).decode(), extension=extension, warnings=list(warnings))
