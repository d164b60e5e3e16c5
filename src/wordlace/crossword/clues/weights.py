"""The few numbers that ship with wordlace. tools/fit_clues.py fits them on held-out clues."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from wordlace.crossword.clues.arrays import Floats


@dataclass(frozen=True)
class Weights:
    """They say how to weigh the evidence, and hold no clue or answer."""

    hidden: Floats
    bias: Floats
    output: Floats
    """A network of one hidden layer, from an answer's features to its odds against the unseen."""
    pieces: Floats
    """From a piece's features to how much likelier the clue makes it."""
    confidence: Floats
    """A logistic regression, from a cell's features to the chance that it is right."""

    def log_odds(self, features: Floats) -> Floats:
        """For each column of features."""
        layer = self.hidden @ features
        layer += self.bias[:, None]
        odds: Floats = self.output @ np.maximum(layer, 0, out=layer)
        return odds


@cache
def fitted() -> Weights:
    """The shipped ones."""
    fields = json.loads(files(__package__).joinpath("weights.json").read_bytes())
    return Weights(**{name: np.array(values, np.float32) for name, values in fields.items()})
