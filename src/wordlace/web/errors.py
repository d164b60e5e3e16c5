"""Maps exceptions to HTTP responses of one form: {"error": a message for the user}."""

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


class ErrorResponse(BaseModel):
    """The body of every response whose status is 400 or more."""

    error: str


def add_error_handlers(app: FastAPI) -> None:
    """Register handlers for the library's errors, invalid requests and HTTP errors."""

    @app.exception_handler(WordlaceError)
    async def library_error(_request: Request, error: WordlaceError) -> JSONResponse:
        status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
        return _error_response(str(error), status)

    @app.exception_handler(RequestValidationError)
    async def validation_error(_request: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"][1:])) or first["loc"][0]
        return _error_response(f"{quoted(field)}: {first['msg']}.", HTTPStatus.BAD_REQUEST)

    @app.exception_handler(HTTPException)
    async def http_error(_request: Request, error: HTTPException) -> JSONResponse:
        return _error_response(error.detail, error.status_code, error.headers)


def _error_response(
    message: str, status: int, headers: Mapping[str, str] | None = None
) -> JSONResponse:
    text = message.encode(errors="replace").decode()  # It may quote half of a surrogate pair.
    return JSONResponse({"error": text}, status, headers)
