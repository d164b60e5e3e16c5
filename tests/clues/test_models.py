"""Checks the models, the decoder and the fitting tools, against brute force where possible."""

from importlib.resources import files
from itertools import product

import numpy as np
import pytest

import fit_clues
from clue_cases import CLUES, LISTED, PAST, PUZZLE
from regrid import regrid
from wordlace.crossword.clues.decode import belief_propagation, shortlists
from wordlace.crossword.clues.decode.decoder import build_entries, decode
from wordlace.crossword.clues.model import arrays
from wordlace.crossword.clues.model.index import Index
from wordlace.crossword.clues.model.weights import load_weights, weighted_sum

ALL_TRIGRAMS = np.array(list(product(range(26), repeat=3)), np.uint8)


@pytest.fixture(scope="module")
def index():
    return Index.build(sorted((*pair, 0) for pair in PAST), LISTED, lambda share: None)


def prior_for(index, clue, length):
    return build_entries([(range(length), clue)], index, load_weights())[0].prior


@pytest.mark.parametrize("count", [0, 1, 100])
def test_unique_inverse_in_blocks_agrees_with_numpy(count, monkeypatch):
    monkeypatch.setattr(arrays, "_SORT_BLOCK", 7)
    codes = np.random.default_rng(0).integers(40, size=count) << 40
    np.testing.assert_equal(arrays.unique_inverse(codes), np.unique(codes, return_inverse=True))


def test_phrase_marginals_and_samples_match_enumeration(index):
    phrases, rng = prior_for(index, "On a roll", 3).phrases, np.random.default_rng(0)
    probabilities, incoming = (
        np.exp(phrases.log_probabilities(ALL_TRIGRAMS)),
        rng.random((3, 26)) ** 4,
    )
    assert probabilities.sum() == pytest.approx(1, 1e-4)
    weights = probabilities * incoming[np.arange(3), ALL_TRIGRAMS].prod(1)
    mass = np.array([np.bincount(column, weights) for column in ALL_TRIGRAMS.T])
    assert belief_propagation.phrase_mass(phrases, incoming) == pytest.approx(mass, 1e-3)
    samples = shortlists._sample_phrases(phrases, incoming, 20000, rng)
    frequencies = np.array([np.bincount(column, minlength=26) for column in samples.T]) / len(
        samples
    )
    assert frequencies == pytest.approx(mass / weights.sum(), abs=0.02)


def test_an_unseen_answer_is_likelier_if_made_of_words(index):
    prior = prior_for(index, "Good boxing", 8)
    phrase, jumble = prior.log_probabilities(
        np.vstack([fit_clues.encode("GOODRING"), fit_clues.encode("GDOORNGI")])
    )
    assert phrase > jumble + 3


def test_the_decoded_grid_is_a_local_optimum(index):
    entries = build_entries(
        [([0, 1, 2], "Like a sad eye"), ([2, 3, 4], "Up")], index, load_weights()
    )
    allowed = np.ones((5, 26))
    allowed[0, 1:] = allowed[4, :-3] = 0
    found, _ = decode(entries, allowed)
    changes = np.tile(found, (int(allowed.sum()), 1))
    changes[np.arange(len(changes)), allowed.nonzero()[0]] = allowed.nonzero()[1]
    totals = sum(prior.log_probabilities(changes[:, cells]) for cells, prior in entries)
    assert allowed[np.arange(5), found].all()
    assert (changes[totals.argmax()] == found).all()


def test_the_gradient_matches_finite_differences():
    rng = np.random.default_rng(0)
    parameters = [rng.normal(size=shape) for shape in ((3, 4), 3, 3)]
    features, counts, is_known = (
        rng.normal(size=(2, 5, 4)),
        rng.random((2, 5)),
        np.array([1, 0]),
    )

    def loss():
        logs = np.maximum(features @ parameters[0].T + parameters[1], 0) @ parameters[2] + counts
        return (np.log(1 + np.exp(logs).sum(1)) - is_known * logs[:, 0]).sum()

    for value, slope in zip(
        parameters,
        fit_clues.gradients(parameters, fit_clues.Examples(features, counts, is_known)),
        strict=True,
    ):
        before = loss()
        value.flat[1] += 1e-6
        assert (loss() - before) / 1e-6 == pytest.approx(slope.flat[1], abs=1e-3)


def test_features_and_weights_are_matched_by_name():
    features = {"a": np.array([1.0, 2.0]), "b": 3.0}
    assert weighted_sum({"b": 10, "a": 1}, features).tolist() == [31, 32]
    for weights in ({"a": 1}, {"a": 1, "b": 1, "c": 1}):
        with pytest.raises(KeyError, match="differ"):
            weighted_sum(weights, features)


def test_the_shipped_weights_are_as_the_tool_writes_them():
    text = files("wordlace.crossword.clues.model").joinpath("weights.json").read_text("utf-8")
    assert fit_clues.to_json(load_weights()) == text


def test_a_grid_is_rebuilt_from_its_entries():
    answers = ["".join(PUZZLE.grid[at].letters for at in slot.cells) for slot in PUZZLE.grid.slots]
    entries = list(zip(answers, CLUES.values(), strict=True))
    assert regrid(entries, 5).grid == PUZZLE.grid
    assert regrid(entries[::-1], 5) is None
