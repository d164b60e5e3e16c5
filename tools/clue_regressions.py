"""Solves held-out puzzles, to fit the rescoring and the confidence by logistic regression."""

import pickle
import shelve
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from clue_network import by_name
from wordlace.crossword import Question, Scorer, read_crossword
from wordlace.crossword.clues.decode.confidence import cell_features
from wordlace.crossword.clues.decode.decoder import Decoding
from wordlace.crossword.clues.decode.local_search import Edit
from wordlace.crossword.clues.decode.problem import build_problem
from wordlace.crossword.clues.decode.rescoring import Rescorer
from wordlace.crossword.clues.decode.stretching import decode_stretched
from wordlace.crossword.clues.model.arrays import Bools, Ints, encode
from wordlace.crossword.clues.model.distribution import AnswerDistribution
from wordlace.crossword.clues.model.index import Index
from wordlace.crossword.clues.model.priors import Priors
from wordlace.crossword.clues.model.weights import Features, Weights, feature_matrix

# Few edits mend a grid, so the rescoring's minor weights are held near 0.
RESCORING_PENALTY, MAJOR_FEATURES = 25, ("prior", "correction", "letter_rarity", "model")
THINNING = 7

Sample = tuple[Features, Bools]


class Case(NamedTuple):
    """A puzzle's file, the index to solve it with, and where to keep its first pass."""

    path: Path
    library: Index
    cache: Path
    has_whole_library: bool

    def first_pass(self, weights: Weights) -> tuple[Decoding, Ints]:
        """The decoding with the true rebuses pinned, and its cells' true letters."""
        puzzle, priors = read_crossword(self.path), Priors(self.library, weights)
        problem = build_problem(puzzle, {})
        texts = [puzzle.grid[at].letters for at in problem.cells]
        texts = [text if text.isascii() and text.isalpha() else "X" for text in texts]
        if not self.cache.exists():
            runs = {cell: (text, text) for cell, text in enumerate(texts) if len(text) > 1}
            decoding = decode_stretched(problem, priors, runs).decoding
            with self.cache.open("wb") as file:
                _Pickler(file).dump(decoding)
        else:
            priors.prepare((clue, len(cells)) for cells, clue in problem.slots.values())
            with self.cache.open("rb") as file:
                reader = _Unpickler(file)
                reader.priors = priors
                decoding = reader.load()
        letters = "".join([text[0] for text in texts] + [text[1:] for text in texts])
        return decoding, encode([letters])[0]


class _Pickler(pickle.Pickler):
    """Leaves out the distributions, which are large, and quick to make again."""

    def persistent_id(self, obj: Any) -> tuple[str, int] | None:
        return (obj.clue, obj.candidates.length) if isinstance(obj, AnswerDistribution) else None


class _Unpickler(pickle.Unpickler):
    priors: Priors

    def persistent_load(self, pid: Any) -> AnswerDistribution:
        return self.priors.of(*pid)


class CachedScorer:
    """Keeps another scorer's results in a file."""

    def __init__(self, scorer: Scorer, path: Path) -> None:
        self._scorer, self._path = scorer, str(path)

    def first_words(self, clues: Sequence[str]) -> tuple[list[str], Sequence[Sequence[float]]]:
        return self._scorer.first_words(clues)

    def score(self, questions: Sequence[Question]) -> list[list[float]]:
        with shelve.open(self._path) as known:
            new = [
                Question(clue, missing)
                for clue, answers in questions
                if (missing := [each for each in answers if f"{clue}\n{each}" not in known])
            ]
            for (clue, answers), logs in zip(new, self._scorer.score(new), strict=True):
                known.update(zip([f"{clue}\n{each}" for each in answers], logs, strict=True))
            return [[known[f"{clue}\n{each}"] for each in answers] for clue, answers in questions]


def fit_rescoring(
    cases: Sequence[Case], weights: Weights, scorer: Scorer | None
) -> dict[str, float]:
    """The weights that choose among near-solutions, with or without a scorer."""
    samples = [edit_sample(case, weights, scorer) for case in cases if case.has_whole_library]
    return regress(samples, RESCORING_PENALTY)


def fit_confidence(
    cases: Sequence[Case], weights: Weights, scorer: Scorer | None
) -> dict[str, float]:
    """The weights that tell whether a letter is right, with or without a scorer."""
    samples = [cell_sample(case, weights, scorer) for case in cases]
    right = [each[1] for each, case in zip(samples, cases, strict=True) if case.has_whole_library]
    share, perfect = np.concatenate(right).mean(), sum(map(all, right))
    print(f"{share:.2%} of letters right, and {perfect} of {len(right)} puzzles perfect")
    pairs = zip(samples, cases, strict=True)
    return regress([each if case.has_whole_library else thinned(each) for each, case in pairs], 1)


def edit_sample(case: Case, weights: Weights, scorer: Scorer | None) -> Sample:
    """The features of the edits that lead to or from right answers, and whether they lead to."""
    decoding, truth = case.first_pass(weights)
    rescorer, search = Rescorer(decoding, weights), decoding.search
    edits = rescorer.read(rescorer.run(), scorer) if scorer else rescorer.near_solutions()

    def is_right(edit: Edit, letters: Ints) -> bool:
        changed = search.entries_at(cell for cell, _ in edit)
        return all((letters == truth)[decoding.entries[each].cells].all() for each in changed)

    mends = {edit: is_right(edit, search.edited(edit)) for edit in edits}
    edits = [edit for edit in edits if mends[edit] or is_right(edit, search.letters)]
    features = rescorer.differences(edits, with_model=scorer is not None) if edits else {}
    return features, np.array([mends[edit] for edit in edits], bool)


def cell_sample(case: Case, weights: Weights, scorer: Scorer | None) -> Sample:
    """The features of a solved grid's cells, and whether each is right."""
    decoding, truth = case.first_pass(weights)
    rescorer = Rescorer(decoding, weights)
    gains = rescorer.run()
    features = cell_features(decoding, rescorer.run(scorer) if scorer else gains)
    return features, decoding.search.letters == truth


def thinned(sample: Sample) -> Sample:
    """A few of the cells. A small library's many errors would otherwise decide the whole fit."""
    features, labels = sample
    columns = feature_matrix(features, float)[:, ::THINNING]
    return dict(zip(features, columns, strict=True)), labels[::THINNING]


def regress(samples: Sequence[Sample], penalty: float) -> dict[str, float]:
    """Newton's method, with an L2 penalty, which is 1 for the major features."""
    samples = [sample for sample in samples if sample[0]]
    matrix = np.hstack([feature_matrix(features, float) for features, _ in samples])
    labels, names = np.concatenate([labels for _, labels in samples]), list(samples[0][0])
    fitted = np.zeros(len(names))
    ridge = np.diag([1 if name in MAJOR_FEATURES else penalty for name in names])
    for _ in range(30):
        probabilities = expit(fitted @ matrix)
        hessian = (matrix * probabilities * (1 - probabilities)) @ matrix.T + ridge
        fitted += np.linalg.solve(hessian, matrix @ (labels - probabilities) - ridge @ fitted)
    return by_name(names, fitted)
