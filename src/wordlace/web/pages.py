"""Serves the HTML pages. Each is one file of html/, inserted into the template frame.html."""

from collections.abc import Awaitable, Callable
from importlib.resources import files
from string import Template

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

_TITLES = {
    "play": "Play",
    "solve": "Solve",
    "make": "Make",
    "crossword": "Crossword",
    "docs": "API",
}


def page_routes() -> APIRouter:
    """A route for each page. The root is the game."""
    router = APIRouter(include_in_schema=False)
    for name in _TITLES:
        router.get(f"/{name}")(_page(name))
    router.get("/")(_page("play"))
    return router


def _page(name: str) -> Callable[[], Awaitable[HTMLResponse]]:
    async def page() -> HTMLResponse:
        menu = "".join(_link(each, is_current=each == name) for each in _TITLES)
        frame = Template(_read("frame"))
        return HTMLResponse(
            frame.substitute(name=name, title=_TITLES[name], menu=menu, main=_read(name))
        )

    return page


def _link(name: str, is_current: bool) -> str:
    mark = ' aria-current="page"' if is_current else ""
    return f'<a href="/{name}"{mark}>{_TITLES[name]}</a>'


def _read(name: str) -> str:
    return files("wordlace.web").joinpath("html", f"{name}.html").read_text(encoding="utf-8")
