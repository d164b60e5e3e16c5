"""The rules of one American design, worked out from a request, and the sketches that meet them."""

from dataclasses import replace
from random import Random

from wordlace import _native
from wordlace.crossword.designing import limits
from wordlace.crossword.designing.american.pairing import MIN_LENGTH, pair_up
from wordlace.crossword.designing.american.placement import random_placement
from wordlace.crossword.designing.american.sketch import Sketch, sketch_of, typed_entries
from wordlace.crossword.designing.american.taste import (
    ADDED_BLOCK_COST,
    BLOCK_COST,
    REMOVED_BLOCK_COST,
    Taste,
)
from wordlace.crossword.designing.request import ImpossibleError, Request
from wordlace.crossword.grid import Cell, Grid
from wordlace.crossword.slots import in_direction
from wordlace.errors import InputError
from wordlace.words.spelling import normalize
from wordlace.words.wordlist import compiled

DEFAULT_SIZE = (15, 15)
# For each entry of eight or more letters that is wanted: 4 and 12 at 15 by 15.
_CELLS_PER_LONG_ENTRY, _CELLS_PER_THEMELESS_LONG_ENTRY = 56, 14
# A drawn grid may pass the usual limits by this much, to be mended.
_SPARE_BLOCKS = 4


class Brief:
    """Raises InputError for what the style cannot take, and ImpossibleError with a proof."""

    def __init__(self, request: Request) -> None:
        height, width = request.size or DEFAULT_SIZE
        if not MIN_LENGTH <= min(height, width) <= max(height, width) <= _native.MAX_DESIGN_SIDE:
            raise InputError(
                f"an American grid has {MIN_LENGTH} to {_native.MAX_DESIGN_SIDE} rows and columns."
            )
        self.request, self.symmetry = request, request.symmetry
        self.drawn = request.grid or Grid([[Cell()] * width] * height)
        if self.drawn.bars or any(cell.kind == "outside" for _, cell in self.drawn.items()):
            raise InputError("a grid to design from can have no bars and no * cells.")
        if not sketch_of(self.drawn, (), self.symmetry):
            raise ImpossibleError(
                "a finished entry or an undrawn cell needs a block opposite a letter. "
                "Move one of them, or choose another symmetry"
            )
        typed = set(map(self.spell, typed_entries(self.drawn)))
        self.entries = [entry for entry in request.entries if entry not in typed]
        """Those that are still to be placed."""
        self._pairing = self.symmetry
        try:
            self._groups = pair_up(self.entries, height, width, self._pairing)
        except ImpossibleError:
            if not request.grid:
                raise
            self._pairing = "none"  # An entry's partner may be in the drawing already.
            self._groups = pair_up(self.entries, height, width, self._pairing)
        if not request.grid:  # Only then must every down entry come from the list.
            _check_letters(request)
        walls = [cell.is_wall for _, cell in self.drawn.items()]
        self.is_repair = sum(walls) > limits.max_blocks(height, width) / 2
        """Whether the user drew a whole pattern, and not just the start of one."""
        added = ADDED_BLOCK_COST if self.is_repair else BLOCK_COST
        self.block_costs = [-REMOVED_BLOCK_COST if is_wall else added for is_wall in walls]
        self.taste = self._taste(sum(walls))

    def spell(self, text: str) -> str:
        """Letters as the word list has them."""
        return normalize(text, self.request.words.keep_accents)

    def drawn_sketch(self) -> Sketch | None:
        """The user's grid, if it needs no more entries."""
        is_whole = self.request.grid and not self.entries
        return sketch_of(self.drawn, (), self.symmetry) if is_whole else None

    def random_sketch(self, random: Random, *, is_usual: bool) -> Sketch | None:
        """A sketch, unless its entries clash. An unusual one may use any rows and any order."""
        groups = self._groups
        if not is_usual and random.random() < 1 / 2:
            shuffled = random.sample(self.entries, len(self.entries))
            groups = pair_up(shuffled, self.drawn.height, self.drawn.width, self._pairing)
        placement = random_placement(groups, self.drawn, self._pairing, not is_usual, random)
        sketch = sketch_of(self.drawn, placement, self.symmetry)
        is_in_order = [entry for _, entry in placement] == self._order()
        return sketch and replace(sketch, is_usual=is_usual, is_in_order=is_in_order)

    def lapses(self, sketch: Sketch, grid: Grid) -> tuple[int, int, int]:
        """What no fill makes up for: changes to the drawing, a new order, and overlong entries."""
        walls = [(cell.is_wall, grid[at].is_wall) for at, cell in self.drawn.items()]
        changes = 2 * walls.count((True, False)) + self.is_repair * walls.count((False, True))
        overlong = sum(
            len(cells) > self.taste.longest_across and not all(grid[at].letters for at in cells)
            for _, cells in in_direction(grid.slots, "A")
        )
        return changes, not sketch.is_in_order, overlong

    def _order(self) -> list[str]:
        """The entries from the top down, as near to the given order as their lengths allow."""
        if self._pairing in ("turn", "flip"):
            lower = [group[1] for group in reversed(self._groups) if len(group) > 1]
            return [group[0] for group in self._groups] + lower
        return [entry for group in self._groups for entry in group]

    def _taste(self, drawn_blocks: int) -> Taste:
        request, height, width = self.request, self.drawn.height, self.drawn.width
        is_themeless = not request.entries and not request.grid
        words = limits.max_words(height, width, is_themeless)
        blocks = limits.max_blocks(height, width)
        if self.is_repair:
            words = max(words, len(self.drawn.slots))
            blocks = max(blocks, drawn_blocks + _SPARE_BLOCKS)
        shortest = min(map(len, request.entries), default=width)
        per_long = _CELLS_PER_THEMELESS_LONG_ENTRY if is_themeless else _CELLS_PER_LONG_ENTRY
        return Taste(
            max_words=words if request.max_words is None else request.max_words,
            max_blocks=blocks if request.max_blocks is None else request.max_blocks,
            longest_across=width if self.is_repair else shortest,
            long_entries=0 if self.is_repair else height * width // per_long,
        )


def _check_letters(request: Request) -> None:
    """Raise ImpossibleError for an entry with a letter that no listed word could cross."""
    listed = compiled(request.words).table.text() if request.entries else ""
    for entry in request.entries:
        for letter in entry:
            if letter not in listed:
                raise ImpossibleError(
                    f"no word of the list has the {letter} of {entry}, so nothing can cross it. "
                    "Use a word list in that language, or the freeform style"
                )
