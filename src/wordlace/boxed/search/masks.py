"""A bit-sliced index of letter sets, so that one operation on an int queries all of them.

Bit i of a letter's column is set if mask i has that letter. On 26 letters this is about forty
times as fast as a loop over the masks.
"""

from collections import defaultdict
from collections.abc import Iterable

from wordlace.boxed.search.pacing import CheckTime, no_time_limit, timed
from wordlace.boxed.search.space import Letter, Mask, letters_in


class MaskIndex:
    """A collection of masks, stored as one bit column per letter."""

    def __init__(self, masks: Iterable[Mask] = ()) -> None:
        self._count = 0
        self._columns: dict[Letter, int] = defaultdict(int)
        for mask in masks:
            self.add(mask)

    def add(self, mask: Mask) -> None:
        for letter in letters_in(mask):
            self._columns[letter] |= 1 << self._count
        self._count += 1

    def has_superset(self, mask: Mask) -> bool:
        """Whether some stored mask has all the letters of `mask`."""
        supersets = (1 << self._count) - 1
        for letter in letters_in(mask):
            supersets &= self._columns[letter]
        return bool(supersets)

    def best_gain(self, wanted: Mask) -> int:
        """The size of the largest intersection of `wanted` with a stored mask."""
        bit_planes = [0] * wanted.bit_count().bit_length()  # each mask's count
        for letter in letters_in(wanted):
            carry = self._columns[letter]
            for bit, plane in enumerate(bit_planes):
                bit_planes[bit], carry = plane ^ carry, plane & carry
        best, candidates = 0, -1
        for bit in reversed(range(len(bit_planes))):
            if candidates & bit_planes[bit]:
                best, candidates = best | 1 << bit, candidates & bit_planes[bit]
        return best


def maximal_masks(masks: Iterable[Mask], check_time: CheckTime = no_time_limit) -> list[Mask]:
    """Return the masks that are not a subset of another, largest first."""
    kept, columns = [], MaskIndex()
    for mask in timed(sorted(set(masks), key=int.bit_count, reverse=True), check_time):
        if not columns.has_superset(mask):
            kept.append(mask)
            columns.add(mask)
    return kept
