"""Builds the FastAPI app: the JSON API, the pages, the static files and the middleware."""

import mimetypes
from collections.abc import Collection

from fastapi import APIRouter, FastAPI
from fastapi.staticfiles import StaticFiles

from wordlace import __version__
from wordlace.web import pages
from wordlace.web.concurrency import Limits
from wordlace.web.errors import ErrorResponse, add_error_handlers
from wordlace.web.guard import RequestGuard
from wordlace.web.resources import Resources
from wordlace.web.routes import boards, crossword, game, publishing, solutions


def create_app(resources: Resources, host_names: Collection[str] = ()) -> FastAPI:
    """The app. It accepts requests for localhost, any IP address, and `host_names`."""
    app = FastAPI(
        title="wordlace",
        version=__version__,
        description="Send and receive JSON. The server keeps no state, apart from word lists. "
        "A failure has a status of 400 or more, and a message in `error`. "
        "Routes under `/api/v1` will keep working, and their responses may gain keys.",
        openapi_url="/api/v1/openapi.json",
        docs_url=None,  # FastAPI's own pages load their scripts from the internet.
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.resources, app.state.limits = resources, Limits()
    api = APIRouter(prefix="/api/v1", responses={"default": {"model": ErrorResponse}})
    for module in (boards, solutions, game, crossword, publishing):
        api.include_router(module.router)
    app.include_router(api)
    app.include_router(pages.router)
    mimetypes.add_type("text/javascript", ".js")  # Windows may have it as plain text.
    app.mount("/static", StaticFiles(packages=[("wordlace.web", "static")]))
    add_error_handlers(app)
    app.add_middleware(RequestGuard, host_names=host_names)
    return app
