"""Reads the input of a fill: a crossword file in any format, or a problem in JSON."""

import re
from dataclasses import replace
from typing import NamedTuple

from wordlace.crossword.formats.files import parse
from wordlace.crossword.formats.source import MAX_BYTES
from wordlace.crossword.problem import Problem
from wordlace.crossword.puzzle import Crossword
from wordlace.errors import InputError
from wordlace.files.reading import AnyPath, display_name, read_bytes
from wordlace.files.text import decode, gunzip
from wordlace.words.spelling import respelling_warnings


class ProblemFile(NamedTuple):
    """A file's content, the warnings from reading it, and whether a finished puzzle was erased."""

    content: Crossword | Problem
    warnings: tuple[str, ...] = ()
    was_erased: bool = False


def read_problem_file(
    path: AnyPath, *, keep_accents: bool | str, keep_letters: bool
) -> ProblemFile:
    """Read a file to fill. A finished puzzle loses its letters and clues, unless `keep_letters`."""
    data, name = read_bytes(path), display_name(path)
    if data.startswith(b"\x1f\x8b"):
        data = gunzip(data, name, MAX_BYTES)
    if _is_json_problem(data):
        problem = parse_json_problem(decode(data, name), name)
        changes = respelling_warnings("".join(problem.cells), keep_accents)
        return ProblemFile(problem, tuple(f"{name}: {change}" for change in changes))
    crossword, format, warnings = parse(data, name, keep_accents=keep_accents)
    is_finished = all(cell.letters for _, cell in crossword.grid.items() if cell.kind == "open")
    # A text grid is written to be filled, so its letters are always intended.
    if keep_letters or format == "text" or not is_finished:
        return ProblemFile(crossword, warnings)
    erased = replace(crossword.without_letters(), clues={}, enumerations={})
    return ProblemFile(erased, warnings, was_erased=True)


def parse_json_problem(text: str, name: str) -> Problem:
    """The problem in JSON `text`. Error messages call the file `name`."""
    import json

    try:
        return Problem.from_json(json.loads(text))
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {error.lineno}: the JSON is broken ({error.msg})."
        ) from None
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    except (ValueError, RecursionError):
        raise InputError(f"{name}: the JSON is broken (too deep or too long).") from None


def _is_json_problem(data: bytes) -> bool:
    """Whether `data` opens a JSON object, after any byte order mark, and has a "slots" key."""
    narrow = data.replace(b"\0", b"")  # UTF-16 pads ASCII with zeros.
    return bool(re.match(rb"[\s\x80-\xff]*\{", narrow) and re.search(rb'"slots"\s*:', narrow))
