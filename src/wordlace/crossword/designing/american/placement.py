"""Draws random places for the theme entries: across, symmetric, and spread down the grid."""

from collections.abc import Sequence
from random import Random

from wordlace.crossword.designing.american.pairing import Group
from wordlace.crossword.designing.symmetry import Symmetry, partner
from wordlace.crossword.grid import Grid, Position

# Each entry with its first cell, in reading order.
Placement = tuple[tuple[Position, str], ...]

# The first theme entry usually has two rows above it, and then more at a wider spacing.
_TOP_ROW = 2
_MIN_ROW_SPREAD, _ROW_SPREAD_PER_GAP = 0.6, 0.2
# How often an entry touches a side, and how often it takes a slot that the user drew.
_FLUSH_SHARE, _DRAWN_SHARE = 0.75, 0.9


def random_placement(
    groups: Sequence[Group], grid: Grid, symmetry: Symmetry, is_loose: bool, random: Random
) -> Placement:
    """Places that may overlap, or leave no legal pattern. If `is_loose`, any row may be used."""
    spans_rows = symmetry in ("turn", "flip")
    count = sum(map(len, groups)) if spans_rows else len(groups)
    rows = _random_rows(count, grid.height, is_loose, random)
    places: list[tuple[Position, str]] = []
    for row, (entry, *partners) in zip(rows, groups, strict=False):
        spare = grid.width - len(entry)
        is_lone = not partners and symmetry != "none"
        flush = random.choice((0, spare))
        column = flush if random.random() < _FLUSH_SHARE else random.randint(0, spare)
        if is_lone:
            row = grid.height // 2 if spans_rows else row
            column = column if symmetry == "flip" else spare // 2
        elif (drawn := _drawn_starts(grid, entry)) and random.random() < _DRAWN_SHARE:
            row, column = min(drawn, key=lambda at: abs(at[0] - row) + random.random())
        places.append(((row, column), entry))
        ends = (row, column), (row, column + len(entry) - 1)
        opposite = min(partner(at, grid.height, grid.width, symmetry) for at in ends)
        places += [(opposite, other) for other in partners]
    return tuple(sorted(places))


def _random_rows(count: int, height: int, is_loose: bool, random: Random) -> list[int]:
    """Evenly spaced rows, each moved a little."""
    top = min(_TOP_ROW, (height - 1) // 2)
    gap = (height - 1 - 2 * top) / max(count - 1, 1)
    spread = max(_MIN_ROW_SPREAD, _ROW_SPREAD_PER_GAP * gap) * (1 + is_loose)
    edge = 0 if is_loose else top
    rows = (round(random.gauss(top + spread / 2 + at * gap, spread)) for at in range(count))
    return sorted(min(max(row, edge), height - 1 - edge) for row in rows)


def _drawn_starts(grid: Grid, entry: str) -> list[Position]:
    """The across slots of the entry's length that blocks have already marked out."""
    if len(entry) == grid.width and all(len(slot.cells) == grid.width for slot in grid.slots):
        return []
    across = (slot.cells for slot in grid.slots if slot.name.endswith("A"))
    return [cells[0] for cells in across if len(cells) == len(entry)]
