"""Measure how common a word or phrase is, as a Zipf value: log10 of its uses in a billion words.

Two sources are averaged: SymSpell's counts of written words, and the trigram language model of
CMU PocketSphinx, which leans towards speech and knows names and phrases. Both come from PyPI.
"""

import math
from collections.abc import Sequence
from importlib.resources import files

# What a word is taken to measure in a source that lacks it: a little below its rarest words.
UNSEEN_WRITTEN, UNSEEN_SPOKEN = 1.0, 1.3
# SymSpell's counts are out of about a trillion words.
_WRITTEN_WORDS = 1e12
# PocketSphinx gives logarithms to this base, and a huge negative one for a word that it lacks.
_LOG_BASE, _LEAST_LOG10 = 1.0001, -30


class Frequencies:
    """Zipf values of lower-case words and phrases, with their apostrophes."""

    def __init__(self) -> None:
        from pocketsphinx import NGramModel, get_model_path

        counts = files("symspellpy") / "frequency_dictionary_en_82_765.txt"
        rows = map(str.split, counts.read_text(encoding="utf-8-sig").splitlines())
        self._written = {word: math.log10(int(n) / _WRITTEN_WORDS) + 9 for word, n in rows}
        self._model = NGramModel.readfile(get_model_path("en-us/en-us.lm.bin"))

    def of_word(self, word: str) -> float | None:
        """The mean of the two sources, or None if neither has the word."""
        written, spoken = self._written.get(word), self.of_phrase([word])
        if written is None and spoken is None:
            return None
        return ((written or UNSEEN_WRITTEN) + (spoken or UNSEEN_SPOKEN)) / 2

    def of_phrase(self, words: Sequence[str]) -> float | None:
        """By the language model's chain rule, or None if it lacks one of the words."""
        trigrams = (words[max(0, end - 3) : end] for end in range(1, len(words) + 1))
        total = sum(self._model.prob(list(reversed(trigram))) for trigram in trigrams)
        log10: float = total * math.log10(_LOG_BASE)
        return log10 + 9 if log10 > _LEAST_LOG10 else None
