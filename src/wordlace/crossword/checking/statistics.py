"""Counts a grid's words, blocks and letters."""

from collections import Counter

from wordlace.crossword.checking.entry_rules import Entry
from wordlace.crossword.checking.results import Statistics
from wordlace.crossword.checking.shape import Shape
from wordlace.crossword.grid import Position


def measure(shape: Shape, entries: list[Entry]) -> Statistics:
    """The statistics of a grid, whose full slots have `entries`."""
    grid = shape.grid
    lengths = [len(slot.cells) for slot in grid.slots]
    scores = [entry.score for entry in entries if entry.score is not None]
    letters = [grid[at].letters for at in shape.slots_at]
    symmetry, breaks = shape.nearest_symmetry
    return Statistics(
        height=grid.height,
        width=grid.width,
        symmetry="none" if breaks else symmetry,
        words=len(lengths),
        blocks=len(shape.blocks),
        cheaters=sum(_is_cheater(shape, at) for at in shape.blocks),
        unchecked_cells=len(shape.unchecked),
        empty_cells=letters.count(""),
        mean_length=round(sum(lengths) / max(len(lengths), 1), 2),
        lengths=dict(sorted(Counter(lengths).items())),
        letters=dict(sorted(Counter("".join(letters)).items())),
        mean_score=round(sum(scores) / len(scores), 1) if scores else None,
    )


def _is_cheater(shape: Shape, block: Position) -> bool:
    """Whether a white cell there would only lengthen one across and one down slot."""

    def is_white(distance: int, step: Position) -> bool:
        return (block[0] + distance * step[0], block[1] + distance * step[1]) in shape.slots_at

    def ends_one_slot(step: Position) -> bool:
        sides = [side for side in (-1, 1) if is_white(side, step)]
        return len(sides) == 1 and is_white(2 * sides[0], step)

    return ends_one_slot((0, 1)) and ends_one_slot((1, 0))
