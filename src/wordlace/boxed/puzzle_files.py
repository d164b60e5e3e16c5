"""Reads puzzles from the Times' JSON, JSON Lines, the game's saved page, and batch files."""

import datetime
import re
from collections.abc import Callable, Iterator

from wordlace.boxed import codes
from wordlace.boxed.board import Board
from wordlace.boxed.puzzle import Puzzle
from wordlace.errors import InputError
from wordlace.files.reading import AnyPath, display_name, read_bytes
from wordlace.files.text import decode
from wordlace.timing import check_cancelled

_GAME_DATA = re.compile(r"window\.gameData\s*=\s*(?=\{)")
_MULTILINE_JSON = re.compile(r"\s*(?:\[\s*\{|[\[{] *\n)")
_DASHED_LINES = re.compile(r"(?:\n|[A-Za-z]++(?:-[A-Za-z]++)++)*+")
_SPACE = re.compile(r"\s*")


def read_puzzle(path: AnyPath) -> Puzzle:
    """Return the one puzzle at `path`. Raises InputError as `read_puzzles` does, or for several."""
    puzzles = read_puzzles(path)
    if len(puzzles) > 1:
        raise InputError(
            f"{display_name(path)} holds {len(puzzles)} puzzles, not one. "
            "Use --batch, or read_puzzles in Python."
        )
    return puzzles[0]


def read_puzzles(path: AnyPath) -> list[Puzzle]:
    """Return every puzzle in the file at `path`: JSON, JSON Lines or the game's saved page.

    Raises InputError if the file is unreadable, is malformed or has no puzzle.
    """
    return parse_puzzles(_read_text(path), display_name(path))


def parse_puzzles(text: str, name: str) -> list[Puzzle]:
    """Return every puzzle in a file's text. Error messages call the file `name`."""
    puzzles: list[Puzzle] = []
    for start, value in _json_values(text, name):
        check_cancelled()
        try:
            puzzles += map(puzzle_from_json, value if isinstance(value, list) else [value])
        except InputError as error:
            raise InputError(f"{name}, line {_line_at(text, start)}: {error}") from None
    if not puzzles:
        raise InputError(
            f"{name} holds no puzzle. Give the Times' JSON, or the game's page saved as HTML."
        )
    return puzzles


def read_lines(
    path: AnyPath, warn: Callable[[str], object] = lambda warning: None
) -> list[tuple[int, str]]:
    """Return the line number and the unparsed puzzle of each row of a batch file."""
    text, name = _read_text(path), display_name(path)
    if _MULTILINE_JSON.match(text):
        raise InputError(
            f"{name} is one JSON value, but a batch needs a board or a puzzle on each line. "
            "Convert it with: jq -c 'if type == \"array\" then .[] else . end'"
        )
    if _DASHED_LINES.fullmatch(text):  # The table reader would take longer than solving them.
        lines = [each for each in enumerate(text.split("\n"), start=1) if each[1]]
    else:
        from wordlace.boxed.batch_rows import board_rows

        lines, warnings = board_rows(text)
        for warning in warnings:
            warn(f"{name}, {warning}.")
    if not lines:
        raise InputError(f"{name} has no boards. Give one per line, like abc-def-ghi-jkl.")
    return lines


def parse_line(line: str, keep_accents: bool | str) -> Puzzle:
    """Parse one line of a batch: a typed board, a code or a JSON object."""
    if not line.startswith("{"):
        if codes.is_code(line):
            return Puzzle.from_code(line)
        return Puzzle(Board.parse(line, keep_accents=keep_accents))

    import json  # Imported on use, to keep start-up fast.

    try:
        value = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(_describe_json_error(error)) from None
    return puzzle_from_json(value)


def puzzle_from_json(value: object) -> Puzzle:
    """Convert the Times' JSON object, which needs only `sides`, `board` or `code`."""
    if isinstance(value, dict) and isinstance(value.get("code"), str):
        return Puzzle.from_code(value["code"])
    if not isinstance(value, dict) or not ("sides" in value or "board" in value):
        raise InputError('this is not a puzzle: it needs "sides", as ["ABC", "DEF", ...].')
    key = "sides" if "sides" in value else "board"
    sides = value[key]
    par = value.get("par")
    return Puzzle(
        board=Board.parse(sides) if isinstance(sides, str) else Board(_words_at(value, key)),
        accepted=_words_at(value, "dictionary"),
        reference=_words_at(value, "ourSolution") or None,
        date=_parse_date(value.get("printDate")),
        par=par if type(par) is int else None,
    )


def _read_text(path: AnyPath) -> str:
    # Detecting an encoding takes longer than solving a thousand boards, and ASCII leaves no doubt.
    data = read_bytes(path)
    is_ascii = data.isascii() and b"\0" not in data
    return decode(data, display_name(path), encoding="ascii" if is_ascii else None)


def _json_values(text: str, name: str) -> Iterator[tuple[int, object]]:
    """Yield the offset and the value of each top-level JSON value in `text`."""
    import json

    start = _skip_space(text, 0)
    is_page = not text.startswith(("{", "["), start)
    if is_page:
        if not (assignment := _GAME_DATA.search(text)):
            return
        start = assignment.end()
    decoder = json.JSONDecoder()
    while start < len(text):
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            line = _line_at(text, getattr(error, "pos", start))
            raise InputError(f"{name}, line {line}: {_describe_json_error(error)}") from None
        yield start, value
        start = len(text) if is_page else _skip_space(text, end)


def _skip_space(text: str, start: int) -> int:
    space = _SPACE.match(text, start)
    return space.end() if space else start


def _line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def _describe_json_error(error: Exception) -> str:
    cause = getattr(error, "msg", "too deep or too long")
    return f"the JSON is broken ({cause}). Save the whole puzzle again."


def _words_at(puzzle: dict[str, object], key: str) -> tuple[str, ...]:
    words = puzzle.get(key) or []
    if not isinstance(words, list) or not set(map(type, words)) <= {str}:
        raise InputError(f'"{key}" must be a list of words in quotes.')
    return tuple(map(str.strip, words))


def _parse_date(value: object) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(str(value))
    except ValueError:
        return None
