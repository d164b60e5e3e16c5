"""Chooses the words of one formula, and the order in which the solver first tries its letters."""

import random
from collections import Counter
from dataclasses import replace

from wordlace import _native
from wordlace.crossword.engines.sat.candidates import Candidates, check_deadline

# So many of a slot's best words show well enough which letters suit its cells.
_WORDS_A_SAMPLE = 300


def narrowed(
    candidates: Candidates, most: int, chance: random.Random, deadline: _native.Deadline
) -> Candidates:
    """With no more than `most` words for a slot, and the cells and letters in a promising order.

    Until it learns better, CaDiCaL makes its first variables true. So the cells of long slots come
    first, and in a cell the letters that good words have there, give or take some luck.
    """
    words = {name: own[:most] for name, own in candidates.words.items()}
    appeal: dict[int, dict[str, float]] = {}
    for name in sorted(words, key=lambda name: (-len(candidates.cells[name]), chance.random())):
        check_deadline(deadline)
        for at, cell in enumerate(candidates.cells[name]):
            counts = Counter(word[at] for word in words[name][:_WORDS_A_SAMPLE])
            own = appeal.setdefault(cell, dict.fromkeys(candidates.letters[cell], 1.0))
            for letter in own:
                own[letter] *= counts[letter] * chance.uniform(0.5, 1.5)
    letters = {
        cell: "".join(sorted(own, key=own.__getitem__, reverse=True))
        for cell, own in appeal.items()
    }
    return replace(candidates, letters=letters, words=words)
