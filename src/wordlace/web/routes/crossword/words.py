"""Routes that describe and change the list that crosswords are filled from."""

from http import HTTPStatus
from typing import Literal

from fastapi import APIRouter, HTTPException, Request
from pydantic import Field

from wordlace.crossword.downloading import download_words, is_default
from wordlace.errors import InputError
from wordlace.web.concurrency import LONG, QUICK
from wordlace.web.guard import is_from_this_machine
from wordlace.web.resources import Resources, ResourcesDep
from wordlace.web.routes.schemas import RequestModel, ResponseModel, Word
from wordlace.words.personal import add_words, ban_words, forget_words
from wordlace.words.spelling import parse_phrase

router = APIRouter(prefix="/words")


class ListResponse(ResponseModel):
    """The server's list for crosswords."""

    total: int
    refusal: str | None
    """Why this client may not change it, or null if it may."""
    can_download: bool
    """Whether this client can make the Nexus list the default, which it is not yet."""


@router.get("", dependencies=[QUICK])
def describe_list(request: Request, resources: ResourcesDep) -> ListResponse:
    """See how large the list is, and whether this client may change it."""
    refusal = _refusal(request, resources)
    can_download = not refusal and resources.uses_default_list and not is_default("nexus")
    total = len(resources.crossword_words)
    return ListResponse(total=total, refusal=refusal, can_download=can_download)


class ScoreRequest(RequestModel):
    word: Word = Field(examples=["quokka"])


class ScoreResponse(ResponseModel):
    score: int | None
    """Null if the list lacks the word."""


@router.post("/score", dependencies=[QUICK])
def score_word(body: ScoreRequest, resources: ResourcesDep) -> ScoreResponse:
    """Look up a word or a phrase."""
    words = resources.crossword_words
    return ScoreResponse(score=words.score(parse_phrase(body.word, words.keep_accents)))


class EditRequest(ScoreRequest):
    action: Literal["add", "ban", "forget"] = Field(examples=["forget"])
    score: int | None = Field(None, ge=0, le=100)
    """For `add`, which so also rescores a word."""


class EditResponse(ListResponse, ScoreResponse):
    """The list, and the word's score, after the change."""


@router.post("/edit", dependencies=[LONG])
def edit_word(body: EditRequest, request: Request, resources: ResourcesDep) -> EditResponse:
    """Add, rescore or ban a word, or forget such a change. Only the server's own machine may."""
    _check_allowed(request, resources)
    keep_accents = resources.crossword_words.keep_accents
    if body.action == "add":
        add_words(body.word, score=body.score, keep_accents=keep_accents)
    elif body.action == "ban":
        ban_words(body.word)
    else:
        forget_words(body.word, keep_accents=keep_accents)
    resources.reload_words()
    return EditResponse(
        **dict(describe_list(request, resources)), **dict(score_word(body, resources))
    )


class DownloadRequest(RequestModel):
    name: Literal["nexus"]


class DownloadResponse(ListResponse):
    terms: str
    """The terms on which the list is offered."""


@router.post("/download", dependencies=[LONG])
def download_list(
    body: DownloadRequest, request: Request, resources: ResourcesDep
) -> DownloadResponse:
    """Download the Crossword Nexus list as the default. Only the server's own machine may."""
    _check_allowed(request, resources)
    if not resources.uses_default_list:
        raise InputError("the server was started with --crossword-words, so has no default list.")
    terms = download_words(body.name).terms
    resources.reload_words()
    return DownloadResponse(**dict(describe_list(request, resources)), terms=terms)


def _refusal(request: Request, resources: Resources) -> str | None:
    if not is_from_this_machine(request.scope):
        return "only a browser on the machine that runs wordlace may change its word lists."
    if resources.load_crossword_words is None:
        return "the server was started with --no-personal, so your own words do not apply."
    return None


def _check_allowed(request: Request, resources: Resources) -> None:
    if refusal := _refusal(request, resources):
        raise HTTPException(HTTPStatus.FORBIDDEN, refusal)
