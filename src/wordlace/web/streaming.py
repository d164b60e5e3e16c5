"""Streams a long search's results as they improve, as one line of JSON each (NDJSON)."""

import asyncio
from collections.abc import AsyncIterator, Callable

from fastapi import HTTPException, Request
from fastapi.responses import Response, StreamingResponse
from pydantic import BaseModel

from wordlace.errors import WordlaceError
from wordlace.web.errors import ErrorResponse

MEDIA_TYPE = "application/x-ndjson"

# It takes a function to call, from any thread, with each result so far, and returns the last.
Search = Callable[[Callable[[BaseModel], object]], BaseModel]


async def respond(request: Request, search: Search) -> Response:
    """Run a long search on a thread. It streams only to a client that accepts NDJSON."""
    if MEDIA_TYPE in request.headers.get("accept", ""):
        return StreamingResponse(_lines(request, search), media_type=MEDIA_TYPE)
    result = await _run(request, search, lambda _: None)
    return Response(result.model_dump_json(), media_type="application/json")


async def _run(
    request: Request, search: Search, report: Callable[[BaseModel], object]
) -> BaseModel:
    async with request.app.state.limits.long.admit(request):
        return await asyncio.to_thread(search, report)


async def _lines(request: Request, search: Search) -> AsyncIterator[str]:
    """The status is sent before the search starts, so a failure is a last line with an `error`."""
    loop = asyncio.get_running_loop()
    results: asyncio.Queue[BaseModel | None] = asyncio.Queue()

    def report(result: BaseModel) -> None:
        loop.call_soon_threadsafe(results.put_nowait, result)

    running = asyncio.create_task(_run(request, search, report))
    running.add_done_callback(lambda _: results.put_nowait(None))
    try:
        while (result := await results.get()) is not None:
            if results.empty():  # A slow client skips to the latest.
                yield f"{result.model_dump_json()}\n"
        last = running.result()
    except (WordlaceError, HTTPException) as error:
        message = error.detail if isinstance(error, HTTPException) else str(error)
        last = ErrorResponse(error=message.encode(errors="replace").decode())
    finally:
        running.cancel()
    yield f"{last.model_dump_json()}\n"
