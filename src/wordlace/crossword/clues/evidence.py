"""What the library says for each answer of a length, given one clue: a row of features."""

from collections.abc import Iterator

import numpy as np

from wordlace.crossword.clues.arrays import Flags, Floats, Ints, Rows, one_hot
from wordlace.crossword.clues.embedding import endings
from wordlace.crossword.clues.index import Index
from wordlace.crossword.clues.terms import Reading
from wordlace.crossword.clues.text import BLANK

_SAME = 0.999

# The divisors below only bring each feature near to 1, which suits the fit.
Feature = Floats | Flags | float


class Candidates:
    """The vocabulary's words of one length, with what is known of them whatever the clue."""

    def __init__(self, index: Index, length: int) -> None:
        vocabulary, embedding = index.vocabulary, index.embedding
        self.index, self.length, self.span = index, length, vocabulary.span(length)
        self.spelled = vocabulary.spelled(length)
        self.letters = one_hot(self.spelled)
        self._stems = vocabulary.stems[self.span].astype(np.intp)
        self._endings = endings(self.spelled).T.astype(np.intp) + 1
        self._word_rows = embedding.word_rows[self.span].astype(np.intp)
        self._stem_rows = embedding.stem_rows[self._stems].astype(np.intp)
        uses, scores = vocabulary.uses[self.span], vocabulary.scores[self.span]
        family_uses = np.bincount(vocabulary.stems, vocabulary.uses)[self._stems]
        self._fixed: list[Feature] = [
            uses > 0,
            np.log1p(uses) / 3,
            np.log1p(3 * vocabulary.recent_uses[self.span]) / 3,
            np.log1p(family_uses - uses) / 3,
            np.log1p(vocabulary.mentions[self.span]) / 3,
            scores > 0,
            scores / 50,
            self.spelled[:, -1] == ord("S") - ord("A"),
            min(length, 16) / 5,
            np.log(length / 6),
        ]

    def features(self, reading: Reading, affinities: Floats) -> Floats:
        """A row for each feature, and a column for each word."""
        rows = [
            *self._fixed,
            *self._of_clue(reading),
            *self._of_neighbours(reading),
            *self._of_associations(reading),
            *self._of_embedding(affinities),
        ]
        features = np.empty((len(rows), len(self.spelled)), np.float32)
        for feature, row in zip(features, rows, strict=True):
            feature[:] = row
        return features

    def _of_clue(self, reading: Reading) -> Iterator[Feature]:
        yield np.log1p(len(reading.words)) / 2
        yield BLANK in reading.words
        yield "question" in reading.marks
        yield "speech" in reading.marks
        yield np.isin(self._stems, reading.stems, kind="sort")  # A clue does not give itself away.

    def _of_neighbours(self, reading: Reading) -> Iterator[Feature]:
        neighbours, vocabulary = self.index.neighbours, self.index.vocabulary
        clues, cosines = neighbours.near(reading, self.index.terms)
        answers, uses = neighbours.answers[clues], neighbours.uses[clues]
        by_family = np.zeros(len(self.index.associations.rarity), np.float32)
        np.maximum.at(by_family, vocabulary.stems[answers], cosines)
        yield 2 * by_family[self._stems]
        fit = (answers >= self.span.start) & (answers < self.span.stop)
        words, cosines, uses = answers[fit] - self.span.start, cosines[fit], uses[fit]
        nearest = np.zeros(len(self.spelled), np.float32)
        np.maximum.at(nearest, words, cosines)
        yield 2 * nearest
        yield 2 * float(nearest.max(initial=0))
        for votes in (uses * (cosines > _SAME), 20 * uses * cosines**4, 5 * cosines**2):
            yield np.log1p(np.bincount(words, votes, len(self.spelled)).astype(np.float32)) / 2

    def _of_associations(self, reading: Reading) -> Iterator[Feature]:
        links = self.index.associations
        stems = _known_stems(reading)
        yield from _votes(links.answers, stems, links.rarity, self.span, len(self.index.vocabulary))
        for rows in (links.families, links.clued_by, links.company):
            yield from _votes(rows, stems, links.rarity, self._stems, len(links.rarity))
        gap = reading.words.index(BLANK) if BLANK in reading.words else None
        for rows, step in ((links.after, -1), (links.before, 1)):
            beside = stems if gap is None else reading.stems[max(gap + step, 0) : gap + step + 1]
            strongest = np.zeros(len(links.rarity), np.float32)
            for stem in beside:
                if stem >= 0:
                    np.maximum.at(strongest, *rows[stem])
            yield strongest[self._stems] / 4

    def _of_embedding(self, affinities: Floats) -> Iterator[Feature]:
        ending = affinities[self._endings].sum(0)
        meaning = affinities[self._word_rows] + affinities[self._stem_rows]
        total = ending + meaning
        yield ending / 3
        yield meaning / 4
        yield (total - total.max(initial=0)).clip(-12) / 4


def piece_features(index: Index, reading: Reading, affinities: Floats) -> Floats:
    """The same for the pieces of an unseen answer. The last row counts only for its last piece."""
    links, pieces = index.associations, index.pieces
    is_word, stems = pieces.stems >= 0, _known_stems(reading)
    meaning = affinities[index.embedding.stem_rows[pieces.stems]]
    rows = [meaning, meaning.clip(0), np.isin(pieces.stems, stems, kind="sort")]
    for each in (links.families, links.clued_by, links.company):
        rows += _votes(each, stems, links.rarity, pieces.stems, len(links.rarity))
    ending = affinities[pieces.endings].sum(0)
    return np.vstack([np.array(rows, np.float32) * is_word, ending])


def _known_stems(reading: Reading) -> list[int]:
    return sorted({stem for stem in reading.stems if stem >= 0})


def _votes(
    rows: Rows, stems: list[int], rarity: Floats, own: Ints | slice, size: int
) -> list[Floats]:
    """The strength of all the clue's stems, and the share of their rarity that has any."""
    strength, cover = np.zeros((2, size), np.float32)
    for stem in stems:
        targets, values = rows[stem]
        np.add.at(strength, targets, values)
        np.add.at(cover, targets, rarity[stem] / rarity[stems].sum())
    return [strength[own] / 6, 2 * cover[own]]
