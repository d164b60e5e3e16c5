"""Splits an .xd file into its sections, whether headings or blank lines separate them."""

import re
from itertools import takewhile
from typing import NamedTuple

from wordlace.crossword.formats.source import Source

Line = tuple[int, str]  # its number in the file, and its text

HEADER = re.compile(r"([A-Za-z][\w -]*):(.*)")
HEADING = re.compile(r"## +(\w[\w ]*)")
# The largest grid has 10,000 clues at most, and each may have a few lines of metadata.
_MAX_LINES = 100_000
_MAX_SPANS = 50_000  # A span of markup costs far more time than plain text.


class Sections(NamedTuple):
    """The lines of each section, with no comments."""

    has_headings: bool
    metadata: list[Line]
    grid: list[Line]
    clues: list[Line]
    notes: list[Line]
    design: list[Line]
    start: list[Line]
    """Puzzmo's grid of the letters that are given."""


def split_sections(source: Source) -> Sections:
    """The sections of a file. Those that are not known are left out, with a warning."""
    if source.text.count("\n") > _MAX_LINES:
        raise source.error(f"it has more than {_MAX_LINES:,} lines, too many for a crossword.")
    if source.text.count("{") > _MAX_SPANS:
        raise source.error(f"it has more than {_MAX_SPANS:,} braces, too many for a crossword.")
    written = list(enumerate((line.rstrip() for line in source.text.split("\n")), start=1))
    lines = _without_comments(written)
    metadata = list(takewhile(lambda line: not line[1] or HEADER.match(line[1].strip()), lines))
    rest = lines[len(metadata) :]
    # After headers and a grid, a heading is only a line of the notes.
    candidates = rest[:1] if any(text for _, text in metadata) else rest
    if any(HEADING.fullmatch(text.strip()) for _, text in candidates):
        return _split_at_headings(metadata, rest, source)
    grid = list(takewhile(lambda line: line[1] and "~" not in line[1].split(), rest))
    clues = _before_notes(rest[len(grid) :])
    last = max((at for at, text in grid + clues if text), default=len(written))
    tail = written[last:]  # Notes are free text, so they keep what looks like a comment.
    gaps = (at for at in range(1, len(tail)) if not (tail[at - 1][1] or tail[at][1]))
    return Sections(False, metadata, grid, clues, tail[next(gaps, len(tail)) :], [], [])


def is_clue(text: str) -> bool:
    """Whether a line is meant as a clue. A mistyped one must not pass for the start of notes."""
    return "~" in text.split() or bool(re.match(r"\s*[AD]\d+(\.| \^)", text))


def _before_notes(lines: list[Line]) -> list[Line]:
    """The notes start after two blank lines, unless more clues do."""
    for at in range(2, len(lines)):
        if lines[at][1] and not (lines[at - 1][1] or lines[at - 2][1] or is_clue(lines[at][1])):
            return lines[:at]
    return lines


def _without_comments(lines: list[Line]) -> list[Line]:
    """A comment runs from a line that starts with <!-- to one that ends with -->."""
    kept: list[Line] = []
    opened = None
    for line in lines:
        if opened is None and line[1].lstrip().startswith("<!--"):
            opened = len(kept)
        kept.append(line)
        if opened is not None and line[1].endswith("-->"):
            del kept[opened:]
            opened = None
    return kept


def _split_at_headings(metadata: list[Line], lines: list[Line], source: Source) -> Sections:
    sections = {"metadata": metadata}
    current = sections["text before the first heading"] = []
    for at, text in lines:
        if heading := HEADING.fullmatch(text.strip()):
            current = sections.setdefault(heading[1].lower(), [])
        else:
            current.append((at, text))
    known = Sections._fields[1:]
    source.warn_dropped(
        name for name, body in sections.items() if name not in known and any(t for _, t in body)
    )
    return Sections(True, *(sections.get(name, []) for name in known))
