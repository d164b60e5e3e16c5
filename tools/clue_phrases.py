"""Fits the models of unseen answers: the segments' weights, and the two corrections.

The corrections are not normalised, so they cannot be fitted by likelihood. Pseudolikelihood (Besag,
1975) teaches them each letter of an answer from its others, which is the solver's usual doubt, and
noise-contrastive estimation (Gutmann and Hyvärinen, 2010) keeps their total probability near 1.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from clue_network import Examples, by_name, cross_entropy, fit_network
from wordlace.crossword.clues.decode.shortlists import sample_phrases
from wordlace.crossword.clues.ingest.records import Record
from wordlace.crossword.clues.model.arrays import (
    ALPHABET_SIZE,
    Floats,
    Ints,
    encode,
    logsumexp,
    top_k,
)
from wordlace.crossword.clues.model.distribution import AnswerDistribution
from wordlace.crossword.clues.model.features import gather_evidence
from wordlace.crossword.clues.model.index import Index
from wordlace.crossword.clues.model.phrases import (
    MAX_LOG_BOOST,
    PhraseModel,
    phrase_features,
    quick_features,
)
from wordlace.crossword.clues.model.priors import Priors
from wordlace.crossword.clues.model.segmentation import LAST, Segments, forward_backward, spans
from wordlace.crossword.clues.model.weights import Features, Weights, feature_matrix

# Longer answers are mostly a theme's inventions.
MAX_LENGTH = 15
# Each takes 4 MB while the segments' weights are fitted.
MAX_SEGMENT_CASES = 700
HIDDEN_UNITS = 16
# A choice has this many candidates, and an answer this many choices among noise alone.
CANDIDATES, NOISE_CHOICES = 10, 3
# Known answers are many and teach little, so one in this many is taken, and weighs as much.
KNOWN_STEP = 12
# The offset of a candidate that only fills a place, and the least log weight of a rival.
ABSENT, MIN_RIVAL = -100, -80
CLUES_AT_ONCE = 40


def is_unseen(record: Record, index: Index) -> bool:
    return bool(index.vocabulary.find(encode([record.answer]))[0] < 0)


def fit_segments(records: Sequence[Record], index: Index) -> dict[str, float]:
    """Maximise the likelihood of the answers that the vocabulary lacks, by L-BFGS."""
    unseen = [each for each in records if len(each.answer) <= MAX_LENGTH and is_unseen(each, index)]
    answers, clues, _ = zip(*unseen[:MAX_SEGMENT_CASES], strict=True)
    features = [evidence.segment_features() for evidence in gather_evidence(index, clues)]
    names, words = list(features[0]), [encode([answer]) for answer in answers]

    def loss(vector: Floats) -> tuple[float, Floats]:
        weights = by_name(names, vector)
        cases = zip(words, features, strict=True)
        losses, slopes = zip(
            *(segment_loss(*each, weights, index.segments) for each in cases), strict=True
        )
        return float(np.mean(losses)), np.mean(slopes, 0)

    start = np.zeros(len(names))
    result = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxfun": 25})
    print(
        f"Loss of unseen answers: {loss(start)[0]:.2f} without their clues, {result.fun:.2f} with"
    )
    return by_name(names, result.x)


def segment_loss(
    word: Ints, features: Features, weights: dict[str, float], segments: Segments
) -> tuple[float, Floats]:
    """Minus one encoded word's log probability, and its gradient in the order of `features`."""
    model = PhraseModel.boosted(segments, length := word.shape[1], features, weights)
    _, sizes, roles = spans(length)
    # By role and segment: the expected count over all strings, less that over this word's splits.
    outside, total = forward_backward(model.span_totals, length)
    counts = np.zeros_like(model.potentials)
    for size in range(1, sizes.max() + 1):
        by_role = np.bincount(roles[sizes == size], outside[sizes == size] / total, len(counts))
        counts[:, segments.ids(size)] = by_role[:, None]
    counts *= model.potentials
    own = model.span_weights(ids := segments.find(word))
    outside, own_total = forward_backward(own, length)
    np.subtract.at(counts, (roles[:, None], ids), own * outside / own_total)
    is_capped = model.potentials[0] >= 0.999 * np.exp(MAX_LOG_BOOST) * segments.probabilities[0]
    in_any_role = (counts.sum(0) * ~is_capped)[:-1]
    slopes = [
        np.dot(values, counts[LAST, :-1] if name == "suffix_affinity" else in_any_role)
        for name, values in features.items()
    ]
    return float(np.log(total / own_total[0])), np.array(slopes, float)


class Choice(NamedTuple):
    """One row of `Examples`, with encoded words in place of their features."""

    words: Ints
    offsets: Floats
    is_first: bool


def letter_choices(answer: Ints, prior: AnswerDistribution) -> Iterator[Choice]:
    """At each position, the likeliest unseen variants, with all the known ones as their rival."""
    length = len(answer)
    variants = np.tile(answer, (length, ALPHABET_SIZE, 1))
    variants[np.arange(length), :, np.arange(length)] = np.arange(ALPHABET_SIZE)
    flat = variants.reshape(-1, length)
    ids = prior.candidates.index.vocabulary.find(flat).reshape(length, -1)
    unseen = prior.log_unseen + prior.phrases.log_probabilities(flat).reshape(length, -1)
    for letter, words, found, logs in zip(answer, variants, ids, unseen, strict=True):
        rival = max(float(logsumexp(prior.log_known[found[found >= 0]])), MIN_RIVAL)
        offsets = np.where(found < 0, logs - rival, ABSENT)
        is_first = bool(found[letter] < 0)
        order = top_k(offsets + 1000 * is_first * (np.arange(len(words)) == letter), CANDIDATES)
        yield Choice(words[order], offsets[order], is_first)


def noise_choices(
    answer: Ints, prior: AnswerDistribution, rng: np.random.Generator
) -> Iterator[Choice]:
    """The answer among samples of the segmentation model, and then samples alone."""
    anything = np.ones((len(answer), ALPHABET_SIZE))
    words = sample_phrases(prior.phrases, anything, CANDIDATES * (NOISE_CHOICES + 1), rng)
    words[0] = answer
    for i, group in enumerate(np.split(words, NOISE_CHOICES + 1)):
        is_new = prior.candidates.index.vocabulary.find(group) < 0
        yield Choice(group, np.where(is_new, -np.log(CANDIDATES * NOISE_CHOICES), ABSENT), i == 0)


def with_priors(
    records: Sequence[Record], index: Index, weights: Weights
) -> Iterator[tuple[Record, AnswerDistribution]]:
    by_length = sorted(records, key=lambda record: len(record.answer))
    for length, group in groupby(by_length, lambda record: len(record.answer)):
        same_length = list(group)
        for start in range(0, len(same_length), CLUES_AT_ONCE):
            priors, batch = Priors(index, weights), same_length[start : start + CLUES_AT_ONCE]
            priors.prepare((each.clue, length) for each in batch)
            yield from ((each, priors.of(each.clue, length)) for each in batch)


def sample_choices(
    shares: Sequence[tuple[Sequence[Record], Index]], weights: Weights
) -> list[tuple[Examples, list[str]]]:
    """The choices with the quick features and their names, and the same with the network's."""
    rng, quick, full, rows = np.random.default_rng(0), [], [], []
    for records, index in shares:
        usable = [each for each in records if 3 <= len(each.answer) <= MAX_LENGTH]
        taken = [
            each for i, each in enumerate(usable) if is_unseen(each, index) or i % KNOWN_STEP == 0
        ]
        for record, prior in with_priors(taken, index, weights):
            [answer], is_new = encode([record.answer]), is_unseen(record, index)
            choices = [
                *letter_choices(answer, prior),
                *(noise_choices(answer, prior, rng) if is_new else ()),
            ]
            words = np.concatenate([each.words for each in choices])
            quick.append(quick_features(words, prior.phrases.log_probabilities(words), index))
            full.append(phrase_features(words, prior.phrases, index))
            rows += [(*each[1:], 1 if is_new else KNOWN_STEP) for each in choices]
    columns = [np.array(column, np.float32) for column in zip(*rows, strict=True)]

    def examples(features: list[Features]) -> tuple[Examples, list[str]]:
        matrix = np.hstack(list(map(feature_matrix, features))).T.copy()
        return Examples(matrix.reshape(len(rows), CANDIDATES, -1), *columns), list(features[0])

    return [examples(quick), examples(full)]


def fit_phrases(shares: Sequence[tuple[Sequence[Record], Index]], weights: Weights) -> Weights:
    """Fit the quick correction, and then the network to what that leaves."""
    (quick, quick_names), (full, names) = sample_choices(shares, weights)

    def loss(vector: Floats) -> tuple[float, Floats]:
        total, errors = cross_entropy(quick.features @ vector, quick)
        return total, np.tensordot(errors, quick.features)

    result = minimize(loss, start := np.zeros(len(quick_names)), jac=True, method="L-BFGS-B")
    full = full._replace(offsets=(full.offsets + quick.features @ result.x).astype(np.float32))
    network = fit_network(full, names, HIDDEN_UNITS)
    scores = network.scores(dict(zip(names, full.features.reshape(-1, len(names)).T, strict=True)))
    last, _ = cross_entropy(scores.reshape(full.offsets.shape), full)
    print(f"Loss of choices: {loss(start)[0]:.0f}, then {result.fun:.0f}, then {last:.0f}")
    return weights._replace(unseen=by_name(quick_names, result.x), phrases=network)
