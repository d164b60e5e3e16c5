"""Fits the answer network (sampled softmax, by AdamW) and the segment weights (by L-BFGS)."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize

from wordlace.crossword.clues.ingest.records import Record
from wordlace.crossword.clues.model.arrays import Floats, Ints, encode, top_k
from wordlace.crossword.clues.model.distribution import PhraseModel
from wordlace.crossword.clues.model.features import Candidates, gather_evidence
from wordlace.crossword.clues.model.index import Index
from wordlace.crossword.clues.model.weights import Features, Weights, feature_matrix

HIDDEN_UNITS = 40
EPOCHS, BATCH_SIZE, LEARNING_RATE, WEIGHT_DECAY = 12, 32, 0.006, 0.02
# The softmax covers a clue's best-scoring candidates, and an importance sample of the rest.
HARD_NEGATIVES, SAMPLED_NEGATIVES = 120, 180
MAX_UNSEEN_ANSWERS = 700


class Examples(NamedTuple):
    """Clues, each with its sample of candidates. The answer is first, unless it is unseen."""

    features: Floats
    log_counts: Floats
    """The logarithm of how many candidates each sampled one stands for."""
    is_known: Floats


def sample_examples(
    shares: Sequence[tuple[Sequence[Record], Index]], initial: Weights | None
) -> tuple[Examples, list[str]]:
    """The examples and their features' names. Negatives go by `initial`, or the features' sum."""
    rng, rows = np.random.default_rng(0), []
    for records, index in shares:
        for answer, features in featurize(records, index):
            matrix = feature_matrix(features)
            scores = initial.log_odds(features) if initial else matrix.sum(0)
            [right] = index.vocabulary.find(encode([answer]))
            hard = top_k(scores, HARD_NEGATIVES)
            if right >= 0:
                hard = np.array([right, *hard[hard != right]][:HARD_NEGATIVES])
            proposal = np.exp((scores - scores.max()).astype(float) / 2)
            proposal[hard] = 0
            proposal /= proposal.sum()
            sample = rng.choice(len(proposal), SAMPLED_NEGATIVES, p=proposal)
            log_counts = np.append(np.zeros(len(hard)), -np.log(len(sample) * proposal[sample]))
            rows.append((matrix[:, np.append(hard, sample)].T, log_counts, right >= 0))
    columns = (np.array(column, np.float32) for column in zip(*rows, strict=True))
    return Examples(*columns), list(features)


def featurize(records: Sequence[Record], index: Index) -> Iterator[tuple[str, Features]]:
    """Each answer, with the features of its clue's candidates, if there are enough to sample."""
    by_length = sorted(records, key=lambda record: len(record.answer))
    for length, group in groupby(by_length, lambda record: len(record.answer)):
        candidates = Candidates(index, length)
        if len(candidates.words) > HARD_NEGATIVES + SAMPLED_NEGATIVES:
            answers, clues, _ = zip(*group, strict=True)
            yield from zip(
                answers, map(candidates.features, gather_evidence(index, clues)), strict=True
            )


def fit_network(data: Examples, names: list[str], old: Weights) -> Weights:
    """Maximise the likelihood of the answers, by AdamW. The other weights stay as in `old`."""
    rng, mean = np.random.default_rng(0), data.features.mean((0, 1))
    start = [
        rng.normal(0, 0.2, (HIDDEN_UNITS, len(names))),
        np.full(HIDDEN_UNITS, 0.2),
        rng.normal(-0.3, 0.3, HIDDEN_UNITS),
    ]
    parameters = [each.astype(np.float32) for each in start]
    moments = [np.zeros((2, *each.shape), np.float32) for each in parameters]
    order = np.concatenate([rng.permutation(len(data.features)) for _ in range(EPOCHS)])
    for step, at in enumerate(range(0, len(order), BATCH_SIZE), 1):
        features, log_counts, is_known = (each[order[at : at + BATCH_SIZE]] for each in data)
        rate = LEARNING_RATE * min(step / 20, 1) * (1 - at / len(order))
        slopes = gradients(parameters, Examples(features - mean, log_counts, is_known))
        for value, (first, second), slope in zip(parameters, moments, slopes, strict=True):
            first += 0.1 * (slope - first)
            second += 0.01 * (slope**2 - second)
            value -= rate * (first / (np.sqrt(second) + 1e-6) + WEIGHT_DECAY * value)
    hidden, bias, output = parameters
    return old._replace(
        hidden=by_name(names, hidden.T),
        bias=(bias - hidden @ mean).tolist(),
        output=output.tolist(),
    )


def gradients(parameters: list[Floats], batch: Examples) -> list[Floats]:
    """The gradient of a batch's cross-entropy loss. An unseen answer has log odds of 0."""
    hidden, bias, output = parameters
    flat = batch.features.reshape(-1, batch.features.shape[2])
    layer = np.maximum(flat @ hidden.T + bias, 0)
    logs = (layer @ output).reshape(batch.log_counts.shape) + batch.log_counts
    top = logs.max(1, keepdims=True).clip(0)
    errors = np.exp((logs - top).clip(-40))
    errors /= errors.sum(1, keepdims=True) + np.exp(-top.clip(0, 40))
    errors[:, 0] -= batch.is_known
    inner = errors.reshape(-1, 1) * output * (layer > 0)
    return [inner.T @ flat, inner.sum(0), errors.ravel() @ layer]


def fit_segments(records: Sequence[Record], index: Index) -> dict[str, float]:
    """Maximise the likelihood of the answers that the vocabulary lacks."""
    cases: list[tuple[Ints, Features]] = []
    for answer, clue, _ in records:
        is_unseen = len(answer) <= 15 and index.vocabulary.find(encode([answer]))[0] < 0
        if is_unseen and len(cases) < MAX_UNSEEN_ANSWERS:
            [evidence] = gather_evidence(index, [clue])
            cases.append((encode([answer]), evidence.segment_features()))
    names = list(cases[0][1])

    def loss(vector: Floats) -> float:
        weights = by_name(names, vector)
        logs = [
            PhraseModel.boosted(index.segments, word.shape[1], features, weights).log_probabilities(
                word
            )
            for word, features in cases
        ]
        return -float(np.mean(logs))

    start = np.zeros(len(names))
    result = minimize(loss, start, method="L-BFGS-B", options={"eps": 1e-3, "maxiter": 12})
    print(f"Loss of unseen answers: {loss(start):.2f} without their clues, {result.fun:.2f} with")
    return by_name(names, result.x)


def by_name(names: list[str], weights: Floats) -> dict[str, Any]:
    """Pair each feature's name with its weight, or its row of weights."""
    return dict(zip(names, weights.tolist(), strict=True))
