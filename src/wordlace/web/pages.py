"""Serves the HTML pages. Each is one file of html/, inserted into the template frame.html."""

from importlib.resources import files
from string import Template

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from wordlace.words.scores import RARE_BELOW

_TITLES = {
    "play": "Play",
    "solve": "Solve",
    "make": "Make",
    "crossword": "Crossword",
    "docs": "API",
}

router = APIRouter(include_in_schema=False)


@router.get("/")
async def page(request: Request) -> HTMLResponse:
    """Serve the page that the path names. The root is the game."""
    name = request.scope["route"].path.removeprefix("/") or "play"
    menu = "".join(_link(each, is_current=each == name) for each in _TITLES)
    main = template(name).substitute(rare_below=RARE_BELOW)
    return HTMLResponse(
        template("frame").substitute(name=name, title=_TITLES[name], menu=menu, main=main)
    )


for _name in _TITLES:
    router.get(f"/{_name}")(page)


def _link(name: str, is_current: bool) -> str:
    mark = ' aria-current="page"' if is_current else ""
    return f'<a href="/{name}"{mark}>{_TITLES[name]}</a>'


def template(name: str) -> Template:
    return Template(files("wordlace.web").joinpath("html", f"{name}.html").read_text("utf-8"))
