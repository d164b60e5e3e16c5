"""Reads a file of puzzles to publish, which may hold boards or a crossword."""

import re

from wordlace.boxed.batch_rows import board_rows
from wordlace.boxed.puzzle import Puzzle
from wordlace.boxed.puzzle_files import parse_line, parse_puzzles
from wordlace.crossword.formats.detection import detect_format
from wordlace.crossword.formats.files import parse
from wordlace.crossword.formats.source import Source
from wordlace.crossword.puzzle import Crossword
from wordlace.errors import InputError
from wordlace.files.reading import AnyPath, display_name, read_bytes

# The keys that make a JSON object a board. They are ASCII, which UTF-16 pads with zeros.
_BOARD_KEY = re.compile(rb'"(?:sides|board|code)"\s*:\s*["\[]')


def read_publishable(
    path: AnyPath, keep_accents: bool | str
) -> tuple[list[Puzzle | Crossword], list[str]]:
    """The puzzles in a file, and warnings. Raises InputError if it is unreadable or malformed."""
    name = display_name(path)
    source = Source(read_bytes(path), name, keep_accents)
    if _BOARD_KEY.search(source.data.replace(b"\0", b"")):
        return [*parse_puzzles(source.text, name)], []
    if detect_format(source) != "text":
        crossword, _, warnings = parse(source.data, name, keep_accents=keep_accents)
        return [crossword], list(warnings)
    # A text grid has no clues, so plain text is of use only as a list of boards.
    rows, skipped = board_rows(source.text)
    if not rows:
        raise InputError(f"{name} has no puzzle. Give a crossword, or a board on each line.")
    boards: list[Puzzle | Crossword] = []
    for number, line in rows:
        try:
            boards.append(parse_line(line, keep_accents))
        except InputError as error:
            raise InputError(
                f"{name}, line {number}: {error} A crossword needs a format that has clues."
            ) from None
    return boards, [f"{name}, {warning}." for warning in skipped]
