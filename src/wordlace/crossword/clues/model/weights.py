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


class Weights(NamedTuple):
    """The content of weights.json. Each dictionary is keyed by the names of features."""

    hidden: dict[str, list[float]]
    bias: list[float]
    output: list[float]
    """With `hidden` and `bias`, a network of one ReLU layer that scores candidate answers."""
    segments: dict[str, float]
    """A log-linear model of how much likelier a clue makes a segment of an unseen answer."""
    rescoring: dict[str, float]
    """A log-linear model of how much likelier one near-solution is than another."""
    confidence: dict[str, float]
    """A logistic regression for the probability that a cell's letter is right."""
    model_rescoring: dict[str, float]
    model_confidence: dict[str, float]
    """The same two, for a solve with a language model."""

    def log_odds(self, features: Features) -> Floats:
        """The log odds of each candidate against the answer's being unseen."""
        layer = weighted_sum(self.hidden, features)
        layer += np.array(self.bias, np.float32)[:, None]
        odds: Floats = np.array(self.output, np.float32) @ np.maximum(layer, 0, out=layer)
        return odds


def weighted_sum(
    weights: Mapping[str, float | list[float]], features: Features, dtype: type = np.float32
) -> Floats:
    """Multiply each feature by the weight, or the column of weights, of its name, and sum."""
    if unmatched := weights.keys() ^ features.keys():
        raise KeyError(f"the features and weights.json differ in {sorted(unmatched)}")
    matrix = np.array([weights[name] for name in features], np.float32).T.copy()
    return matrix @ feature_matrix(features, dtype)


def feature_matrix(features: Features, dtype: type = np.float32) -> Floats:
    """A row for each feature, and a column for each example."""
    return np.array(np.broadcast_arrays(*features.values()), dtype)


@cache
def load_weights() -> Weights:
    return Weights(**json.loads(files(__package__).joinpath("weights.json").read_bytes()))
