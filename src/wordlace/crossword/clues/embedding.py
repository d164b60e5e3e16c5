"""Learns vectors for clues and answers, such that a clue's lies along its answer's.

Each is the sum of the vectors of its features, as in fastText. Training tells a clue's own answer
from the others in its batch, so a product estimates how much likelier the clue makes an answer.
This is what knows that a plural clue has a plural answer, and that "Ohio city" is like "Akron".
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

from wordlace.crossword.clues.arrays import LETTERS, Flags, Floats, Ints, tally
from wordlace.crossword.clues.terms import Terms
from wordlace.crossword.clues.vocabulary import Vocabulary
from wordlace.words.spelling import MAX_WORD_LENGTH

# Training then takes about 12 seconds an epoch for a million clues.
_SIZE = 128
_BATCH = 512
_EPOCHS = 3
_RATE = 0.15
# Rarer terms and answers would only be learned by heart, which the neighbours do better.
_LEAST_STEMS, _LEAST_PAIRS, _LEAST_CLUES = 2, 8, 3
ENDINGS = LETTERS + LETTERS**2 + LETTERS**3


@dataclass(frozen=True)
class Embedding:
    """Row 0 of each table is zero, and stands for any feature that was too rare to learn."""

    term_rows: Ints
    term_vectors: Floats
    word_rows: Ints
    stem_rows: Ints
    answer_vectors: Floats
    """After row 0 come the endings, and then the words and the stems."""

    @classmethod
    def train(
        cls,
        terms: Terms,
        clues: csr_array,
        answers: Ints,
        vocabulary: Vocabulary,
        parts: csr_array,
        report: Callable[[float], None],
    ) -> Self:
        """`clues` has each clue's terms, and `parts` the stems that each word is joined from."""
        is_pair = np.arange(len(terms.counts)) >= terms.first_pair
        has_term = terms.counts >= np.where(is_pair, _LEAST_PAIRS, _LEAST_STEMS)
        every = np.arange(len(vocabulary))
        stems = parts + tally(every, vocabulary.stems, parts.shape)
        clue_counts = np.bincount(answers, minlength=len(vocabulary))
        has_word, has_stem = clue_counts >= _LEAST_CLUES, clue_counts @ stems >= _LEAST_STEMS
        ends = [endings(vocabulary.spelled(n)) for n in range(1, MAX_WORD_LENGTH + 1)]
        features = [
            tally(np.repeat(every, 3), np.concatenate(ends).ravel(), (len(every), ENDINGS)),
            tally(every, every, (len(every), len(every)))[:, has_word],
            stems[:, has_stem],
        ]
        tables = _fit(clues[:, has_term], hstack(features, "csr"), answers, report)
        return cls(
            term_rows=_rows(has_term, 0),
            term_vectors=tables[0],
            word_rows=_rows(has_word, ENDINGS),
            stem_rows=_rows(has_stem, ENDINGS + int(has_word.sum())),
            answer_vectors=tables[1],
        )

    def affinities(self, terms: Ints) -> Floats:
        """The product of a clue's vector with each row of `answer_vectors`."""
        rows = self.term_rows[terms]
        total = self.term_vectors[rows].sum(0, dtype=np.float32)
        products: Floats = self.answer_vectors @ (
            total / max(int(np.count_nonzero(rows)), 1) ** 0.5
        )
        return products


def endings(spelled: Ints) -> Ints:
    """For each word, the features of its last letter, its last two and its last three."""
    last = [spelled[:, max(-back, -spelled.shape[1])].astype(np.int32) for back in (1, 2, 3)]
    two = last[0] + LETTERS * last[1]
    return np.stack([last[0], LETTERS + two, LETTERS + LETTERS**2 + two + LETTERS**2 * last[2]], 1)


class _Table:
    """Vectors that learn by Adagrad, with one rate for each."""

    def __init__(self, count: int, chance: np.random.Generator) -> None:
        self.vectors = 0.02 * chance.standard_normal((count, _SIZE), np.float32)
        self._squares = np.full(count, 1e-2, np.float32)

    def encode(self, features: csr_array) -> Floats:
        self._rows, columns = np.unique(features.indices, return_inverse=True)
        shape = features.shape[0], len(self._rows)
        self._features = csr_array((features.data, columns, features.indptr), shape)
        self._read = self.vectors[self._rows]
        sums: Floats = self._features @ self._read
        return sums

    def descend(self, gradient: Floats, rate: float) -> None:
        steps = self._features.T @ gradient
        self._squares[self._rows] += np.einsum("ij,ij->i", steps, steps) / _SIZE
        steps *= (rate / np.sqrt(self._squares[self._rows]))[:, None]
        self.vectors[self._rows] = self._read - steps

    def finished(self) -> Floats:
        is_used = (self._squares > np.float32(1e-2))[:, None]
        return np.vstack([np.zeros((1, _SIZE), np.float32), self.vectors * is_used])


def _fit(
    clues: csr_array, words: csr_array, answers: Ints, report: Callable[[float], None]
) -> tuple[Floats, Floats]:
    chance = np.random.default_rng(0)
    clues = diags_array(np.diff(clues.indptr).clip(1).astype(np.float32) ** -0.5) @ clues
    asking, answering = _Table(clues.shape[1], chance), _Table(words.shape[1], chance)
    order = np.concatenate([chance.permutation(len(answers)) for _ in range(_EPOCHS)])
    for start in range(0, len(order), _BATCH):
        batch = order[start : start + _BATCH]
        asked, answered = asking.encode(clues[batch]), answering.encode(words[answers[batch]])
        errors = asked @ answered.T
        errors -= errors.max(1, keepdims=True)
        np.exp(errors.clip(-30, out=errors), out=errors)
        errors /= errors.sum(1, keepdims=True)
        errors[np.diag_indices(len(batch))] -= 1
        rate = _RATE * (1 - start / len(order))
        asking.descend(errors @ answered, rate)
        answering.descend(errors.T @ asked, rate)
        report(start / len(order))
    return asking.finished().astype(np.float16), answering.finished()


def _rows(is_kept: Flags, before: int) -> Ints:
    return np.where(is_kept, before + np.cumsum(is_kept), 0).astype(np.int32)
