"""A short code for a board, its rules and its hidden reference.

A code describes the board itself, and no seed, so it outlives any change to how boards are made.
Version 1 is "wl1" and then one number in Crockford's base 32. From its low end, that number has
these digits, each in the base shown:

    checksum of the rest (2^15), doubles (2), least length of a word (65), any alphabet (2),
    number of sides (27), for each side its size (26) and its letters (26, or 0x110000 for any
    alphabet), and then the reference: letters by their place on the board (letters + 1), with a
    0 between words and enough before the first to make a multiple of 24 digits; and a final 1
"""

import re
import zlib

from wordlace.boxed.board import Board
from wordlace.errors import InputError, quoted
from wordlace.words.spelling import normalize

VERSION = 1
MAX_CODE_LENGTH = 5000

_CODE = re.compile(r"\s*wl([0-9])([0-9a-z\s]*)", re.IGNORECASE | re.ASCII)
_DIGITS = "0123456789abcdefghjkmnpqrstvwxyz"
_LOOKALIKES = str.maketrans("ilo", "110")
_CHECKSUMS = 2**15
# So that the length of a code does not give away that of its reference.
_PADDED_TO = 24
_CODE_POINTS = 0x110000


def is_code(text: str) -> bool:
    """Whether `text` is meant as a code. A typed board has no digit, so never is."""
    return _CODE.match(_plain(text)) is not None


def encode(board: Board, reference: tuple[str, ...]) -> str:
    """The code of a board, and of a reference whose letters are all on it."""
    is_wide = not board.letters.isascii()
    fields = [(int(board.doubles), 2), (board.min_length, 65), (is_wide, 2), (len(board.sides), 27)]
    for side in board.sides:
        fields.append((len(side), 26))
        fields += [(ord(c), _CODE_POINTS) if is_wide else (ord(c) - ord("A"), 26) for c in side]
    symbols, hidden = " " + board.letters, " ".join(reference)
    hidden = " " * (-len(hidden) % _PADDED_TO) + hidden
    fields += [(symbols.index(char), len(symbols)) for char in hidden]
    fields.append((1, len(symbols)))
    number = 0
    for digit, base in reversed(fields):
        number = number * base + digit
    reader = _Digits(number * _CHECKSUMS + _checksum(number))
    return f"wl{VERSION}" + reader.rest(_DIGITS)[::-1]


def decode(code: str) -> tuple[Board, tuple[str, ...]]:
    """The board and the reference, which is empty if the code has none."""
    match = _CODE.fullmatch(_plain(code))
    if match and int(match[1]) > VERSION:
        raise InputError(f"the code {quoted(code)} is from a newer wordlace. Upgrade to open it.")
    try:
        if not match or int(match[1]) != VERSION or len(code) > MAX_CODE_LENGTH:
            raise ValueError
        return _read("".join(match[2].split()).lower().translate(_LOOKALIKES))
    except ValueError:
        raise InputError(
            f"the code {quoted(code)} is mistyped or cut short. Copy it again."
        ) from None


def _plain(code: str) -> str:
    """Mail and chat programs put no-break and invisible spaces into a long word."""
    return normalize(code[: MAX_CODE_LENGTH + 1], keep_accents=True)


def _read(text: str) -> tuple[Board, tuple[str, ...]]:
    number = 0
    for char in text:
        number = number * len(_DIGITS) + _DIGITS.index(char)
    digits = _Digits(number)
    if digits.take(_CHECKSUMS) != _checksum(digits.number):
        raise ValueError
    doubles, min_length, is_wide = digits.take(2), digits.take(65), digits.take(2)
    base, first = (_CODE_POINTS, 0) if is_wide else (26, ord("A"))
    sides = [
        "".join(chr(first + digits.take(base)) for _ in range(digits.take(26)))
        for _ in range(digits.take(27))
    ]
    board = Board(tuple(sides), bool(doubles), min_length)
    return board, tuple(digits.rest(" " + board.letters)[:-1].split())


def _checksum(number: int) -> int:
    return zlib.crc32(f"{number:x}".encode()) % _CHECKSUMS


class _Digits:
    """Takes a number apart from its low end."""

    def __init__(self, number: int) -> None:
        self.number = number

    def take(self, base: int) -> int:
        self.number, digit = divmod(self.number, base)
        return digit

    def rest(self, symbols: str) -> str:
        taken = []
        while self.number:
            taken.append(symbols[self.take(len(symbols))])
        return "".join(taken)
