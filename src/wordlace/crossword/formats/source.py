"""A file on its way to becoming a crossword, and the rules that all the readers share."""

import functools
from collections.abc import Iterable, Sequence

from wordlace.crossword.grid import MAX_SIDE, Cell, Grid
from wordlace.errors import InputError, quoted
from wordlace.files.text import decode
from wordlace.words.spelling import MAX_WORD_LENGTH, normalize

Clue = tuple[str, str]  # the name of a slot, and the text

# Room for the largest grid and a few embedded pictures.
MAX_BYTES = 16 * 2**20

# Warnings that several formats give.
DIAGRAMLESS = "it is a diagramless, and was read with its blocks showing"
MARKS_LOST = "colours, pictures and marks in cells were left out"
SHADED = "shaded cells were read as circled"


class Source:
    """A file's content, the name by which messages call it, and the warnings that it has earned."""

    def __init__(self, data: bytes, name: str, keep_accents: bool = False) -> None:
        self.data = data
        self.name = name
        self.keep_accents = keep_accents
        self.warnings: list[str] = []

    @functools.cached_property
    def text(self) -> str:
        """The content as text, however it was saved."""
        return decode(self.data, self.name, self.warnings, MAX_BYTES)

    def warn(self, text: str) -> None:
        """Note something that reading changed or left out, once however often it happens."""
        if text not in self.warnings:
            self.warnings.append(text)

    def error(self, problem: str, line: int | None = None) -> InputError:
        """An error that says where."""
        return InputError(f"{self.name}{f', line {line}' if line else ''}: {problem}")

    def unsupported(self, feature: str) -> InputError:
        """The error for a sound file that a grid of blocks would misrepresent."""
        return self.error(
            f"it has {feature}, which wordlace cannot hold. "
            "Use a crossword whose entries run across and down between blocks."
        )

    def letters(self, answer: str, line: int | None = None) -> str:
        """A cell's answer as the grid holds it. Digits and signs stay, as puzzles do use them."""
        letters = normalize("".join(answer.split()), self.keep_accents).replace(" ", "")
        if len(letters) > MAX_WORD_LENGTH or not letters.isprintable() or {*letters} & {*"{}"}:
            raise self.error(
                f"a cell cannot hold {quoted(answer)}. Give up to {MAX_WORD_LENGTH} letters.", line
            )
        return "" if letters in (".", "?") else letters

    def check_length(self, length: int) -> None:
        """Refuse a file, packed or unpacked, that is too long to be a crossword."""
        if length > MAX_BYTES:
            raise self.error(
                f"it holds more than {MAX_BYTES >> 20} MB, too much for a crossword. "
                "Check the path."
            )

    def check_size(self, width: int, height: int) -> None:
        """Refuse a size before anything is built to it."""
        if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
            raise self.error(
                f"the grid is {width} by {height}. Give 1 to {MAX_SIDE} columns and rows."
            )

    def grid(self, cells: Sequence[Cell], width: int) -> Grid:
        """The grid of some cells in reading order."""
        return Grid(tuple(tuple(cells[at : at + width]) for at in range(0, len(cells), width)))

    def clues(self, grid: Grid, given: Iterable[Clue]) -> dict[str, str]:
        """The clues that have a slot. The others earn a warning."""
        names = {slot.name for slot in grid.slots}
        clues: dict[str, str] = {}
        strays = []
        for name, text in given:
            if name in names and name not in clues and text.strip():
                clues[name] = text.strip()
            elif text.strip():
                strays.append(text)
        if strays:
            self.warn(
                f"clues with no entry of their own were left out: {len(strays)}, "
                f"starting with {quoted(strays[0])}"
            )
        return clues

    def leave_out(self, fields: Iterable[str]) -> None:
        """Warn of the fields, such as an editor or a date, for which a crossword has no place."""
        if names := ", ".join(map(quoted, fields)):
            self.warn(f"these fields were left out: {names}")
