"""Maps exceptions to HTTP responses of one form: {"error": a message for the user}."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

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

# What to say for each type of pydantic's errors. The names in braces come from its context.
_FAULTS = {
    "missing": "is missing",
    "extra_forbidden": "is not a field of this request. /docs lists the fields",
    "too_long": "may have at most {max_length:,} items",
    "too_short": "needs {min_length:,} or more items",
    "string_too_long": "may have at most {max_length:,} characters",
    "string_too_short": "needs {min_length:,} or more characters",
    "string_unicode": "has a broken character",
    "greater_than": "must be more than {gt:,}",
    "greater_than_equal": "must be {ge:,} or more",
    "less_than": "must be less than {lt:,}",
    "less_than_equal": "must be {le:,} or less",
    "literal_error": "must be {expected}",
    "enum": "must be {expected}",
}
# The other types begin with the kind of value that was expected, as "int_parsing" does.
_KINDS = {
    "base64": "a file in base64",
    "bool": "true or false",
    "bytes": "text",
    "date": "a real date with the year first, as 2025-07-31",
    "dict": "a JSON object",
    "finite": "a number",
    "float": "a number",
    "int": "a whole number",
    "list": "a list",
    "model": "a JSON object",
    "string": "text",
    "tuple": "a list",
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
        return _error_response(_describe(error.errors()[0]), HTTPStatus.BAD_REQUEST)

    @app.exception_handler(HTTPException)
    async def http_error(_request: Request, error: HTTPException) -> JSONResponse:
        return _error_response(error.detail, error.status_code, error.headers)


def _describe(error: Mapping[str, Any]) -> str:
    """One of pydantic's errors as a sentence, which names the field at fault."""
    kind, path = error["type"], error["loc"][1:]
    if kind == "json_invalid":
        return f"the request is not valid JSON, at character {path[0] + 1:,}."
    if not path:
        return "the request's body must be a JSON object, sent as application/json."
    name = quoted(".".join(str(step) for step in path if not isinstance(step, int)))
    subject = f"item {path[-1] + 1:,} of {name}" if isinstance(path[-1], int) else name
    if kind in _FAULTS:
        return f"{subject} {_FAULTS[kind].format_map(error.get('ctx', {}))}."
    if expected := _KINDS.get(kind.partition("_")[0]):
        return f"{subject} must be {expected}."
    return f"{subject} is not valid. /docs says what it takes."


def _error_response(
    message: str, status: int, headers: Mapping[str, str] | None = None
) -> JSONResponse:
    text = message.encode(errors="replace").decode()  # It may quote half of a surrogate pair.
    return JSONResponse({"error": text}, status, headers)
