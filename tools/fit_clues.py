"""Fit the clue solver's weights, on clues that are held out of the library.

    python tools/fit_clues.py TABLE --since 2013-03 --puzzles-since 2013-09

TABLE has dated clues, with each puzzle's rows in their printed order. The index learns from those
before --since. The clues from then to --puzzles-since fit the weights of answers and of pieces. The
rest are put back into their grids and solved, which fits the confidence.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from regrid import regrid
from wordlace.crossword import Crossword, load_words
from wordlace.crossword.clues import weights as shipped
from wordlace.crossword.clues.arrays import Floats, Ints, best, spell, unspell
from wordlace.crossword.clues.decoding import decode
from wordlace.crossword.clues.evidence import Candidates, piece_features
from wordlace.crossword.clues.guesses import Phrases
from wordlace.crossword.clues.index import Index
from wordlace.crossword.clues.posing import pose
from wordlace.crossword.clues.records import Record
from wordlace.crossword.clues.solving import pose_entries
from wordlace.crossword.clues.sources import sources_in
from wordlace.crossword.clues.weights import Weights

HIDDEN = 32
EPOCHS, BATCH, RATE, DECAY = 12, 32, 0.006, 0.02
# An answer is compared with its strongest rivals, and with a sample that stands for the rest.
RIVALS, SAMPLE = 120, 180
PHRASES = 700


class Contest(NamedTuple):
    """Clues, each with its sample of candidates. The answer is first, unless it is unseen."""

    features: Floats
    counts: Floats
    """The logarithm of how many candidates each stands for."""
    is_known: Floats


def contest(records: Sequence[Record], index: Index, rough: Weights | None) -> Contest:
    """`rough` weights pick the rivals. Without any, the sum of the features does."""
    chance, rows = np.random.default_rng(0), []
    for length, alike in groupby(
        sorted(records, key=lambda r: len(r.answer)), lambda r: len(r.answer)
    ):
        candidates = Candidates(index, length)
        if len(candidates.spelled) <= RIVALS + SAMPLE:
            continue
        for answer, clue, _ in alike:
            reading = index.terms.read(clue, index.vocabulary)
            features = candidates.features(reading, index.embedding.affinities(reading.terms))
            odds = rough.log_odds(features) if rough else features.sum(0)
            [right] = index.vocabulary.find(spell([answer], length))
            rivals = best(odds, RIVALS)
            if right >= 0:
                rivals = np.array([right, *rivals[rivals != right]][:RIVALS])
            shares = np.exp((odds - odds.max()).astype(float) / 2)
            shares[rivals] = 0
            shares /= shares.sum()
            sample = chance.choice(len(shares), SAMPLE, p=shares)
            counts = np.append(np.zeros(RIVALS), -np.log(SAMPLE * shares[sample]))
            rows.append((features[:, np.append(rivals, sample)].T, counts, right >= 0))
    return Contest(*(np.array(column, np.float32) for column in zip(*rows, strict=True)))


def fit_network(data: Contest) -> tuple[Floats, Floats, Floats]:
    """Maximise the likelihood of the answers, by Adam."""
    chance, width = np.random.default_rng(0), data.features.shape[2]
    mean = data.features.mean((0, 1))
    start = [
        chance.normal(0, 0.2, (HIDDEN, width)),
        np.full(HIDDEN, 0.2),
        chance.normal(-0.3, 0.3, HIDDEN),
    ]
    values = [each.astype(np.float32) for each in start]
    moments = [np.zeros((2, *each.shape), np.float32) for each in values]
    order = np.concatenate([chance.permutation(len(data.counts)) for _ in range(EPOCHS)])
    for step, at in enumerate(range(0, len(order), BATCH), 1):
        features, counts, is_known = (each[order[at : at + BATCH]] for each in data)
        rate = RATE * min(step / 20, 1) * (1 - at / len(order))
        slopes = gradients(values, features - mean, counts, is_known)
        for value, (first, second), slope in zip(values, moments, slopes, strict=True):
            first += 0.1 * (slope - first)
            second += 0.01 * (slope**2 - second)
            value -= rate * (first / (np.sqrt(second) + 1e-6) + DECAY * value)
    hidden, bias, output = values
    return hidden, bias - hidden @ mean, output


def gradients(
    values: list[Floats], features: Floats, counts: Floats, is_known: Floats
) -> list[Floats]:
    """Of the loss of one batch. An unseen answer has odds of one."""
    hidden, bias, output = values
    flat = features.reshape(-1, features.shape[2])
    layer = np.maximum(flat @ hidden.T + bias, 0)
    logs = (layer @ output).reshape(counts.shape) + counts
    top = logs.max(1, keepdims=True).clip(0)
    errors = np.exp((logs - top).clip(-40))
    errors /= errors.sum(1, keepdims=True) + np.exp(-top.clip(0, 40))
    errors[:, 0] -= is_known
    inner = errors.reshape(-1, 1) * output * (layer > 0)
    return [inner.T @ flat, inner.sum(0), errors.ravel() @ layer]


def fit_pieces(records: Sequence[Record], index: Index) -> Floats:
    """Maximise the likelihood of the answers that the vocabulary lacks."""
    cases: list[tuple[Ints, Floats]] = []
    for answer, clue, _ in records:
        spelled = spell([answer], len(answer))
        if len(cases) < PHRASES and len(answer) <= 15 and index.vocabulary.find(spelled)[0] < 0:
            reading = index.terms.read(clue, index.vocabulary)
            features = piece_features(index, reading, index.embedding.affinities(reading.terms))
            cases.append((spelled, features))

    def loss(weights: Floats) -> float:
        single = weights.astype(np.float32)
        models = ((Phrases(index.pieces, s.shape[1], f, single), s) for s, f in cases)
        return -float(np.mean([model.log_chances(spelled) for model, spelled in models]))

    start = np.zeros(len(cases[0][1]))
    result = minimize(loss, start, method="L-BFGS-B", options={"eps": 1e-3, "maxiter": 12})
    print(f"Loss of unseen answers: {loss(start):.2f} without their clues, {result.fun:.2f} with")
    return np.asarray(result.x, np.float32)


def puzzles_of(records: Sequence[Record]) -> Iterator[Crossword]:
    """Those whose grids can be rebuilt: all but the ones with a rebus or an odd shape."""
    for _, day in groupby(records, lambda record: record.date):
        entries = [record[:2] for record in day]
        if puzzle := regrid(entries, 15) or regrid(entries, 21):
            yield puzzle


def fit_confidence(puzzles: Sequence[Crossword], index: Index, weights: Weights) -> Floats:
    """Solve the puzzles, and regress whether each letter was right on its signs."""
    columns, verdicts = [], []
    for puzzle in puzzles:
        posed = pose(puzzle, {})
        letters, signs = decode(*pose_entries(posed, index, weights))
        truth = [puzzle.grid[at].letters for at in posed.cells]
        columns.append(signs)
        verdicts.append([a == b for a, b in zip(unspell(letters), truth, strict=True)])
    signs, right = np.hstack(columns), np.concatenate(verdicts)
    perfect = sum(map(all, verdicts))
    print(f"{right.mean():.2%} of letters right, and {perfect} of {len(puzzles)} puzzles perfect")
    fitted = np.zeros(len(signs))
    for _ in range(25):  # Newton's method, with a slight ridge.
        chances = expit(fitted @ signs)
        curvature = (signs * chances * (1 - chances)) @ signs.T + np.eye(len(signs))
        fitted += np.linalg.solve(curvature, signs @ (right - chances) - fitted)
    return fitted


def fit_answers(records: Sequence[Record], index: Index) -> Weights:
    """Fit twice, since the first fit shows who the rivals are."""
    none = np.zeros(0)
    rough = Weights(*fit_network(contest(records[::5], index, None)), none, none)
    return Weights(*fit_network(contest(records, index, rough)), fit_pieces(records, index), none)


def save(weights: Weights, path: Path) -> None:
    """Write them with a line for each kind."""
    fields = {
        name: np.round(value.astype(float), 3).tolist() for name, value in asdict(weights).items()
    }
    lines = (
        f'"{name}": {json.dumps(value)}'.replace("], ", "],\n  ") for name, value in fields.items()
    )
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main() -> None:
    """Fit, and replace the shipped weights."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--since", required=True)
    parser.add_argument("--puzzles-since", required=True)
    arguments = parser.parse_args()
    records = [each for source in sources_in([arguments.table], print) for each in source.read()]
    past = sorted((a, c, int(date[:4])) for a, c, date in records if date < arguments.since)
    held = [each for each in records if arguments.since <= each.date < arguments.puzzles_since]
    puzzles = list(puzzles_of([each for each in records if each.date >= arguments.puzzles_since]))
    index = Index.build(past, load_words(personal=False), lambda _share: None)
    weights = fit_answers(held, index)
    weights = replace(weights, confidence=fit_confidence(puzzles, index, weights))
    save(weights, Path(shipped.__file__).with_suffix(".json"))


if __name__ == "__main__":
    main()
