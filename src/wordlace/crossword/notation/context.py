"""The checks and error messages that the text notation shares with the file formats."""

from wordlace.crossword.cell import MAX_SIDE
from wordlace.errors import InputError, quoted
from wordlace.words.spelling import MAX_WORD_LENGTH, normalize


class ParseContext:
    """The name that error messages give to the input, and whether its letters keep accents."""

    def __init__(self, name: str, keep_accents: bool) -> None:
        self.name = name
        self.keep_accents = keep_accents

    def error(self, problem: str, line: int | None = None) -> InputError:
        """An error that starts with the input's name and the line number."""
        return InputError(f"{self.name}{f', line {line}' if line else ''}: {problem}")

    def letters(self, answer: str, line: int | None = None) -> str:
        """Normalize one cell's answer. Digits and symbols stay, since puzzles do use them."""
        letters = normalize("".join(answer.split()), self.keep_accents).replace(" ", "")
        if len(letters) > MAX_WORD_LENGTH or not letters.isprintable() or {*letters} & {*"{}"}:
            raise self.error(
                f"a cell cannot hold {quoted(answer)}. Give up to {MAX_WORD_LENGTH} letters.", line
            )
        return "" if letters in (".", "?") else letters

    def check_size(self, width: int, height: int) -> None:
        """Reject a grid's size before any cell is allocated."""
        if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
            raise self.error(
                f"the grid is {width} by {height}. Give 1 to {MAX_SIDE} columns and rows."
            )
