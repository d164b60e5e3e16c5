"""Every failure as one shape of JSON, with a sentence that is fit to show."""

from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from wordlace.errors import (
    FetchError,
    InputError,
    NoBoardError,
    OutOfTimeError,
    WordlaceError,
    quoted,
)

_STATUSES = {
    InputError: HTTPStatus.BAD_REQUEST,
    NoBoardError: HTTPStatus.UNPROCESSABLE_ENTITY,
    FetchError: HTTPStatus.BAD_GATEWAY,
    OutOfTimeError: HTTPStatus.GATEWAY_TIMEOUT,
    WordlaceError: HTTPStatus.SERVICE_UNAVAILABLE,
}


class Failure(BaseModel):
    """The body of every response whose status is 400 or more."""

    error: str


def handle_failures(app: FastAPI) -> None:
    """Have the app answer so."""

    @app.exception_handler(WordlaceError)
    async def ours(_request: Request, error: WordlaceError) -> JSONResponse:
        status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
        return _failure(str(error), status)

    @app.exception_handler(RequestValidationError)
    async def malformed(_request: Request, error: RequestValidationError) -> JSONResponse:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"][1:])) or fault["loc"][0]
        return _failure(f"{quoted(place)}: {fault['msg']}.", HTTPStatus.BAD_REQUEST)

    @app.exception_handler(HTTPException)
    async def refused(_request: Request, error: HTTPException) -> JSONResponse:
        return _failure(error.detail, error.status_code, error.headers)


def _failure(message: str, status: int, headers: Mapping[str, str] | None = None) -> JSONResponse:
    text = message.encode(errors="replace").decode()  # It may quote half of a surrogate pair.
    return JSONResponse({"error": text}, status, headers)
