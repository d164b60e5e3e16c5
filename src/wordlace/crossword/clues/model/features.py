"""Computes the named features by which a clue's candidate answers, and segments, are scored.

weights.json has each feature's weights under the same name. The constant factors here only scale
the features to about 1, which helps the fit.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from wordlace.crossword.clues.model.arrays import Bools, Floats, SparseRows, one_hot
from wordlace.crossword.clues.model.embedding import suffix_ids
from wordlace.crossword.clues.model.index import Index
from wordlace.crossword.clues.model.terms import ParsedClue
from wordlace.crossword.clues.model.tokens import BLANK, phrase_contexts
from wordlace.crossword.clues.model.weights import Features
from wordlace.timing import check_cancelled

_BATCH_SIZE = 40
_SAME_CLUE_COSINE = 0.999


class ClueEvidence:
    """What the index says of one clue, whatever the length of its answer."""

    def __init__(self, index: Index, text: str, clue: ParsedClue, affinities: Floats) -> None:
        self.index, self.text, self.parsed, self.affinities = index, text, clue, affinities
        similar, self.cosines = index.neighbours.search(clue, index.terms)
        self.answers, self.uses = index.neighbours.answers[similar], index.neighbours.uses[similar]
        links, self._stem_count = index.associations, len(index.associations.idf)
        self._stems = sorted(set(clue.stems) - {-1})
        self.by_word = self._pmi("answer", links.answers, len(index.vocabulary))
        in_clue = np.zeros(self._stem_count, np.float32)
        in_clue[self._stems] = 1
        self.by_stem = {
            "stem_in_clue": in_clue,
            **self._pmi("answer_stem", links.answer_stems, self._stem_count),
            **self._pmi("clue_stem", links.clue_stems, self._stem_count),
            **self._pmi("cooccurring", links.cooccurring, self._stem_count),
            "stem_max_cosine": self._max_cosines(self.uses > 0),
            "definition_max_cosine": self._max_cosines(self.uses == 0),
            "following_pmi": self._adjacency(links.following, -1),
            "preceding_pmi": self._adjacency(links.preceding, 1),
        }

    def segment_features(self) -> Features:
        """Every feature of every segment. One that is not a word has only its suffix's affinity."""
        segments = self.index.segments
        stems, is_word = segments.stems.astype(np.intp), segments.stems >= 0
        meaning = self.affinities[self.index.embedding.stem_rows[stems]] * is_word
        return {
            "meaning_affinity": meaning,
            "positive_meaning_affinity": meaning.clip(0),
            **{name: values.take(stems) * is_word for name, values in self.by_stem.items()},
            "suffix_affinity": self.affinities[segments.suffix_rows].sum(0),
        }

    def _pmi(self, name: str, pmi: SparseRows, size: int) -> dict[str, Floats]:
        """A column's total PMI with the clue's stems, and the IDF-weighted share it has met."""
        total, coverage = np.zeros((2, size), np.float32)
        idf = self.index.associations.idf[self._stems]
        for stem, share in zip(self._stems, idf / idf.sum(), strict=True):
            columns, values = pmi[stem]
            np.add.at(total, columns, values / 6)
            np.add.at(coverage, columns, 2 * share)
        return {f"{name}_pmi": total, f"{name}_coverage": coverage}

    def _max_cosines(self, is_wanted: Bools) -> Floats:
        highest = np.zeros(self._stem_count, np.float32)
        stems = self.index.vocabulary.stems[self.answers[is_wanted]]
        np.maximum.at(highest, stems, 2 * self.cosines[is_wanted])
        return highest

    def _adjacency(self, pmi: SparseRows, offset: int) -> Floats:
        """The PMI with the stem at `offset` from the blank. With no blank, the best of any stem."""
        words, stems = self.parsed.words, self.parsed.stems
        if BLANK in words:
            position = words.index(BLANK) + offset
            stems = stems[max(position, 0) : position + 1]
        highest = np.zeros(self._stem_count, np.float32)
        for stem in stems:
            if stem >= 0:
                columns, values = pmi[stem]
                np.maximum.at(highest, columns, values / 4)
        return highest


def gather_evidence(index: Index, texts: Sequence[str]) -> Iterator[ClueEvidence]:
    """The evidence for each clue. One pass over the embedding's large table serves a batch."""
    for start in range(0, len(texts), _BATCH_SIZE):
        batch = texts[start : start + _BATCH_SIZE]
        clues = [index.terms.parse(text, index.vocabulary) for text in batch]
        affinities = index.embedding.affinities([clue.terms for clue in clues])
        for parts in zip(batch, clues, affinities, strict=True):
            check_cancelled()
            yield ClueEvidence(index, *parts)


class Candidates:
    """The vocabulary's words of one length, with the features that do not depend on the clue."""

    def __init__(self, index: Index, length: int) -> None:
        vocabulary, embedding = index.vocabulary, index.embedding
        self.index, self.length, self._ids = index, length, vocabulary.ids(length)
        self.words = vocabulary.words(length)
        self.one_hot = one_hot(self.words)
        self._stems = vocabulary.stems[self._ids].astype(np.intp)
        self._suffix_rows = suffix_ids(self.words).T.astype(np.intp) + 1
        self._word_rows = embedding.word_rows[self._ids].astype(np.intp)
        self._stem_rows = embedding.stem_rows[self._stems].astype(np.intp)
        uses, scores = vocabulary.uses[self._ids], vocabulary.scores[self._ids]
        self._word_features: Features = {
            "was_used": uses > 0,
            "uses": np.log1p(uses) / 3,
            "recent_uses": np.log1p(3 * vocabulary.recent_uses[self._ids]) / 3,
            "inflection_uses": np.log1p(vocabulary.stem_uses[self._stems] - uses) / 3,
            "clue_mentions": np.log1p(vocabulary.mentions[self._ids]) / 3,
            "is_listed": scores > 0,
            "list_score": scores / 50,
            "high_list_score": (scores / 25 - 2).clip(0),
            "library_size": vocabulary.library_size,
            "ends_in_s": self.words[:, -1] == ord("S") - ord("A"),
            "length": min(length, 16) / 5,
            "log_length": np.log(length / 6),
        }

    def features(self, evidence: ClueEvidence) -> Features:
        """Every feature of every word."""
        clue, affinities = evidence.parsed, evidence.affinities
        suffix = affinities[self._suffix_rows].sum(0)
        meaning = affinities[self._word_rows] + affinities[self._stem_rows]
        total = suffix + meaning
        return {
            **self._word_features,
            "clue_length": np.log1p(len(clue.words)) / 2,
            "clue_has_blank": BLANK in clue.words,
            "clue_is_question": "question" in clue.tags,
            "clue_is_speech": "speech" in clue.tags,
            "completes_phrase": self._completes_phrase(clue.words),
            **self._neighbour_features(evidence),
            **{name: values[self._ids] for name, values in evidence.by_word.items()},
            **{name: values.take(self._stems) for name, values in evidence.by_stem.items()},
            "suffix_affinity": suffix / 3,
            "meaning_affinity": meaning / 4,
            "affinity_below_best": (total - total.max(initial=0)).clip(-12) / 4,
        }

    def _neighbour_features(self, evidence: ClueEvidence) -> Features:
        fits = (evidence.answers >= self._ids.start) & (evidence.answers < self._ids.stop)
        words = evidence.answers[fits] - self._ids.start
        cosines, uses = evidence.cosines[fits], evidence.uses[fits]
        by_word = np.zeros(len(self.words), np.float32)
        np.maximum.at(by_word, words, cosines)

        def votes(weights: Floats) -> Floats:
            return np.log1p(np.bincount(words, weights, len(self.words)).astype(np.float32)) / 2

        return {
            "word_max_cosine": 2 * by_word,
            "overall_max_cosine": 2 * float(by_word.max(initial=0)),
            "same_clue_votes": votes(uses * (cosines > _SAME_CLUE_COSINE)),
            "close_clue_votes": votes(20 * uses * cosines**4),
            "similar_clue_votes": votes(5 * cosines**2),
        }

    def _completes_phrase(self, words: list[str]) -> Floats:
        """How many letters of the clue join each word to make a known phrase, as a logarithm."""
        vocabulary, joined = self.index.vocabulary, np.zeros(len(self.words), np.float32)
        for before, after in phrase_contexts(words):
            found = vocabulary.find(vocabulary.completions(before, self.length, after))
            np.maximum.at(joined, found[found >= 0], np.log(len(before + after)))
        return joined
