"""A dual encoder: learns vectors for clues and answers, so that matching ones are close.

Each vector is the sum of its features' vectors, as in fastText. Training uses Adagrad and a softmax
loss with in-batch negatives, so a dot product (an "affinity") estimates how much likelier the clue
makes the answer. It learns that plural clues have plural answers, and that "Ohio city" suits AKRON.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

from wordlace.crossword.clues.model.arrays import ALPHABET_SIZE, Bools, Floats, Ints, count_pairs
from wordlace.crossword.clues.model.terms import Terms
from wordlace.crossword.clues.model.vocabulary import Vocabulary
from wordlace.words.spelling import MAX_WORD_LENGTH

# With these, an epoch takes about 12 seconds for a million clues.
_DIMENSIONS = 128
_BATCH_SIZE = 512
_EPOCHS = 3
_LEARNING_RATE = 0.15
# Rarer terms and answers would only be memorised, which the nearest neighbours do better.
_MIN_STEM_COUNT, _MIN_BIGRAM_COUNT, _MIN_ANSWER_COUNT = 2, 8, 3
_SUFFIX_COUNT = ALPHABET_SIZE + ALPHABET_SIZE**2 + ALPHABET_SIZE**3
# Rounding a vector's components to this many steps each side of 0 barely moves a dot product.
_QUANTIZATION_STEPS = 15
# This many vectors fit in the processor's cache as float32.
_BLOCK_ROWS = 2048


@dataclass(frozen=True)
class QuantizedVectors:
    """A table of vectors with a byte for each component, and a scale for each row."""

    codes: Ints
    scales: Floats

    @classmethod
    def of(cls, vectors: Floats) -> Self:
        scales = (np.abs(vectors).max(1) / _QUANTIZATION_STEPS).astype(np.float32)
        return cls(np.rint(vectors / scales.clip(1e-9)[:, None]).astype(np.int8), scales)

    def total(self, rows: Ints) -> Floats:
        return self.scales[rows] @ self.codes[rows].astype(np.float32)

    def products(self, vectors: Floats) -> Floats:
        """The dot product of each of `vectors` with each row."""
        products = np.empty((len(vectors), len(self.codes)), np.float32)
        for start in range(0, len(self.codes), _BLOCK_ROWS):
            rows = slice(start, start + _BLOCK_ROWS)
            products[:, rows] = vectors @ self.codes[rows].astype(np.float32).T * self.scales[rows]
        return products


@dataclass(frozen=True)
class Embedding:
    """Row 0 of each table of vectors is zero, and stands for any feature too rare to learn."""

    term_rows: Ints
    term_vectors: QuantizedVectors
    word_rows: Ints
    stem_rows: Ints
    answer_vectors: QuantizedVectors
    """After row 0 come the suffixes, then the words, then the stems."""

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
        """`clues` has each clue's terms, and `parts` the stems that make up each word."""
        is_bigram = np.arange(len(terms.counts)) >= terms.first_bigram
        has_term = terms.counts >= np.where(is_bigram, _MIN_BIGRAM_COUNT, _MIN_STEM_COUNT)
        size, words = len(vocabulary), np.arange(len(vocabulary))
        stems = parts + count_pairs(words, vocabulary.stems, parts.shape)
        counts = np.bincount(answers, minlength=size)
        has_word, has_stem = counts >= _MIN_ANSWER_COUNT, counts @ stems >= _MIN_STEM_COUNT
        ends = [suffix_ids(vocabulary.words(n)) for n in range(1, MAX_WORD_LENGTH + 1)]
        features = [
            count_pairs(np.repeat(words, 3), np.concatenate(ends).ravel(), (size, _SUFFIX_COUNT)),
            count_pairs(words, words, (size, size))[:, has_word],
            stems[:, has_stem],
        ]
        tables = _fit(clues[:, has_term], hstack(features, "csr"), answers, report)
        return cls(
            term_rows=_assign_rows(has_term, 0),
            term_vectors=tables[0],
            word_rows=_assign_rows(has_word, _SUFFIX_COUNT),
            stem_rows=_assign_rows(has_stem, _SUFFIX_COUNT + int(has_word.sum())),
            answer_vectors=tables[1],
        )

    def affinities(self, clues: Sequence[Ints]) -> Floats:
        """For each clue's terms, the dot product of their vector with each of `answer_vectors`."""
        vectors = []
        for terms in clues:
            rows = self.term_rows[terms]
            total = self.term_vectors.total(rows)
            vectors.append(total / max(int(np.count_nonzero(rows)), 1) ** 0.5)
        return self.answer_vectors.products(np.array(vectors))


def suffix_ids(words: Ints) -> Ints:
    """For each encoded word, the feature ids of its last letter, last two and last three."""
    last = [words[:, max(-back, -words.shape[1])].astype(np.int32) for back in (1, 2, 3)]
    base = ALPHABET_SIZE
    two = last[0] + base * last[1]
    return np.stack([last[0], base + two, base + base**2 + two + base**2 * last[2]], 1)


class _Encoder:
    """An embedding bag that is trained by row-wise Adagrad. `backward` follows each `forward`."""

    def __init__(self, count: int, rng: np.random.Generator) -> None:
        self._vectors = 0.02 * rng.standard_normal((count, _DIMENSIONS), np.float32)
        self._squared_gradients = np.full(count, 1e-2, np.float32)

    def forward(self, features: csr_array) -> Floats:
        self._rows, columns = np.unique(features.indices, return_inverse=True)
        shape = features.shape[0], len(self._rows)
        self._features = csr_array((features.data, columns, features.indptr), shape)
        self._batch_vectors = self._vectors[self._rows]
        sums: Floats = self._features @ self._batch_vectors
        return sums

    def backward(self, gradient: Floats, rate: float) -> None:
        steps = self._features.T @ gradient
        self._squared_gradients[self._rows] += np.einsum("ij,ij->i", steps, steps) / _DIMENSIONS
        steps *= (rate / np.sqrt(self._squared_gradients[self._rows]))[:, None]
        self._vectors[self._rows] = self._batch_vectors - steps

    def table(self) -> QuantizedVectors:
        is_trained = (self._squared_gradients > np.float32(1e-2))[:, None]
        return QuantizedVectors.of(np.pad(self._vectors * is_trained, ((1, 0), (0, 0))))


def _fit(
    clues: csr_array, words: csr_array, answers: Ints, report: Callable[[float], None]
) -> tuple[QuantizedVectors, QuantizedVectors]:
    rng = np.random.default_rng(0)
    clues = diags_array(np.diff(clues.indptr).clip(1).astype(np.float32) ** -0.5) @ clues
    clue_encoder, answer_encoder = _Encoder(clues.shape[1], rng), _Encoder(words.shape[1], rng)
    order = np.concatenate([rng.permutation(len(answers)) for _ in range(_EPOCHS)])
    for start in range(0, len(order), _BATCH_SIZE):
        batch = order[start : start + _BATCH_SIZE]
        clue_vectors = clue_encoder.forward(clues[batch])
        answer_vectors = answer_encoder.forward(words[answers[batch]])
        errors = clue_vectors @ answer_vectors.T  # Turned in place into softmax minus identity.
        errors -= errors.max(1, keepdims=True)
        np.exp(errors.clip(-30, out=errors), out=errors)
        errors /= errors.sum(1, keepdims=True)
        errors[np.diag_indices(len(batch))] -= 1
        rate = _LEARNING_RATE * (1 - start / len(order))
        clue_encoder.backward(errors @ answer_vectors, rate)
        answer_encoder.backward(errors.T @ clue_vectors, rate)
        report(start / len(order))
    return clue_encoder.table(), answer_encoder.table()


def _assign_rows(is_kept: Bools, offset: int) -> Ints:
    return np.where(is_kept, offset + np.cumsum(is_kept), 0).astype(np.int32)
