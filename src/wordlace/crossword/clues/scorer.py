"""The interface between the solver and a language model."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

# The solver takes any lower log probability, such as minus infinity, as this.
MIN_LOG_PROBABILITY = -1000.0


class Question(NamedTuple):
    """A `clue`, and some `answers` to it as a reader would write them, such as "Here We Are"."""

    clue: str
    answers: Sequence[str]


class Scorer(Protocol):
    """Judges answers to clues. `load_language_model` makes one."""

    def score(self, questions: Sequence[Question]) -> list[list[float]]:
        """For each of the `questions`, each answer's natural log probability given the clue."""
        ...

    def first_words(self, clues: Sequence[str]) -> tuple[list[str], Sequence[Sequence[float]]]:
        """Some words in the letters A to Z, and their log probabilities for each of the `clues`.

        That is the probability that the clue's answer starts with the word, or is it.
        """
        ...
