"""The .xd format (github.com/century-arcade/xdformat): headers, grid, clues and notes as text.

It has two dialects. In version 3 a "." is an empty cell. In the version 4 draft, and for Puzzmo and
kotwords, it is a block. A file does not say which it is in, so its answers decide. No "." is ever
written: a block is "#" and an empty cell is "?", which no reader takes for the other.
"""

import re
from dataclasses import replace
from typing import Any

from wordlace.crossword.formats.html_text import without_styles
from wordlace.crossword.formats.plain_text import join_notes, one_line
from wordlace.crossword.formats.source import Source
from wordlace.crossword.formats.xd.clues import (
    ClueLine,
    Dialect,
    count_fitting,
    format_clues,
    parse_clue_lines,
    with_answers,
    with_clue_lines,
)
from wordlace.crossword.formats.xd.design import format_design, overlay, with_design
from wordlace.crossword.formats.xd.grid import BLOCK, EMPTY, MarkedGrid, format_grid
from wordlace.crossword.formats.xd.markup import format_xdown, parse_xdown
from wordlace.crossword.formats.xd.sections import HEADER, Line, Sections, is_clue, split_sections
from wordlace.crossword.grid import Cell, Grid
from wordlace.crossword.markup import Run
from wordlace.crossword.puzzle import Crossword
from wordlace.errors import quoted

_CREDITS = ("title", "author", "editor", "copyright", "publisher", "date")
_NOTES = ("description", "notes")
_SETTINGS = ("rebus", "special", "splitcharacter", "form", "direction", "enumerations")
_DERIVED = ("width", "height", "size", "generator")
_PLACEHOLDERS = ("N/A", "Not set", "not in data")  # Puzzmo's converters leave no header empty.
_RIGHT_TO_LEFT, _SHOWN = "right-to-left", "shown"


def read(source: Source) -> Crossword:
    """Read the crossword, in either dialect."""
    sections = split_sections(source)
    headers = _headers(sections.metadata, source)
    marked = MarkedGrid(sections.grid, headers, source)
    clues = parse_clue_lines(sections.clues, source)
    dialect = Dialect(sections.has_headings, "\n", headers.get("splitcharacter", ""))
    dot = _meaning_of_dot(marked, clues, sections, dialect, source) if marked.find(".") else EMPTY
    if dot is BLOCK:
        dialect = dialect._replace(backslash="\\")  # Only version 3 takes it for a line break.
    grid = with_design(marked.grid(dot), sections.design, source)
    grid = with_answers(grid, clues, marked.find("*"), dialect, source)
    start = overlay(grid, sections.start, "Start", source)
    grid = replace(
        grid,
        given=frozenset(at for at, mark in start if mark not in ".#_?"),
        right_to_left=headers.get("direction", "").lower() == _RIGHT_TO_LEFT,
    )
    is_shown = headers.get("enumerations", "").lower() == _SHOWN
    crossword = Crossword(grid, show_enumerations=is_shown, **_texts(headers, sections, source))
    return with_clue_lines(crossword, clues, dialect, source)


def write(crossword: Crossword, warnings: list[str]) -> bytes:
    """Write sections between blank lines, as the oldest readers need, unless they need headings."""
    grid = crossword.grid
    rows, rebuses = format_grid(grid)
    has_design = (
        grid.bars
        or grid.shaded
        or any(cell.circled and not cell.letters for _, cell in grid.items())
    )
    notes, count = re.subn(r"(?m)^(?=[^\S\n]*(?:##\s|<!--))", "> ", crossword.notes)
    if count:
        warnings.append('.xd cannot hold notes that start with ## or <!--, so ">" was put first')
    # With no headings, readers find the grid and the clues by their looks.
    has_headings = bool(
        has_design
        or grid.given
        or grid.height == 1
        or not grid.slots
        or rows[0].startswith("##")
        or not re.fullmatch("[A-Za-z0-9#]+", "".join(rows))
        or is_clue(notes.partition("\n")[0])
    )
    sections = {
        "Metadata": _format_headers(crossword, rebuses, has_headings, warnings),
        "Grid": "\n".join(rows),
        "Clues": format_clues(crossword),
        "Notes": notes,
        "Design": format_design(grid) if has_design else "",
        "Start": _format_start(grid, rows) if grid.given else "",
    }
    if has_headings:
        text = "\n\n".join(f"## {name}\n\n{body}" for name, body in sections.items() if body)
    else:
        text = "\n\n\n".join(filter(None, sections.values()))
    return f"{text}\n".encode()


def _headers(lines: list[Line], source: Source) -> dict[str, str]:
    headers: dict[str, str] = {}
    for at, text in lines:
        if header := HEADER.fullmatch(text.strip()):
            name, value = header[1].strip().lower(), header[2].strip()
            earlier = headers.get(name, "")
            if earlier not in ("", value) and name != "rebus":
                source.warn(f"it has the header {quoted(name)} twice, and the first was left out")
            headers[name] = f"{earlier} {value}" if name == "rebus" else value
        elif text:
            raise source.error(f"{quoted(text)} is not a header. Write it as Title: text.", at)
    known = (*_CREDITS, *_NOTES, *_SETTINGS, *_DERIVED)
    source.warn_dropped(name for name, value in headers.items() if value and name not in known)
    return headers


def _texts(headers: dict[str, str], sections: Sections, source: Source) -> dict[str, Any]:
    """The credits and the notes. Markup and placeholders in headers came in after headings did."""
    texts = {name: headers.get(name, "") for name in (*_CREDITS, *_NOTES)}
    if sections.has_headings:
        texts = {
            name: without_styles(parse_xdown(text, source.warn, "\\"), source.warn)
            for name, text in texts.items()
            if text not in _PLACEHOLDERS
        }
    notes = [texts.pop(name, "") for name in _NOTES]
    section = "\n".join(text for _, text in sections.notes).strip()
    return texts | {"notes": join_notes([*notes, section])}


def _meaning_of_dot(
    marked: MarkedGrid, clues: list[ClueLine], sections: Sections, dialect: Dialect, source: Source
) -> Cell:
    """The reading of "." that more answers fit. If they tie, the rest of the grid must tell."""
    grids = [with_design(marked.grid(dot), sections.design, source) for dot in (BLOCK, EMPTY)]
    as_block, as_empty = (count_fitting(clues, grid, dialect) for grid in grids)
    if as_block != as_empty:
        return BLOCK if as_block > as_empty else EMPTY
    if marked.find("?"):
        return BLOCK
    if all(cell.is_wall for _, cell in grids[0].items()):
        return EMPTY
    if marked.find("#") or marked.find("_"):
        source.warn('no answer shows what "." means, so it was read as an empty cell')
        return EMPTY
    raise source.error(
        'no answer shows whether "." in its grid is a block or an empty cell. '
        'Write "#" for a block, and "?" for an empty cell.'
    )


def _format_headers(
    crossword: Crossword, rebuses: str, has_markup: bool, warnings: list[str]
) -> str:
    grid = crossword.grid
    credits = {name.title(): getattr(crossword, name) for name in _CREDITS}
    if any("\n" in text for text in credits.values()):
        warnings.append(".xd cannot hold line breaks in the title or the credits")
    headers = {
        name: _as_markup(one_line(text)) if has_markup else one_line(text)
        for name, text in credits.items()
    } | {
        "Rebus": rebuses,
        "Special": "circle"
        if any(cell.circled and cell.letters for _, cell in grid.items())
        else "",
        "Form": "barred" if grid.bars else "",
        "Direction": _RIGHT_TO_LEFT if grid.right_to_left else "",
        "Enumerations": _SHOWN if crossword.show_enumerations else "",
    }
    lines = [f"{name}: {text}" for name, text in headers.items() if text]
    return "\n".join(lines) or "Generator: wordlace"  # xdformat needs a header that is not empty.


def _as_markup(text: str) -> str:
    """A header's xdown. A title such as N/A is a literal, or it would pass for a placeholder."""
    return f"{{\\{text}\\}}" if text in _PLACEHOLDERS else format_xdown([Run(text)], "\\")


def _format_start(grid: Grid, rows: list[str]) -> str:
    return "\n".join(
        "".join(mark if (r, c) in grid.given or mark == "#" else "." for c, mark in enumerate(row))
        for r, row in enumerate(rows)
    )
