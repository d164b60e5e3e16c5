"""Makes patterns of blocks for a brief, with the annealing kernel."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from wordlace import _native
from wordlace.crossword.designing.american.brief import Brief
from wordlace.crossword.designing.american.sketch import Sketch
from wordlace.crossword.designing.symmetry import flips
from wordlace.crossword.engines.native.lexicons import lexicon_of

# About 15 ms at 15 by 15. Many short runs, with the theme in many places, beat a few long ones.
_MOVES_PER_CELL, _REPAIR_MOVES_PER_CELL = 60, 20
# In units of cost. A repair starts cooler, to keep the drawn pattern.
_HOT, _WARM, _COLD = 4.0, 2.5, 0.3


class Pattern(NamedTuple):
    """A legal pattern for a sketch."""

    sketch: Sketch
    blocks: str
    """For each cell, in reading order, # or a dot."""
    shape: float
    """Its cost to an editor's eye."""
    promise: float
    """That cost, plus an estimate of what its fill will cost."""


class Annealer:
    """It caches what it learns of the word list, and serves one thread."""

    def __init__(self, brief: Brief, random: Random, deadline: _native.Deadline) -> None:
        self._brief, self._random, self._deadline = brief, random, deadline
        self._lexicon = lexicon_of(brief.request.words, True)
        self._estimates = _native.SlotEstimates(self._lexicon)

    def anneal(self, sketch: Sketch, handicaps: Sequence[float] = ()) -> Pattern | None:
        """A good pattern, if one is found. `handicaps` make some cells count as harder to fill."""
        moves = _REPAIR_MOVES_PER_CELL if self._brief.is_repair else _MOVES_PER_CELL
        found = self._run(sketch, sketch.marks, moves, handicaps)
        if found and handicaps:  # Its promise must compare fairly with that of others.
            return self._run(sketch, sketch.marks_from(found.blocks), 0, ())
        return found

    def as_it_stands(self, sketch: Sketch) -> Pattern | None:
        """The sketch with only the blocks that legality adds, if that has no fault."""
        return self._run(sketch, sketch.marks, 0, ())

    def _run(
        self, sketch: Sketch, marks: str, moves_per_cell: int, handicaps: Sequence[float]
    ) -> Pattern | None:
        brief, grid = self._brief, sketch.grid
        frame = _native.Frame(
            self._lexicon,
            grid.width,
            [brief.spell(cell.letters) for _, cell in grid.items()],
            [brief.spell(entry) for entry in sketch.placed],
            brief.block_costs,
            handicaps or [0] * len(marks),
        )
        heat = _WARM if brief.is_repair else _HOT
        schedule = _native.Schedule(
            moves_per_cell * len(marks), heat, _COLD, self._random.getrandbits(64)
        )
        taste = _native.Taste(*brief.taste)
        found = _native.anneal(
            self._estimates, frame, marks, flips(brief.symmetry), taste, schedule, self._deadline
        )
        if found is None:
            return None
        blocks, shape, difficulty = found
        return Pattern(sketch, blocks, shape, shape + difficulty)
