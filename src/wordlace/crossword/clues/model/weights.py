"""Applies the weights that ship with wordlace. tools/fit_clues.py fits them on held-out clues."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from wordlace.crossword.clues.model.arrays import Bools, Floats

# By name, a feature's value for each example, or one value for them all.
Features = dict[str, Floats | Bools | float]

# The hidden layer of this many examples fits in the processor's cache.
_BLOCK_SIZE = 2048


class Network(NamedTuple):
    """A network with one layer of ReLUs. `hidden` has each feature's weights, by its name."""

    hidden: dict[str, list[float]]
    bias: list[float]
    output: list[float]

    def scores(self, features: Features) -> Floats:
        """The output for each example."""
        _check_names(self.hidden, features)
        varying = {name: row for name, row in features.items() if isinstance(row, np.ndarray)}
        shared = (np.multiply(self.hidden[n], v) for n, v in features.items() if n not in varying)
        bias = np.array(sum(shared, np.array(self.bias)), np.float32)[:, None]
        matrix = np.array([self.hidden[name] for name in varying], np.float32).T.copy()
        output = np.array(self.output, np.float32)
        scores = np.empty(len(next(iter(varying.values()))), np.float32)
        for start in range(0, len(scores), _BLOCK_SIZE):
            block = slice(start, start + _BLOCK_SIZE)
            layer = matrix @ np.array([row[block] for row in varying.values()], np.float32)
            layer += bias
            scores[block] = output @ np.maximum(layer, 0, out=layer)
        return scores


class Weights(NamedTuple):
    """The content of weights.json. Each dictionary is keyed by the names of features."""

    answers: Network
    """Gives the log odds of a known answer against the answer's being unseen."""
    segments: dict[str, float]
    """A log-linear model of how much likelier a clue makes a segment of an unseen answer."""
    unseen: dict[str, float]
    """A log-linear correction of the probability that the segments give an unseen answer."""
    phrases: Network
    """A further correction, for the rescoring."""
    rescoring: dict[str, float]
    """A log-linear model of how much likelier one near-solution is than another."""
    confidence: dict[str, float]
    """A logistic regression for the probability that a cell's letter is right."""
    model_rescoring: dict[str, float]
    model_confidence: dict[str, float]
    """The same two, for a solve with a language model."""


def weighted_sum(
    weights: Mapping[str, float], features: Features, dtype: type = np.float32
) -> Floats:
    """Multiply each feature by the weight of its name, and sum."""
    _check_names(weights, features)
    return np.array([weights[name] for name in features], np.float32) @ feature_matrix(
        features, dtype
    )


def feature_matrix(features: Features, dtype: type = np.float32) -> Floats:
    """A row for each feature, and a column for each example."""
    return np.array(np.broadcast_arrays(*features.values()), dtype)


@cache
def load_weights() -> Weights:
    parts = json.loads(files(__package__).joinpath("weights.json").read_bytes())
    return Weights(**parts | {name: Network(**parts[name]) for name in ("answers", "phrases")})


def _check_names(weights: Mapping[str, object], features: Features) -> None:
    if unmatched := weights.keys() ^ features.keys():
        raise KeyError(f"the features and weights.json differ in {sorted(unmatched)}")
