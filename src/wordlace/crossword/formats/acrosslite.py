"""Across Lite's text format, through puzpy: sections such as <GRID>, and one clue a line."""

import re
from dataclasses import replace

import puz  # type: ignore[import-untyped]

from wordlace.crossword.formats.plain_text import map_text, one_line, plain_clues
from wordlace.crossword.formats.puz import check_rebuses, grid_from_puzpy, puzpy_errors_as, to_puzpy
from wordlace.crossword.formats.source import Source
from wordlace.crossword.grid import Cell, Grid
from wordlace.crossword.puzzle import Crossword
from wordlace.crossword.slots import HEADINGS, in_direction

_TITLE = "Across Lite text"
_SECTION = r"(?im)^[ \t]*<(title|author|copyright|size|grid|rebus|across|down|notepad)>[ \t]*$"
# Clues are matched to slots by order, and blank lines are skipped, so a gap needs a placeholder.
_NO_CLUE = "(no clue)"
# puzpy marks rebuses with 1 to 9 and then a to z, but lower-case letters also mean circles.
_DIGIT_MARKERS = 9
_MAX_REBUSES = 35


def read(source: Source) -> Crossword:
    """Read the crossword, and check that its size and its clues agree with its grid."""
    body = source.text.lstrip().partition("\n")[2]
    body = re.sub(_SECTION, lambda tag: tag[0].upper(), body)
    sections = puz.text_file_as_dict(body)
    width, height = _size(sections, source)
    text = f"<ACROSS PUZZLE v2>\n{body}\n<SIZE>\n{width}x{height}"
    with puzpy_errors_as(
        source, "it is not valid Across Lite text ({}). Check its <REBUS> section."
    ):
        puzzle = puz.load_text(text)
        if len(puzzle.solution) != width * height:
            raise source.error("a <REBUS> line is malformed. Write it as 1:HEART:H.")
        grid = grid_from_puzpy(puzzle, source)
    clues = _clues(sections, grid, "A", source) | _clues(sections, grid, "D", source)
    return Crossword(grid, clues, puzzle.title, puzzle.author, puzzle.copyright, puzzle.notes)


def write(crossword: Crossword, warnings: list[str]) -> bytes:
    """Write version 1, or 2 if there are circles or rebuses."""
    rebuses = check_rebuses(crossword.grid, _TITLE, _is_plain, _MAX_REBUSES, ":")
    uncircled = {
        at: cell._replace(circled=False)
        for at, cell in crossword.grid.items()
        if cell.circled and (rebuses > _DIGIT_MARKERS or not _has_lower_case(cell))
    }
    if uncircled:
        warnings.append(f"{_TITLE} cannot hold {len(uncircled)} of the circles")
    crossword = replace(crossword, clues=plain_clues(crossword), markup={})
    single_lines = map_text(crossword, lambda text: _escape_tags(one_line(text)))
    writable = replace(single_lines, notes=_escape_tags(crossword.notes))
    if writable != crossword:
        warnings.append(f"{_TITLE} cannot hold line breaks in clues or credits, or lines in < >")
    clues = {slot.name: writable.clues.get(slot.name, _NO_CLUE) for slot in crossword.grid.slots}
    writable = replace(writable, grid=crossword.grid.with_cells(uncircled), clues=clues)
    return f"{puz.to_text_format(to_puzpy(writable, _is_plain))}\n".encode()


def _size(sections: dict[str, str], source: Source) -> tuple[int, int]:
    rows = [row for row in sections.get("GRID", "").split("\n") if row]
    size = re.fullmatch(r"(\d{1,9})\s*[xX\u00d7]\s*(\d{1,9})", sections.get("SIZE", "").strip())
    if not size or not rows:
        raise source.error("it needs a <SIZE>, such as 15x15, and a <GRID>. Add what is missing.")
    width, height = int(size[1]), int(size[2])
    source.check_size(width, height)
    if len(rows) != height or any(len(row) != width for row in rows):
        raise source.error(f"its <GRID> is not {height} rows of {width}. Correct it, or <SIZE>.")
    return width, height


def _clues(sections: dict[str, str], grid: Grid, direction: str, source: Source) -> dict[str, str]:
    heading = HEADINGS[direction].upper()
    slots = in_direction(grid.slots, direction)
    lines = sections.get(heading, "").split("\n")
    clues = [line for line in lines if line]
    if not clues:
        return {}
    if len(clues) < len(slots) == len(lines):  # Blank lines stand for the missing ones.
        clues = lines
    if len(clues) != len(slots):
        raise source.error(
            f"<{heading}> has {len(clues)} clues for {len(slots)} entries. Give one line for each."
        )
    return {slot.name: clue for slot, clue in zip(slots, clues, strict=True) if clue != _NO_CLUE}


def _is_plain(letters: str) -> bool:
    return len(letters) == 1 and letters.isalpha() and not letters.islower()


def _has_lower_case(cell: Cell) -> bool:
    lower = cell.letters.lower()
    return _is_plain(cell.letters) and lower != cell.letters == lower.upper()


def _escape_tags(text: str) -> str:
    """Use angle quotes in any line like <THIS>, which would be read as a section's start."""
    return re.sub(r"(?m)^[^\S\n]*<(.*)>[^\S\n]*$", "\u2039\\1\u203a", text)
