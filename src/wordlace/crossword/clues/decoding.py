"""From the slots' guesses to a letter for each cell, and how sure each is."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from wordlace.crossword.clues.arrays import Floats, Ints, log_sum
from wordlace.crossword.clues.beliefs import Beliefs, Entry
from wordlace.crossword.clues.evidence import Candidates
from wordlace.crossword.clues.guesses import Guesses
from wordlace.crossword.clues.index import Index
from wordlace.crossword.clues.repair import Repair
from wordlace.crossword.clues.shortlists import shortlist
from wordlace.crossword.clues.weights import Weights
from wordlace.timing import check_cancelled

_SHORTLIST = 150
# Beliefs in a grid with loops are too sure, so the shortlists heed them less.
_HEED = 0.6
_KICKS_A_SLOT = 3
# An answer whose share of its shortlist is below e to this power is not worth a kick.
_FAINTEST = -9


class Decoded(NamedTuple):
    """The letters, with 0 for A, and for each cell a column of signs that it is right."""

    letters: Ints
    signs: Floats


def entries_of(
    slots: Iterable[tuple[Sequence[int], str]], index: Index, weights: Weights
) -> list[Entry]:
    """An entry for each slot's cells and clue."""
    candidates: dict[int, Candidates] = {}
    entries = []
    for cells, clue in slots:
        check_cancelled()
        if len(cells) not in candidates:
            candidates[len(cells)] = Candidates(index, len(cells))
        entries.append(Entry(np.array(cells), Guesses(clue, candidates[len(cells)], weights)))
    return entries


def decode(entries: Sequence[Entry], given: Floats) -> Decoded:
    """The likeliest letters that the search finds. It is the same on every run."""
    beliefs, chance = Beliefs(entries, given), np.random.default_rng(0)
    beliefs.settle()
    chances = beliefs.letters()
    shortlists, kicks = [], []
    for number, (cells, guesses) in enumerate(entries):
        check_cancelled()
        heard = beliefs.heard(number) ** _HEED * given[cells]
        answers = shortlist(guesses, heard, _SHORTLIST, chance)
        logs = guesses.log_chances(answers)
        totals = logs + np.log(heard.clip(1e-300))[np.arange(len(cells)), answers].sum(1)
        shares = totals - log_sum(totals)
        shortlists.append((answers, logs))
        kicks += [
            (-share, number, answer)
            for share, answer in zip(shares, answers, strict=True)
            if share > _FAINTEST
        ]
    repair = Repair(entries, given, (chances * given).argmax(1).astype(np.uint8), shortlists)
    kicks.sort(key=lambda kick: kick[0])
    repair.run(kick[1:] for kick in kicks[: (1 + _KICKS_A_SLOT) * len(entries)])
    return Decoded(repair.letters, _signs(entries, chances, repair))


def _signs(entries: Sequence[Entry], chances: Floats, repair: Repair) -> Floats:
    """The belief in each letter, its margin, and how likely and how certain its entries are."""
    belief = chances[np.arange(len(chances)), repair.letters].clip(1e-3, 1 - 1e-7)
    odds = np.log(belief / (1 - belief))
    margins = repair.margins().clip(0, 20)
    scores, doubts = np.zeros((2, len(chances), 2))
    sides = np.zeros(len(chances), int)
    for number, (cells, _) in enumerate(entries):
        scores[cells, sides[cells]] = max(repair.score(number, repair.letters), -40)
        doubts[cells, sides[cells]] = odds[cells].mean()
        sides[cells] = 1
    lone = np.bincount(np.concatenate([entry.cells for entry in entries])) == 1
    for each in (scores, doubts):  # An unchecked cell has one entry, which counts twice.
        each[lone, 1] = each[lone, 0]
    ones = np.ones(len(chances))
    return np.array(
        [ones, odds, margins, np.log1p(margins), *np.sort(scores).T, *np.sort(doubts).T]
    )
