"""A rectangle of crossing words, as bitboards, which find all of a word's legal places at once.

Cell (row, column) is bit `row * stride + column`. The stride leaves a spare column, so no word
wraps from one row to the next. A shift by 1 looks across, and a shift by the stride looks down.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple


class Placement(NamedTuple):
    """A word, the cell of its first letter, and its direction."""

    word: str
    row: int
    column: int
    is_down: bool

    @property
    def bottom(self) -> int:
        """The row after its last."""
        return self.row + (len(self.word) if self.is_down else 1)

    @property
    def right(self) -> int:
        """The column after its last."""
        return self.column + (1 if self.is_down else len(self.word))


class Canvas:
    """The words placed so far in `height` rows of `width` cells."""

    def __init__(self, height: int, width: int) -> None:
        self.stride = width + 1
        self.placements: list[Placement] = []
        self._inside = ((1 << width) - 1) * _spaced_bits(height, self.stride)
        self._covered = [0, 0]  # by across words, and by down words
        self._letters: defaultdict[str, int] = defaultdict(int)

    @property
    def crossings(self) -> int:
        """The number of cells that two words share."""
        return (self._covered[0] & self._covered[1]).bit_count()

    def add(self, placement: Placement) -> None:
        """Write a word, without checking that it fits."""
        word, row, column, is_down = placement
        step, letters = self.stride if is_down else 1, self._letters
        first = cell = 1 << row * self.stride + column
        for letter in word:
            letters[letter] |= cell
            cell <<= step
        self._covered[is_down] |= first * _spaced_bits(len(word), step)
        self.placements.append(placement)

    def places(self, word: str) -> Iterator[tuple[int, int, bool, int]]:
        """The row, column, direction and crossings of each place where `word` can join the rest.

        It crosses at least one word there, and touches no other, so it makes no accidental word.
        """
        filled = self._covered[0] | self._covered[1]
        for is_down, step, side in ((False, 1, self.stride), (True, self.stride, 1)):
            free = self._inside & ~(filled | filled << side | filled >> side)
            crossable = filled & ~self._covered[is_down]
            starts, crossing = self._inside & ~(filled << step | filled >> len(word) * step), 0
            for index, letter in enumerate(word):
                same = self._letters[letter] & crossable
                starts &= (free | same) >> index * step
                crossing |= same >> index * step
            starts &= crossing
            cells = _spaced_bits(len(word), step)
            while starts:
                start = starts.bit_length() - 1
                starts ^= 1 << start
                crossings = (filled >> start & cells).bit_count()
                yield start // self.stride, start % self.stride, is_down, crossings

    def has_accidental_word(self) -> bool:
        """Whether two letters touch outside any word, as they may once a word is taken away."""
        filled = self._covered[0] | self._covered[1]
        directions = zip(self._covered, (1, self.stride), strict=True)
        return any(filled & filled >> step & ~(own & own >> step) for own, step in directions)


def largest_group(placements: list[Placement], width: int) -> list[Placement]:
    """The words of the largest connected region of a layout that is `width` cells wide."""
    stride, filled, largest = width + 1, 0, 0
    for word, row, column, is_down in placements:
        filled |= _spaced_bits(len(word), stride if is_down else 1) << row * stride + column
    while filled.bit_count() > largest.bit_count():
        region = flood(filled & -filled, filled, stride)
        largest, filled = max(largest, region, key=int.bit_count), filled ^ region
    return [each for each in placements if largest >> each.row * stride + each.column & 1]


def flood(start: int, cells: int, stride: int) -> int:
    """The part of the bitboard `cells` that is connected to `start`."""
    region = 0
    while region != start:
        region = start
        start = (region | region << 1 | region >> 1 | region << stride | region >> stride) & cells
    return region


@cache
def _spaced_bits(count: int, step: int) -> int:
    return sum(1 << index * step for index in range(count))
