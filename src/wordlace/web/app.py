"""Puts the app together."""

import mimetypes
from collections.abc import Collection

from fastapi import APIRouter, FastAPI
from fastapi.staticfiles import StaticFiles

from wordlace import __version__
from wordlace.web.failures import Failure, handle_failures
from wordlace.web.guard import Guard
from wordlace.web.lanes import Lanes
from wordlace.web.pages import page_routes
from wordlace.web.resources import Resources
from wordlace.web.routes import boards, crossword, game, solutions


def create_app(resources: Resources, names: Collection[str] = ()) -> FastAPI:
    """The pages and the API. `names` are host names to answer to, besides localhost."""
    app = FastAPI(
        title="wordlace",
        version=__version__,
        description="Send and receive JSON. The server keeps nothing between requests. "
        "A failure has a status of 400 or more, and a sentence in `error`. "
        "Routes under `/api/v1` will keep working, and their answers may gain keys.",
        openapi_url="/api/v1/openapi.json",
        docs_url=None,  # FastAPI's own pages load their scripts from the internet.
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.resources, app.state.lanes = resources, Lanes()
    api = APIRouter(prefix="/api/v1", responses={"default": {"model": Failure}})
    for part in (boards, solutions, game, crossword):
        api.include_router(part.router)
    app.include_router(api)
    app.include_router(page_routes())
    mimetypes.add_type("text/javascript", ".js")  # Windows may have it as plain text.
    app.mount("/static", StaticFiles(packages=[("wordlace.web", "static")]))
    handle_failures(app)
    app.add_middleware(Guard, names=names)
    return app
