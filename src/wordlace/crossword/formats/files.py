"""Reads and writes crosswords, detecting the format from the content or from the extension."""

import os
from collections.abc import Mapping
from dataclasses import replace
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from wordlace.crossword.formats.detection import detect_format
from wordlace.crossword.formats.losses import losses
from wordlace.crossword.formats.plain_text import sanitize
from wordlace.crossword.formats.print_options import Layout, PrintOptions
from wordlace.crossword.formats.source import Source
from wordlace.crossword.puzzle import AnyCrossword, Crossword, as_crossword
from wordlace.errors import InputError, quoted
from wordlace.files.reading import AnyPath, display_name, read_bytes
from wordlace.graphics.paper import PaperName


class Format(NamedTuple):
    """A format to write. The module with its name has `write`, and `read` unless it is drawn."""

    title: str
    extensions: tuple[str, ...]
    lacks: tuple[str, ...]
    """The features that it cannot hold, as named in `losses.py`."""


class Loaded(NamedTuple):
    """A crossword, the name of the format that it came in, and what reading left out."""

    crossword: Crossword
    format: str
    warnings: tuple[str, ...]


_CONSTRAINTS = ("letter sets", "outside cells")
_TEXTS = ("clues", "title", "author", "copyright", "notes")
# What a format lacks if it has only the basic credits, and only letters and circles in cells.
_EXTRAS = ("editor", "publisher", "date", "shading", "alternative answers", "undrawn cells")
_NOT_IN_TEXT = (*_TEXTS, *_EXTRAS, "linked answers", "enumerations", "circles", "given letters")
_PLAIN = (
    *_CONSTRAINTS,
    *_EXTRAS,
    *("bars", "right-to-left order", "styles in clues", "links", "hidden enumerations"),
)

FORMATS: Mapping[str, Format] = {
    "text": Format("a text grid", (".txt", ".grid"), _NOT_IN_TEXT),
    "puz": Format(".puz", (".puz",), _PLAIN),
    "acrosslite": Format("Across Lite text", (), (*_PLAIN, "given letters")),
    "ipuz": Format("ipuz", (".ipuz",), _CONSTRAINTS),
    "xd": Format(".xd", (".xd",), _CONSTRAINTS),
    "jpz": Format(".jpz", (".jpz",), (*_CONSTRAINTS, "hidden enumerations", "alternative answers")),
    "cfp": Format(".cfp", (".cfp",), (*_PLAIN, "given letters")),
    "svg": Format("SVG", (".svg",), _CONSTRAINTS),
    "pdf": Format("PDF", (".pdf",), _CONSTRAINTS),
}


def read_crossword(path: AnyPath, *, keep_accents: bool | str = False) -> Crossword:
    """Read the crossword at `path`, or on standard input for "-", in any supported format.

    Letters lose their accents unless `keep_accents` is true or names them, as "Ñ" does. Raises
    InputError if the file is unreadable, malformed or unsupported.
    """
    if not isinstance(path, str | os.PathLike):
        raise TypeError("path must be a string or a Path. For a file's bytes, use parse_crossword.")
    return read(path, keep_accents=keep_accents).crossword


def parse_crossword(data: bytes, *, keep_accents: bool | str = False) -> Crossword:
    """Read a crossword from `data`, the bytes of a file in any supported format.

    Letters lose their accents unless `keep_accents` is true or names them, as "Ñ" does. Raises
    InputError if the data is malformed or unsupported.
    """
    if not isinstance(data, bytes | bytearray | memoryview):
        raise TypeError("data must be bytes: use text.encode(), or read_crossword for a path.")
    return parse(bytes(data), keep_accents=keep_accents).crossword


def read(path: AnyPath, *, keep_accents: bool | str = False) -> Loaded:
    """The crossword in a file, with its format and any warnings."""
    return parse(read_bytes(path), display_name(path), keep_accents=keep_accents)


def parse(data: bytes, name: str = "the crossword", *, keep_accents: bool | str = False) -> Loaded:
    """The crossword in `data`. The format comes from the content, since extensions mislead."""
    source = Source(data, name, keep_accents)
    format = detect_format(source)
    crossword = sanitize(_module(format).read(source), source.warnings)
    source.warnings += source.respellings()
    return Loaded(crossword, format, tuple(f"{name}: {text}" for text in source.warnings))


def render_crossword(
    crossword: AnyCrossword,
    format: str,
    *,
    layout: Layout | None = None,
    paper: PaperName | None = None,
    contact: str | None = None,
) -> tuple[bytes, tuple[str, ...]]:
    """Return the bytes of a file, and warnings about whatever it could not hold.

    `crossword` is a Crossword, a Grid, or what Grid takes. `format` is "puz", "ipuz", "xd", "jpz",
    "cfp", "acrosslite", "text", "svg" or "pdf". Raises InputError for another, or if the format
    cannot hold the bars or the rebuses.

    Only a PDF takes the other arguments. Its `layout` is "puzzle" (the default, with no answers),
    "solution" (the default for a fill with no clues) or "manuscript". Its `paper` is "letter" (the
    default) or "a4". A manuscript prints the lines of `contact` under the author's name.
    """
    crossword = as_crossword(crossword)
    if format not in FORMATS:
        raise InputError(f"{quoted(format)} is not a format. Choose from {', '.join(FORMATS)}.")
    options = PrintOptions(layout, paper, contact)
    options.check(format)
    warnings = losses(crossword, FORMATS[format].title, FORMATS[format].lacks)
    if unknown := crossword._unknown_slots():
        names = quoted(" ".join(unknown))
        warnings.append(f"clues for slots that do not exist were left out: {names}")
        clues = {name: clue for name, clue in crossword.clues.items() if name not in unknown}
        crossword = replace(crossword, clues=clues)
    extra = [options] if format == "pdf" else []
    data = _module(format).write(sanitize(crossword, warnings), warnings, *extra)
    return data, tuple(warnings)


def write_crossword(
    crossword: AnyCrossword,
    path: AnyPath,
    *,
    format: str | None = None,
    layout: Layout | None = None,
    paper: PaperName | None = None,
    contact: str | None = None,
) -> tuple[str, ...]:
    """Write `crossword` to `path` atomically, and return warnings about whatever was left out.

    It takes what `render_crossword` does, with a PDF's `layout`, `paper` and `contact`, and
    `format` defaults to that of the path's extension. A path that ends in .gz is gzipped.
    Raises InputError for an unknown format, and StorageError if the file cannot be written.
    """
    from wordlace.files.writing import write_atomically  # Only writers pay for this import.

    data, warnings = render_crossword(
        crossword, format or format_of(path), layout=layout, paper=paper, contact=contact
    )
    if os.fspath(path).lower().endswith(".gz"):
        import gzip

        data = gzip.compress(data, mtime=0)
    write_atomically(os.fspath(path), data)
    return warnings


def format_of(path: AnyPath) -> str:
    known = {suffix: name for name, format in FORMATS.items() for suffix in format.extensions}
    extension = os.path.splitext(os.fspath(path).lower().removesuffix(".gz"))[1]
    if extension not in known:
        raise InputError(
            f"cannot tell a format from the name {os.fspath(path)}. "
            f"Name the format, or end with one of {' '.join(known)}."
        )
    return known[extension]


def _module(format: str) -> ModuleType:
    return import_module(f"{__package__}.{format}")
