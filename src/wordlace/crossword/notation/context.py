"""The checks and error messages that the text notation shares with the file formats."""

from wordlace.crossword.cell import MAX_SIDE
from wordlace.errors import InputError, quoted
from wordlace.words.spelling import MAX_WORD_LENGTH, check_accents, normalize, respelling_warnings


class ParseContext:
    """The name that error messages give to the input, and which of its letters keep accents."""

    def __init__(self, name: str, keep_accents: bool | str) -> None:
        self.name = name
        self.keep_accents = check_accents(keep_accents)
        self._typed: set[str] = set()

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
        self._typed.add(answer)
        return "" if letters in (".", "?") else letters

    def respellings(self) -> list[str]:
        """A warning if `letters` has changed any letter, such as Ñ to N."""
        return respelling_warnings(" ".join(self._typed), self.keep_accents)

    def check_size(self, width: int, height: int) -> None:
        """Reject a grid's size before any cell is allocated."""
        if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
            raise self.error(
                f"the grid is {width} by {height}. Give 1 to {MAX_SIDE} columns and rows."
            )
