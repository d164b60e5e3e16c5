"""Encodes a board, its rules and its hidden reference solution as a short code.

A code describes the board itself and not a seed, so it survives changes to the generator.
Version 1 is "wl1" followed by one mixed-radix number, written in Crockford's base 32. Its digits,
least significant first and each with its radix, are:

    checksum of the rest (2^15), doubles (2), minimum word length (65), wide (2),
    number of sides (27), each side's size (26) and letters (26, or 0x110000 if wide),
    the reference as positions on the board (letters + 1), and a final 1

A board is wide if it has a non-ASCII letter. In the reference, a 0 separates words, and leading
0s pad it to a multiple of 24 digits.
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
_CHECKSUM_RADIX = 2**15
# Padding keeps the length of a code from revealing the length of its reference.
_PADDING_BLOCK = 24
_CODE_POINTS = 0x110000


def is_code(text: str) -> bool:
    """Whether `text` starts like a code. A typed board never does, since it has no digit."""
    return _CODE.match(_strip_invisible(text)) is not None


def encode(board: Board, reference: tuple[str, ...]) -> str:
    """Return the code for a board and a reference that uses only the board's letters."""
    is_wide = not board.letters.isascii()
    fields = [(int(board.doubles), 2), (board.min_length, 65), (is_wide, 2), (len(board.sides), 27)]
    for side in board.sides:
        fields.append((len(side), 26))
        fields += [(ord(c), _CODE_POINTS) if is_wide else (ord(c) - ord("A"), 26) for c in side]
    symbols, padded = " " + board.letters, " ".join(reference)
    padded = " " * (-len(padded) % _PADDING_BLOCK) + padded
    fields += [(symbols.index(char), len(symbols)) for char in padded]
    fields.append((1, len(symbols)))
    number = 0
    for digit, base in reversed(fields):
        number = number * base + digit
    reader = _MixedRadixReader(number * _CHECKSUM_RADIX + _checksum(number))
    return f"wl{VERSION}" + reader.rest(_DIGITS)[::-1]


def decode(code: str) -> tuple[Board, tuple[str, ...]]:
    """Return the code's board and its reference, which may be empty. Raises InputError."""
    match = _CODE.fullmatch(_strip_invisible(code))
    if match and int(match[1]) > VERSION:
        raise InputError(f"the code {quoted(code)} is from a newer wordlace. Upgrade to open it.")
    try:
        if not match or int(match[1]) != VERSION or len(code) > MAX_CODE_LENGTH:
            raise ValueError
        return _decode_digits("".join(match[2].split()).lower().translate(_LOOKALIKES))
    except ValueError:
        raise InputError(
            f"the code {quoted(code)} is mistyped or cut short. Copy it again."
        ) from None


def _strip_invisible(code: str) -> str:
    """Mail and chat programs insert no-break and zero-width spaces into long words."""
    return normalize(code[: MAX_CODE_LENGTH + 1], keep_accents=True)


def _decode_digits(text: str) -> tuple[Board, tuple[str, ...]]:
    number = 0
    for char in text:
        number = number * len(_DIGITS) + _DIGITS.index(char)
    digits = _MixedRadixReader(number)
    if digits.take(_CHECKSUM_RADIX) != _checksum(digits.number):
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
    return zlib.crc32(f"{number:x}".encode()) % _CHECKSUM_RADIX


class _MixedRadixReader:
    """Removes the digits of a number one at a time, least significant first."""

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
