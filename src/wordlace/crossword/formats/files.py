"""Reads a crossword in whatever format it is, and writes one in the format that is asked for."""

import os
import re
from collections.abc import Mapping
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from wordlace.crossword.formats.losses import losses
from wordlace.crossword.formats.source import Source
from wordlace.crossword.formats.wording import tidy
from wordlace.crossword.grid import Crossword
from wordlace.errors import InputError, quoted
from wordlace.files.reading import AnyPath, name_of, read_bytes


class Format(NamedTuple):
    """A format. The module of its name has `write(crossword, warnings)` and `read(source)`."""

    title: str
    extensions: tuple[str, ...]
    lacks: tuple[str, ...]
    """The features of a crossword for which it has no place."""


class Loaded(NamedTuple):
    """A crossword, the name of the format that it came in, and what reading left out."""

    crossword: Crossword
    format: str
    warnings: tuple[str, ...]


_CONSTRAINTS = ("letter sets", "outside cells")
_WORDING = ("clues", "title", "author", "copyright", "notes")

FORMATS: Mapping[str, Format] = {
    "text": Format("a text grid", (".txt", ".grid"), (*_WORDING, "circles", "undrawn cells")),
    "puz": Format(".puz", (".puz",), (*_CONSTRAINTS, "undrawn cells")),
    "acrosslite": Format("Across Lite text", (), (*_CONSTRAINTS, "undrawn cells")),
    "ipuz": Format("ipuz", (".ipuz",), _CONSTRAINTS),
    "xd": Format(".xd", (".xd",), _CONSTRAINTS),
    "jpz": Format(".jpz", (".jpz",), _CONSTRAINTS),
    "svg": Format("SVG", (".svg",), _CONSTRAINTS),
}

# How each format that is text begins, or a line that only it has. The first to match wins.
_SIGNS = {
    "acrosslite": r"(?i)\A\s*<ACROSS PUZZLE",
    "jpz": r"\A\s*<",
    "ipuz": r'\A\s*(?:ipuz\s*\(|\{\s*"(?:[^"}\n]|\\")*"\s*:|\{\s*\n)',
    "xd": r"(?im)\A\s*[a-z][\w -]*:|^## *(?:metadata|grid) *$|^[ \t]*[AD]\d+\. .*~",
}


def read_crossword(path: AnyPath, *, keep_accents: bool = False) -> Crossword:
    """The crossword in a file, or in standard input for "-"."""
    return read(path, keep_accents=keep_accents).crossword


def read(path: AnyPath, *, keep_accents: bool = False) -> Loaded:
    """The crossword in a file, with its format and any warnings."""
    return parse(read_bytes(path), name_of(path), keep_accents=keep_accents)


def parse(data: bytes, name: str = "the crossword", *, keep_accents: bool = False) -> Loaded:
    """The crossword in `data`. The content tells the format, since extensions often lie."""
    source = Source(data, name, keep_accents)
    format = _detect(source)
    crossword = tidy(_module(format).read(source), source.warnings)
    return Loaded(crossword, format, tuple(f"{name}: {text}" for text in source.warnings))


def render(crossword: Crossword, format: str) -> tuple[bytes, tuple[str, ...]]:
    """A file's content, and warnings about whatever the format cannot hold."""
    if format not in FORMATS:
        raise InputError(f"{quoted(format)} is not a format. Choose from {', '.join(FORMATS)}.")
    warnings = losses(crossword, FORMATS[format].title, FORMATS[format].lacks)
    data = _module(format).write(tidy(crossword, warnings), warnings)
    return data, tuple(warnings)


def write_crossword(
    crossword: Crossword, path: AnyPath, *, format: str | None = None
) -> tuple[str, ...]:
    """Write a file, all at once or not at all. Returns the warnings of `render`."""
    from wordlace.files.writing import write_atomically  # Reading alone starts sooner without.

    data, warnings = render(crossword, format or format_of(path))
    write_atomically(os.fspath(path), data)
    return warnings


def format_of(path: AnyPath) -> str:
    """The format that a file's extension asks for."""
    known = {suffix: name for name, format in FORMATS.items() for suffix in format.extensions}
    extension = os.path.splitext(path)[1].lower()
    if extension not in known:
        raise InputError(
            f"cannot tell a format from the name {os.fspath(path)}. "
            f"Name the format, or end with one of {' '.join(known)}."
        )
    return known[extension]


def _detect(source: Source) -> str:
    source.check_length(len(source.data))
    if source.data.startswith(b"PK\x03\x04"):
        return "jpz"
    if b"ACROSS&DOWN\0" in source.data:
        return "puz"
    try:
        text = source.text
    except InputError as error:
        if b"\0" not in source.data or source.data.startswith(b"\x1f\x8b"):
            raise
        raise source.error(
            "it is damaged, or is not a crossword. Give a sound .puz, ipuz, .xd, .jpz or text file."
        ) from error
    return next((name for name, sign in _SIGNS.items() if re.search(sign, text)), "text")


def _module(format: str) -> ModuleType:
    return import_module(f"{__package__}.{format}")
