"""The Letter Boxed board: parsing a typed one, and checking a word against its rules."""

import unicodedata
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Self

from wordlace._native import MAX_LETTERS
from wordlace.errors import InputError, quoted
from wordlace.words.spelling import MAX_WORD_LENGTH, is_letter, normalize

_SEPARATORS = frozenset(",/;|_\\[]()'\"\u2212\u2018\u2019\u201c\u201d")
_MAX_TEXT_LENGTH = 1000
_EXAMPLE = "Type its sides like abc-def-ghi-jkl."


@dataclass(frozen=True)
class Board:
    """Two or more sides of distinct letters, and the rules for playing a word on them.

    A word needs `min_length` letters. With `doubles`, a letter may follow itself. Raises
    InputError if the sides are not a valid board. For a single string, use `Board.parse`.
    """

    sides: tuple[str, ...]
    doubles: bool = False
    min_length: int = 3

    def __post_init__(self) -> None:
        if isinstance(self.sides, str):
            raise TypeError("Board takes a sequence of sides. For one string, use Board.parse.")
        sides = tuple([normalize(side, keep_accents=True) for side in self.sides])
        object.__setattr__(self, "sides", sides)
        _check_letters("".join(sides))
        if len(sides) < 2 or not all(sides):
            raise InputError(f"a board needs two or more sides, each with a letter. {_EXAMPLE}")
        if not 1 <= self.min_length <= MAX_WORD_LENGTH:
            raise InputError(f"the minimum word length must be from 1 to {MAX_WORD_LENGTH}.")

    @classmethod
    def parse(
        cls,
        text: str,
        *,
        doubles: bool = False,
        min_length: int = 3,
        keep_accents: bool | str = False,
    ) -> Self:
        """Return the board in `text`, or raise InputError if it is malformed.

        `text` has sides separated by dashes, spaces, commas or slashes, or is twelve bare letters.
        Accents are removed unless `keep_accents` is true or names their letters. `doubles` and
        `min_length` are its rules.

        >>> Board.parse("mrf sna, opu/gci").sides
        ('MRF', 'SNA', 'OPU', 'GCI')
        """
        if len(text) > _MAX_TEXT_LENGTH:
            raise InputError(f"{quoted(text)} is too long for a board. {_EXAMPLE}")
        if not text.isascii():
            _check_ligatures(text, keep_accents)
        return cls(_split_sides(normalize(text, keep_accents)), doubles, min_length)

    @property
    def letters(self) -> str:
        """All the letters, in the order of the sides."""
        return "".join(self.sides)

    def fault(self, word: str) -> str | None:
        """Return the reason that `word` cannot be played on this board, or None if it can.

        No word list is consulted. Accents are ignored, unless the board has accented letters.
        """
        return self._fault(normalize(word, keep_accents=normalize(self.letters) != self.letters))

    def _shape_remark(self) -> str | None:
        """How an unusual shape was read. Any shape is valid, so a typo raises no error."""
        sizes = {len(side) for side in self.sides}
        if len(sizes) == 1 and sizes != {1}:
            return None
        question = " They differ in length. Is a letter missing or misplaced?" * (len(sizes) > 1)
        return f"Read as {len(self.sides)} sides: {self}.{question}"

    def _successors(self, letter: str) -> str:
        return "".join(each for each in self.letters if not self._prefix_fault(letter + each))

    def _fault(self, word: str) -> str | None:
        too_short = f"a word needs at least {self.min_length} letters"
        return self._prefix_fault(word) or (too_short if len(word) < self.min_length else None)

    def _prefix_fault(self, word: str) -> str | None:
        side_of = {letter: side for side in self.sides for letter in side}
        for letter in word:
            if letter not in side_of:
                return f"{letter} is not on the board"
        for before, after in pairwise(word):
            if before == after and not self.doubles:
                return f"{before} may follow itself only with doubles"
            if before != after and side_of[before] == side_of[after]:
                return f"{before} and {after} are on the same side"
        return None

    def __str__(self) -> str:
        return "-".join(self.sides)

    def _repr_svg_(self) -> str:
        from wordlace.boxed.drawing import draw

        return draw(self)


def _split_sides(text: str) -> tuple[str, ...]:
    if text.replace("-", "").isalpha():
        sides, gaps = [side for side in text.split("-") if side], ["-"]
    else:
        runs = ["".join(run) for _, run in groupby(f" {text} ", _is_separator)]
        sides, gaps = runs[1::2], [gap.strip() or " " for gap in runs[2:-1:2]]
    letters = "".join(sides)
    if len(sides) == len(letters) > 1:
        sides = _group_letters(letters, gaps)
    if len(sides) != 1:
        return tuple(sides)
    _check_letters(letters)
    if len(letters) != 12:
        raise InputError(
            f"{quoted(letters)} has {len(letters)} letters, and only 12 can go without dashes. "
            + _EXAMPLE
        )
    return tuple(letters[start : start + 3] for start in range(0, 12, 3))


def _group_letters(letters: str, gaps: list[str]) -> list[str]:
    """Find the sides when every letter is typed apart: "a b c - d e f" or "a,b,c,d,..."."""
    if len(set(gaps)) <= 1:
        return [letters] if len(letters) == 12 and gaps[0] != "-" else list(letters)
    letter_gap = max(gaps, key=gaps.count)
    breaks = ["" if gap == letter_gap else " " for gap in gaps]
    return "".join(map(str.__add__, letters, [*breaks, ""])).split()


def _is_separator(char: str) -> bool:
    return char.isspace() or char in _SEPARATORS or unicodedata.category(char) == "Pd"


def _check_ligatures(text: str, keep_accents: bool | str) -> None:
    for char in text:
        if char.isalpha() and len(expansion := normalize(char, keep_accents)) > 1:
            raise InputError(
                f"{quoted(char)} is {expansion} in words, so it cannot be one letter of a board."
            )


def _check_letters(letters: str) -> None:
    if letters.isalpha() and len(set(letters)) == len(letters) <= MAX_LETTERS:
        return
    for position, char in enumerate(letters):
        if not is_letter(char):
            kind = "the digit" if char.isdigit() else "a stray"
            raise InputError(f"the board has {kind} {quoted(char)}. {_EXAMPLE}")
        if char in letters[:position]:
            raise InputError(
                f"the board has {char} more than once, in {quoted(letters)}. {_EXAMPLE}"
            )
    if len(letters) > MAX_LETTERS:
        raise InputError(f"the board has {len(letters)} letters, and the limit is {MAX_LETTERS}.")
