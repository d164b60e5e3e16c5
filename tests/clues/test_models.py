"""The sums that the models take by dynamic programming, against every string of three letters."""

from itertools import product

import numpy as np
import pytest

import fit_clues
from clue_cases import CLUES, LISTED, PAST, PUZZLE
from regrid import regrid
from wordlace.crossword.clues import arrays, beliefs, shortlists
from wordlace.crossword.clues.arrays import spell
from wordlace.crossword.clues.decoding import decode, entries_of
from wordlace.crossword.clues.index import Index
from wordlace.crossword.clues.weights import fitted

EVERY = np.array(list(product(range(26), repeat=3)), np.uint8)


@pytest.fixture(scope="module")
def index():
    return Index.build(sorted((*pair, 0) for pair in PAST), LISTED, lambda share: None)


def guesses_for(index, clue, length):
    return entries_of([(range(length), clue)], index, fitted())[0].guesses


@pytest.mark.parametrize("count", [0, 1, 100])
def test_numbering_in_blocks_agrees_with_numpy(count, monkeypatch):
    monkeypatch.setattr(arrays, "_BLOCK", 7)
    values = np.random.default_rng(0).integers(40, size=count) << 40
    np.testing.assert_equal(arrays.number_distinct(values), np.unique(values, return_inverse=True))


def test_phrases_add_up_and_are_drawn_as_they_weigh(index):
    phrases, chance = guesses_for(index, "On a roll", 3).phrases, np.random.default_rng(0)
    chances, heard = np.exp(phrases.log_chances(EVERY)), chance.random((3, 26)) ** 4
    assert chances.sum() == pytest.approx(1, 1e-4)
    weights = chances * heard[np.arange(3), EVERY].prod(1)
    mass = np.array([np.bincount(column, weights) for column in EVERY.T])
    assert beliefs.phrase_mass(phrases, heard) == pytest.approx(mass, 1e-3)
    drawn = shortlists._draw(phrases, heard, 20000, chance)
    shares = np.array([np.bincount(column, minlength=26) for column in drawn.T]) / len(drawn)
    assert shares == pytest.approx(mass / weights.sum(), abs=0.02)


def test_an_unseen_answer_is_likelier_if_made_of_words(index):
    guesses = guesses_for(index, "Good boxing", 8)
    phrase, jumble = guesses.log_chances(spell(["GOODRING", "GDOORNGI"], 8))
    assert phrase > jumble + 3


def test_no_one_letter_improves_a_solve(index):
    entries = entries_of([([0, 1, 2], "Like a sad eye"), ([2, 3, 4], "Up")], index, fitted())
    given = np.ones((5, 26))
    given[0, 1:] = given[4, :-3] = 0
    found = decode(entries, given).letters
    changes = np.tile(found, (int(given.sum()), 1))
    changes[np.arange(len(changes)), given.nonzero()[0]] = given.nonzero()[1]
    totals = sum(guesses.log_chances(changes[:, cells]) for cells, guesses in entries)
    assert given[np.arange(5), found].all()
    assert (changes[totals.argmax()] == found).all()


def test_the_fit_descends_the_true_gradient():
    chance = np.random.default_rng(0)
    values = [chance.normal(size=shape) for shape in ((3, 4), 3, 3)]
    features, counts, is_known = (
        chance.normal(size=(2, 5, 4)),
        chance.random((2, 5)),
        np.array([1, 0]),
    )

    def loss():
        logs = np.maximum(features @ values[0].T + values[1], 0) @ values[2] + counts
        return (np.log(1 + np.exp(logs).sum(1)) - is_known * logs[:, 0]).sum()

    for value, slope in zip(
        values, fit_clues.gradients(values, features, counts, is_known), strict=True
    ):
        before = loss()
        value.flat[1] += 1e-6
        assert (loss() - before) / 1e-6 == pytest.approx(slope.flat[1], abs=1e-3)


def test_a_grid_is_rebuilt_from_its_entries():
    answers = ["".join(PUZZLE.grid[at].letters for at in slot.cells) for slot in PUZZLE.grid.slots]
    entries = list(zip(answers, CLUES.values(), strict=True))
    assert regrid(entries, 5).grid == PUZZLE.grid
    assert regrid(entries[::-1], 5) is None
