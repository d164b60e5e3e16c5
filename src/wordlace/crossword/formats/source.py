"""The input to every format's reader: a file's bytes, with shared checks and warnings."""

import functools
from collections.abc import Iterable, Sequence

from wordlace.crossword.grid import Cell, Grid
from wordlace.crossword.notation.context import ParseContext
from wordlace.errors import InputError, quoted
from wordlace.files.text import decode, gunzip

# Room for the largest grid and a few embedded pictures.
MAX_BYTES = 16 * 2**20

# Warnings that several formats give.
DIAGRAMLESS = "it is a diagramless, and was read with its blocks showing"
MARKS_LOST = "colours, pictures and marks in cells were left out"


class Source(ParseContext):
    """A file that is being read, unpacked if it was gzipped, and the warnings so far."""

    def __init__(self, data: bytes, name: str, keep_accents: bool | str = False) -> None:
        super().__init__(name, keep_accents)
        self.check_length(len(data))
        self.data = gunzip(data, name, MAX_BYTES) if data.startswith(b"\x1f\x8b") else data
        self.warnings: list[str] = []

    @functools.cached_property
    def text(self) -> str:
        """The content, decoded."""
        return decode(self.data, self.name, self.warnings, MAX_BYTES)

    def warn(self, text: str) -> None:
        """Record something that reading changed or left out. Repeats are ignored."""
        if text not in self.warnings:
            self.warnings.append(text)

    def unsupported(self, feature: str) -> InputError:
        """The error for a valid file with a feature that a `Grid` cannot represent."""
        return self.error(
            f"it has {feature}, which wordlace cannot hold. "
            "Use a crossword whose entries run across and down between blocks or bars."
        )

    def check_length(self, length: int) -> None:
        """Refuse a file, packed or unpacked, that is too long to be a crossword."""
        if length > MAX_BYTES:
            raise self.error(
                f"it holds more than {MAX_BYTES >> 20} MB, too much for a crossword. "
                "Check the path."
            )

    def grid(self, cells: Sequence[Cell], width: int) -> Grid:
        """Build a grid from its cells in reading order."""
        return Grid([cells[at : at + width] for at in range(0, len(cells), width)])

    def warn_dropped(self, fields: Iterable[str]) -> None:
        """Warn about fields, such as a difficulty, that a `Crossword` does not have."""
        if names := ", ".join(map(quoted, fields)):
            self.warn(f"these fields were left out: {names}")
