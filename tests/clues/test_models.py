"""Checks the models, the decoder and the fitting tools, against brute force where possible."""

from importlib.resources import files
from itertools import product

import numpy as np
import pytest

import clue_network
import clue_phrases
import fit_clues
from clue_cases import LISTED, PAST
from wordlace.crossword.clues.decode import belief_propagation, shortlists
from wordlace.crossword.clues.decode.decoder import cell_potentials, decode
from wordlace.crossword.clues.model import arrays
from wordlace.crossword.clues.model.embedding import QuantizedVectors
from wordlace.crossword.clues.model.features import Candidates, gather_evidence
from wordlace.crossword.clues.model.index import Index
from wordlace.crossword.clues.model.priors import Priors
from wordlace.crossword.clues.model.segmentation import spans
from wordlace.crossword.clues.model.spacing import spellings
from wordlace.crossword.clues.model.weights import Network, load_weights, weighted_sum

ALL_TRIGRAMS = np.array(list(product(range(26), repeat=3)), np.uint8)


@pytest.fixture(scope="module")
def index():
    return Index.build(sorted((*pair, 0) for pair in PAST), LISTED, lambda share: None)


def prior_for(index, clue, length):
    return Priors(index, load_weights()).of(clue, length)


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
    samples = shortlists.sample_phrases(phrases, incoming, 20000, rng)
    frequencies = np.array([np.bincount(column, minlength=26) for column in samples.T]) / len(
        samples
    )
    assert frequencies == pytest.approx(mass / weights.sum(), abs=0.02)


def test_an_unseen_answer_is_likelier_if_made_of_words(index):
    prior = prior_for(index, "Good boxing", 8)
    words = arrays.encode(["GOODRING", "GDOORNGI"])
    logs = prior.log_probabilities(words)
    for phrase, jumble in (logs, logs + prior.corrections(words)):
        assert phrase > jumble + 3
    assert prior.corrections(arrays.encode(["WELLDONE", "GOODRING"])).nonzero()[0].tolist() == [1]


def test_the_decoded_grid_is_a_local_optimum(index):
    entries = [
        belief_propagation.Entry(np.array(cells), prior_for(index, clue, 3))
        for cells, clue in [([0, 1, 2], "Like a sad eye"), ([2, 3, 4], "Up")]
    ]
    allowed = np.ones((5, 26))
    allowed[0, 1:] = allowed[4, :-3] = 0
    found = decode(entries, allowed).search.letters
    changes = np.tile(found, (int(allowed.sum()), 1))
    changes[np.arange(len(changes)), allowed.nonzero()[0]] = allowed.nonzero()[1]
    totals = sum(prior.log_probabilities(changes[:, cells]) for cells, prior in entries)
    totals += np.log(cell_potentials(entries, allowed)[np.arange(5), changes]).sum(1)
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

    weights = np.array([1, 3])
    examples = clue_network.Examples(features, counts, is_known, weights)

    def loss():
        logs = np.maximum(features @ parameters[0].T + parameters[1], 0) @ parameters[2] + counts
        return weights @ (np.log(1 + np.exp(logs).sum(1)) - is_known * logs[:, 0])

    for value, slope in zip(
        parameters,
        clue_network.gradients(parameters, examples),
        strict=True,
    ):
        before = loss()
        value.flat[1] += 1e-6
        assert (loss() - before) / 1e-6 == pytest.approx(slope.flat[1], abs=1e-3)


def test_the_segments_gradient_matches_finite_differences(index):
    [evidence], word = gather_evidence(index, ["Good boxing match"]), arrays.encode(["ARINGS"])
    features = evidence.segment_features()
    weights = dict.fromkeys(features, 0.2)
    loss, slopes = clue_phrases.segment_loss(word, features, weights, index.segments)
    moved = [
        clue_phrases.segment_loss(word, features, weights | {name: 0.21}, index.segments)[0]
        for name in features
    ]
    assert np.abs(slopes).max() > 0.1
    assert (np.array(moved) - loss) / 0.01 == pytest.approx(slopes, rel=0.05, abs=0.01)


def test_a_rare_letter_is_paid_for_once_where_entries_cross(index):
    prior = prior_for(index, "Up", 3)
    entries = [belief_propagation.Entry(np.arange(at, at + 3), prior) for at in (0, 2)]
    [[common, rare]] = arrays.encode(["EZ"])
    potentials = cell_potentials(entries, np.ones((5, 26)))
    assert potentials[2, rare] > 5 * potentials[2, common]
    assert (potentials[[0, 1, 3, 4]] == 1).all()
    unprompted = belief_propagation.BeliefPropagation(entries, potentials).incoming_messages(0)
    assert unprompted == pytest.approx(np.full((3, 26), 1 / 26))


def test_quantized_vectors_keep_their_dot_products():
    table, queries = np.random.default_rng(0).standard_normal((2, 2500, 128), np.float32)
    table[0] = 0
    products = QuantizedVectors.of(table).products(queries[:3])
    assert np.std(products - queries[:3] @ table.T) < 0.07 * np.std(products)
    assert not products[:, 0].any()


def test_a_network_scores_in_blocks_as_it_would_at_once():
    network = Network({"a": [1, -1], "b": [0.5, 2]}, [0, -1], [2, 3])
    a = np.linspace(-9, 9, 5000)
    expected = 2 * np.maximum(a + 1, 0) + 3 * np.maximum(3 - a, 0)
    assert network.scores({"b": 2.0, "a": a}) == pytest.approx(expected, abs=1e-4)


def test_features_and_weights_are_matched_by_name():
    features = {"a": np.array([1.0, 2.0]), "b": 3.0}
    assert weighted_sum({"b": 10, "a": 1}, features).tolist() == [31, 32]
    for weights in ({"a": 1}, {"a": 1, "b": 1, "c": 1}):
        with pytest.raises(KeyError, match="differ"):
            weighted_sum(weights, features)


def test_the_shipped_weights_are_as_the_tool_writes_them():
    text = files("wordlace.crossword.clues.model").joinpath("weights.json").read_text("utf-8")
    assert fit_clues.to_json(load_weights()) == text


def test_bigram_forward_matches_enumeration(index):
    segments, pairs, [word] = index.segments, index.clue_pairs, arrays.encode(["ONAWELL"])
    ids, (starts, sizes, _) = segments.find(word[None]), spans(len(word))
    weights = np.random.default_rng(0).random(ids.shape)
    lifts = dict(zip(pairs.pairs.tolist(), pairs.lifts.tolist(), strict=True))

    def total(start, previous):
        if start == len(word):
            return 1
        result = 0
        for span in np.flatnonzero(starts == start):
            [segment], factor = ids[span], 1
            if previous is not None:
                pair = previous * len(pairs.backoffs) + segment
                factor = float(pairs.backoffs[previous]) + lifts.get(pair, 0)
            result += factor * weights[span, 0] * total(start + sizes[span], segment)
        return result

    assert pairs.total_weight(ids, weights, len(word)) == pytest.approx([total(0, None)], 1e-5)


def test_an_answer_is_spaced_into_the_words_of_the_clues(index):
    assert spellings("GOODBOXINGMATCH", index.vocabulary)[0] == "Good Boxing Match"
    assert spellings("POST", index.vocabulary) == ["Post", "POST"]


@pytest.mark.parametrize(
    ("clue", "answer"), [("Well ___", "DONE"), ("___ done", "WELL"), ("Not badly done", "WELL")]
)
def test_a_known_phrase_suggests_its_missing_word(index, clue, answer):
    candidates, [evidence] = Candidates(index, 4), gather_evidence(index, [clue])
    completes = candidates.features(evidence)["completes_phrase"] > 0
    assert list(map(arrays.to_text, candidates.words[completes])) == [answer]
