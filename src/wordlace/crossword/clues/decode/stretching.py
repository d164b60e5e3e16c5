"""Decodes a grid in which some cells are known to hold a run of letters.

Such a cell is stretched into one pinned cell for each of its letters, so the decoder needs no other
change. Its two entries share those cells, unless each reads it in its own way.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from wordlace.crossword.clues.decode.belief_propagation import Entry
from wordlace.crossword.clues.decode.decoder import Decoding, allowed_letters, decode
from wordlace.crossword.clues.decode.problem import ClueProblem
from wordlace.crossword.clues.decode.references import referred_to, resolve
from wordlace.crossword.clues.model.arrays import Floats, to_text
from wordlace.crossword.clues.model.priors import Priors
from wordlace.crossword.clues.model.spacing import spellings

# An answer stands in for its name in other clues if each of its letters is this probable.
_MIN_REFERENCE_MARGINAL = 0.8

# The letters of a rebus cell in its first entry and in its second. They are usually the same.
Readings = tuple[str, str]


class Place(NamedTuple):
    """An entry's index, and the positions in its answer that one cell of the grid takes."""

    entry: int
    start: int
    stop: int


class Solution(NamedTuple):
    """A decoding of the stretched grid, by cell its rebuses, and each cell's places."""

    decoding: Decoding
    rebuses: Mapping[int, Readings]
    places: list[list[Place]]


def decode_stretched(
    problem: ClueProblem, priors: Priors, rebuses: Mapping[int, Readings]
) -> Solution:
    """Decode with these rebuses, and those that are pinned. Their further letters are new cells."""
    pins = [rebuses.get(cell, (pin,))[0][:1] for cell, pin in enumerate(problem.pinned)]
    places: list[list[Place]] = [[] for _ in pins]
    stretched: dict[tuple[int, str], list[int]] = {}
    slots = []
    for entry, (grid_cells, clue) in enumerate(problem.slots.values()):
        cells: list[int] = []
        for cell in grid_cells:
            run = rebuses[cell][len(places[cell])] if cell in rebuses else problem.pinned[cell]
            if (cell, run) not in stretched:
                kept = [] if places[cell] else [cell]
                further = run[len(kept) :]
                stretched[cell, run] = [*kept, *range(len(pins), len(pins) + len(further))]
                pins += further
            places[cell].append(Place(entry, len(cells), len(cells) + len(stretched[cell, run])))
            cells += stretched[cell, run]
        slots.append((np.array(cells), clue))
    priors.prepare((clue, len(cells)) for cells, clue in slots)
    entries = [Entry(cells, priors.of(clue, len(cells))) for cells, clue in slots]

    def with_references_resolved(marginals: Floats) -> list[Entry]:
        clues = {name: clue for name, (_, clue) in problem.slots.items()}
        named = {name for clue in clues.values() for name in referred_to(clue)}
        answers = {
            name: spellings(to_text(marginals[cells].argmax(1)), priors.index.vocabulary)[0]
            for name, (cells, _) in zip(clues, entries, strict=True)
            if name in named and marginals[cells].max(1).min() > _MIN_REFERENCE_MARGINAL
        }
        return [
            Entry(cells, priors.of(resolve(prior.clue, clues, answers), len(cells)))
            for cells, prior in entries
        ]

    decoding = decode(entries, allowed_letters(pins), with_references_resolved)
    return Solution(decoding, rebuses, places)
