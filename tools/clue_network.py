"""Fits a network by AdamW, and samples the answer network's examples for a sampled softmax."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from wordlace.crossword.clues.ingest.records import Record
from wordlace.crossword.clues.model.arrays import Floats, encode, top_k
from wordlace.crossword.clues.model.features import Candidates, gather_evidence
from wordlace.crossword.clues.model.index import Index
from wordlace.crossword.clues.model.weights import Features, Network, feature_matrix

EPOCHS, BATCH_SIZE, LEARNING_RATE, WEIGHT_DECAY = 12, 32, 0.006, 0.02
# The softmax covers a clue's best-scoring candidates, and an importance sample of the rest.
HARD_NEGATIVES, SAMPLED_NEGATIVES = 120, 180


class Examples(NamedTuple):
    """Choices, each among some candidates and a rival whose log odds are 0."""

    features: Floats
    offsets: Floats
    """What is added to each candidate's score, such as the logarithm of how many it stands for."""
    is_first: Floats
    """1 if the first candidate is right, and 0 if the rival is."""
    weights: Floats


def sample_examples(
    shares: Sequence[tuple[Sequence[Record], Index]], initial: Network | None
) -> tuple[Examples, list[str]]:
    """A choice for each clue, whose rival is an unseen answer, and the features' names.

    The hard negatives go by `initial`, or else by the features' sum.
    """
    rng, rows = np.random.default_rng(0), []
    for records, index in shares:
        for answer, features in featurize(records, index):
            matrix = feature_matrix(features)
            scores = initial.scores(features) if initial else matrix.sum(0)
            [right] = index.vocabulary.find(encode([answer]))
            hard = top_k(scores, HARD_NEGATIVES)
            if right >= 0:
                hard = np.array([right, *hard[hard != right]][:HARD_NEGATIVES])
            proposal = np.exp((scores - scores.max()).astype(float) / 2)
            proposal[hard] = 0
            proposal /= proposal.sum()
            sample = rng.choice(len(proposal), SAMPLED_NEGATIVES, p=proposal)
            log_counts = np.append(np.zeros(len(hard)), -np.log(len(sample) * proposal[sample]))
            rows.append((matrix[:, np.append(hard, sample)].T, log_counts, right >= 0, 1))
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


def fit_network(data: Examples, names: list[str], units: int) -> Network:
    """Maximise the likelihood of the right choices, with so many hidden units."""
    rng, mean = np.random.default_rng(0), data.features.mean((0, 1))
    start = [
        rng.normal(0, 0.2, (units, len(names))),
        np.full(units, 0.2),
        rng.normal(-0.3, 0.3, units),
    ]
    parameters = [each.astype(np.float32) for each in start]
    moments = [np.zeros((2, *each.shape), np.float32) for each in parameters]
    order = np.concatenate([rng.permutation(len(data.features)) for _ in range(EPOCHS)])
    for step, at in enumerate(range(0, len(order), BATCH_SIZE), 1):
        features, *rest = (each[order[at : at + BATCH_SIZE]] for each in data)
        rate = LEARNING_RATE * min(step / 20, 1) * (1 - at / len(order))
        slopes = gradients(parameters, Examples(features - mean, *rest))
        for value, (first, second), slope in zip(parameters, moments, slopes, strict=True):
            first += 0.1 * (slope - first)
            second += 0.01 * (slope**2 - second)
            value -= rate * (first / (np.sqrt(second) + 1e-6) + WEIGHT_DECAY * value)
    hidden, bias, output = parameters
    return Network(by_name(names, hidden.T), (bias - hidden @ mean).tolist(), output.tolist())


def gradients(parameters: list[Floats], batch: Examples) -> list[Floats]:
    """The gradient of a batch's cross-entropy loss."""
    hidden, bias, output = parameters
    flat = batch.features.reshape(-1, batch.features.shape[2])
    layer = np.maximum(flat @ hidden.T + bias, 0)
    _, errors = cross_entropy((layer @ output).reshape(batch.offsets.shape), batch)
    inner = errors.reshape(-1, 1) * output * (layer > 0)
    return [inner.T @ flat, inner.sum(0), errors.ravel() @ layer]


def cross_entropy(scores: Floats, data: Examples) -> tuple[float, Floats]:
    """The total loss, and its gradient with respect to each candidate's score."""
    logs = scores + data.offsets
    top = logs.max(1, keepdims=True).clip(0)
    errors = np.exp((logs - top).clip(-40))
    totals = errors.sum(1, keepdims=True) + np.exp(-top.clip(0, 40))
    errors /= totals
    errors[:, 0] -= data.is_first
    losses = (np.log(totals) + top)[:, 0] - data.is_first * logs[:, 0]
    return float(data.weights @ losses), errors * data.weights[:, None]


def by_name(names: list[str], weights: Floats) -> dict[str, Any]:
    """Pair each feature's name with its weight, or its row of weights."""
    return dict(zip(names, weights.tolist(), strict=True))
