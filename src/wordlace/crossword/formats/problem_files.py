"""Reads the input of a fill: a crossword file in any format, or a problem in JSON."""

import re
from dataclasses import replace
from typing import NamedTuple

from wordlace.crossword.formats.files import parse
from wordlace.crossword.grid import Crossword, without_letters
from wordlace.crossword.problem import Problem
from wordlace.errors import InputError
from wordlace.files.reading import AnyPath, name_of, read_bytes
from wordlace.files.text import decode


class ProblemFile(NamedTuple):
    """A file's content, the warnings from reading it, and whether a finished puzzle was erased."""

    content: Crossword | Problem
    warnings: tuple[str, ...] = ()
    was_erased: bool = False


def read_problem_file(path: AnyPath, *, keep_accents: bool, keep_letters: bool) -> ProblemFile:
    """Read a file to fill. A finished puzzle loses its letters and clues, unless `keep_letters`."""
    data, name = read_bytes(path), name_of(path)
    # Searching the bytes first avoids decoding a binary file. UTF-16 pads ASCII with zeros.
    if b'"slots"' in data.replace(b"\0", b"") and _is_json_problem(text := decode(data, name)):
        return ProblemFile(parse_json_problem(text, name))
    crossword, format, warnings = parse(data, name, keep_accents=keep_accents)
    is_finished = all(cell.letters for _, cell in crossword.grid.items() if cell.kind == "open")
    # A text grid is written to be filled, so its letters are always intended.
    if keep_letters or format == "text" or not is_finished:
        return ProblemFile(crossword, warnings)
    return ProblemFile(replace(without_letters(crossword), clues={}), warnings, was_erased=True)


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


def _is_json_problem(text: str) -> bool:
    """Whether "slots" is a key of a JSON object, and not just a word in an ipuz file."""
    return bool(re.match(r"\s*\{", text) and re.search(r'"slots"\s*:', text))
