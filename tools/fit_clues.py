"""Fit the clue solver's weights, on clues that are held out of the library.

    python tools/fit_clues.py TABLE --since 2013-03 --puzzles-since 2013-09

TABLE has dated clues, with each puzzle's rows in their printed order. The index is trained on those
before --since. The clues from then to --puzzles-since fit the answer network (sampled softmax, by
AdamW) and the segment weights (by L-BFGS). The rest are put back into their grids and solved, to
fit the confidence (logistic regression, by Newton's method).
"""

import argparse
import json
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from regrid import regrid
from wordlace.crossword import Crossword, load_words
from wordlace.crossword.clues import model
from wordlace.crossword.clues.decode.decoder import allowed_letters, build_entries, decode
from wordlace.crossword.clues.decode.problem import build_problem
from wordlace.crossword.clues.ingest.records import Record
from wordlace.crossword.clues.ingest.sources import find_sources
from wordlace.crossword.clues.model.arrays import Floats, Ints, to_text, top_k
from wordlace.crossword.clues.model.distribution import PhraseModel
from wordlace.crossword.clues.model.features import Candidates, segment_features
from wordlace.crossword.clues.model.index import Index
from wordlace.crossword.clues.model.weights import Features, Weights, feature_matrix

HIDDEN_UNITS = 32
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


def encode(word: str) -> Ints:
    """A word as a matrix of one row, with 0 for A."""
    return np.frombuffer(word.encode("ascii"), np.uint8)[None] - np.uint8(ord("A"))


def sample_examples(
    records: Sequence[Record], index: Index, initial: Weights | None
) -> tuple[Examples, list[str]]:
    """The examples and their features' names. Negatives go by `initial`, or the features' sum."""
    rng, rows = np.random.default_rng(0), []
    by_length = sorted(records, key=lambda record: len(record.answer))
    for length, group in groupby(by_length, lambda record: len(record.answer)):
        candidates = Candidates(index, length)
        if len(candidates.words) <= HARD_NEGATIVES + SAMPLED_NEGATIVES:
            continue
        for answer, clue, _ in group:
            parsed = index.terms.parse(clue, index.vocabulary)
            features = candidates.features(parsed, index.embedding.affinities(parsed.terms))
            matrix = feature_matrix(features)
            scores = initial.log_odds(features) if initial else matrix.sum(0)
            [right] = index.vocabulary.find(encode(answer))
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


def fit_network(data: Examples, names: list[str]) -> Weights:
    """Maximise the likelihood of the answers, by AdamW. The other weights are left empty."""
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
    return Weights(
        by_name(names, hidden.T), (bias - hidden @ mean).tolist(), output.tolist(), {}, {}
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
        is_unseen = len(answer) <= 15 and index.vocabulary.find(encode(answer))[0] < 0
        if is_unseen and len(cases) < MAX_UNSEEN_ANSWERS:
            parsed = index.terms.parse(clue, index.vocabulary)
            features = segment_features(index, parsed, index.embedding.affinities(parsed.terms))
            cases.append((encode(answer), features))
    names = list(cases[0][1])

    def loss(vector: Floats) -> float:
        weights = by_name(names, vector)
        logs = [
            PhraseModel(index.segments, word.shape[1], features, weights).log_probabilities(word)
            for word, features in cases
        ]
        return -float(np.mean(logs))

    start = np.zeros(len(names))
    result = minimize(loss, start, method="L-BFGS-B", options={"eps": 1e-3, "maxiter": 12})
    print(f"Loss of unseen answers: {loss(start):.2f} without their clues, {result.fun:.2f} with")
    return by_name(names, result.x)


def rebuild_puzzles(records: Sequence[Record]) -> Iterator[Crossword]:
    """Each day's puzzle, unless it has a rebus or an odd shape."""
    for _, day in groupby(records, lambda record: record.date):
        entries = [record[:2] for record in day]
        if puzzle := regrid(entries, 15) or regrid(entries, 21):
            yield puzzle


def fit_confidence(puzzles: list[Crossword], index: Index, weights: Weights) -> dict[str, float]:
    """Solve the puzzles, and regress whether each letter was right on its cell's features."""
    matrices, labels = [], []
    for puzzle in puzzles:
        _, cells, slots, pins = build_problem(puzzle, {})
        letters, features = decode(build_entries(slots, index, weights), allowed_letters(pins))
        truth = [puzzle.grid[at].letters for at in cells]
        matrices.append(feature_matrix(features, float))
        labels.append([a == b for a, b in zip(to_text(letters), truth, strict=True)])
    matrix, right = np.hstack(matrices), np.concatenate(labels)
    perfect = sum(map(all, labels))
    print(f"{right.mean():.2%} of letters right, and {perfect} of {len(puzzles)} puzzles perfect")
    fitted = np.zeros(len(matrix))
    for _ in range(25):  # Newton's method, with an L2 penalty.
        probabilities = expit(fitted @ matrix)
        hessian = (matrix * probabilities * (1 - probabilities)) @ matrix.T + np.eye(len(matrix))
        fitted += np.linalg.solve(hessian, matrix @ (right - probabilities) - fitted)
    return by_name(list(features), fitted)


def fit(records: Sequence[Record], puzzles: list[Crossword], index: Index) -> Weights:
    """Fit all the weights. A first, rough network picks the hard negatives for the second."""
    initial = fit_network(*sample_examples(records[::5], index, None))
    weights = fit_network(*sample_examples(records, index, initial))
    weights = weights._replace(segments=fit_segments(records, index))
    return weights._replace(confidence=fit_confidence(puzzles, index, weights))


def by_name(names: list[str], weights: Floats) -> dict[str, Any]:
    """Pair each feature's name with its weight, or its row of weights."""
    return dict(zip(names, weights.tolist(), strict=True))


def to_json(weights: Weights) -> str:
    """The weights to three decimals, with a line for each feature."""
    rounded = json.loads(json.dumps(weights._asdict()), parse_float=lambda x: round(float(x), 3))
    text = json.dumps(rounded, indent=2)
    return re.sub(r"\[[^]]*]", lambda match: json.dumps(json.loads(match[0])), text) + "\n"


def main() -> None:
    """Fit, and replace the shipped weights."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--since", required=True)
    parser.add_argument("--puzzles-since", required=True)
    arguments = parser.parse_args()
    records = [each for source in find_sources([arguments.table], print) for each in source.read()]
    past = sorted((a, c, int(date[:4])) for a, c, date in records if date < arguments.since)
    held_out = [each for each in records if arguments.since <= each.date < arguments.puzzles_since]
    latest = [each for each in records if each.date >= arguments.puzzles_since]
    index = Index.build(past, load_words(personal=False), lambda _share: None)
    weights = fit(held_out, list(rebuild_puzzles(latest)), index)
    Path(model.__file__).with_name("weights.json").write_text(to_json(weights), encoding="utf-8")


if __name__ == "__main__":
    main()
