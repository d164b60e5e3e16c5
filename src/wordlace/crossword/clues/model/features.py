"""Computes the named features by which a clue's candidate answers, and segments, are scored.

weights.json has each feature's weights under the same name. The constant factors here only scale
the features to about 1, which helps the fit.
"""

import numpy as np

from wordlace.crossword.clues.model.arrays import Floats, Ints, SparseRows, one_hot
from wordlace.crossword.clues.model.associations import Associations
from wordlace.crossword.clues.model.embedding import suffix_ids
from wordlace.crossword.clues.model.index import Index
from wordlace.crossword.clues.model.terms import ParsedClue
from wordlace.crossword.clues.model.tokens import BLANK
from wordlace.crossword.clues.model.weights import Features

_SAME_CLUE_COSINE = 0.999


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
        stem_uses = np.bincount(vocabulary.stems, vocabulary.uses)[self._stems]
        self._word_features: Features = {
            "was_used": uses > 0,
            "uses": np.log1p(uses) / 3,
            "recent_uses": np.log1p(3 * vocabulary.recent_uses[self._ids]) / 3,
            "inflection_uses": np.log1p(stem_uses - uses) / 3,
            "clue_mentions": np.log1p(vocabulary.mentions[self._ids]) / 3,
            "is_listed": scores > 0,
            "list_score": scores / 50,
            "ends_in_s": self.words[:, -1] == ord("S") - ord("A"),
            "length": min(length, 16) / 5,
            "log_length": np.log(length / 6),
        }

    def features(self, clue: ParsedClue, affinities: Floats) -> Features:
        """Every feature of every word. `affinities` are the embedding's, for this clue."""
        suffix = affinities[self._suffix_rows].sum(0)
        meaning = affinities[self._word_rows] + affinities[self._stem_rows]
        total = suffix + meaning
        links, word_count = self.index.associations, len(self.index.vocabulary)
        return {
            **self._word_features,
            "clue_length": np.log1p(len(clue.words)) / 2,
            "clue_has_blank": BLANK in clue.words,
            "clue_is_question": "question" in clue.tags,
            "clue_is_speech": "speech" in clue.tags,
            "stem_in_clue": np.isin(self._stems, clue.stems, kind="sort"),
            **self._neighbour_features(clue),
            **_pmi_features("answer", links.answers, clue, links.idf, self._ids, word_count),
            **_stem_features(links, clue, self._stems),
            "following_pmi": self._adjacency(links.following, clue, -1),
            "preceding_pmi": self._adjacency(links.preceding, clue, 1),
            "suffix_affinity": suffix / 3,
            "meaning_affinity": meaning / 4,
            "affinity_below_best": (total - total.max(initial=0)).clip(-12) / 4,
        }

    def _neighbour_features(self, clue: ParsedClue) -> Features:
        neighbours, vocabulary = self.index.neighbours, self.index.vocabulary
        similar, cosines = neighbours.search(clue, self.index.terms)
        answers, uses = neighbours.answers[similar], neighbours.uses[similar]
        by_stem = np.zeros(len(vocabulary.stem_ids), np.float32)
        np.maximum.at(by_stem, vocabulary.stems[answers], cosines)
        fits = (answers >= self._ids.start) & (answers < self._ids.stop)
        words, cosines, uses = answers[fits] - self._ids.start, cosines[fits], uses[fits]
        by_word = np.zeros(len(self.words), np.float32)
        np.maximum.at(by_word, words, cosines)

        def votes(weights: Floats) -> Floats:
            return np.log1p(np.bincount(words, weights, len(self.words)).astype(np.float32)) / 2

        return {
            "stem_max_cosine": 2 * by_stem[self._stems],
            "word_max_cosine": 2 * by_word,
            "overall_max_cosine": 2 * float(by_word.max(initial=0)),
            "same_clue_votes": votes(uses * (cosines > _SAME_CLUE_COSINE)),
            "close_clue_votes": votes(20 * uses * cosines**4),
            "similar_clue_votes": votes(5 * cosines**2),
        }

    def _adjacency(self, pmi: SparseRows, clue: ParsedClue, offset: int) -> Floats:
        """The PMI with the stem at `offset` from the blank. With no blank, the best of any stem."""
        stems = clue.stems
        if BLANK in clue.words:
            position = clue.words.index(BLANK) + offset
            stems = stems[max(position, 0) : position + 1]
        highest = np.zeros(len(self.index.vocabulary.stem_ids), np.float32)
        for stem in stems:
            if stem >= 0:
                np.maximum.at(highest, *pmi[stem])
        return highest[self._stems] / 4


def segment_features(index: Index, clue: ParsedClue, affinities: Floats) -> Features:
    """Every feature of every segment. One that is not a word has only its suffix's affinity."""
    stems = index.segments.stems
    is_word, meaning = stems >= 0, affinities[index.embedding.stem_rows[stems]]
    features = {
        "meaning_affinity": meaning,
        "positive_meaning_affinity": meaning.clip(0),
        "stem_in_clue": np.isin(stems, clue.stems, kind="sort"),
        **_stem_features(index.associations, clue, stems),
    }
    suffix = affinities[index.segments.suffix_rows].sum(0)
    return {name: row * is_word for name, row in features.items()} | {"suffix_affinity": suffix}


def _stem_features(links: Associations, clue: ParsedClue, stems: Ints) -> Features:
    shared = clue, links.idf, stems, len(links.idf)
    return (
        _pmi_features("answer_stem", links.answer_stems, *shared)
        | _pmi_features("clue_stem", links.clue_stems, *shared)
        | _pmi_features("cooccurring", links.cooccurring, *shared)
    )


def _pmi_features(
    name: str, pmi: SparseRows, clue: ParsedClue, idf: Floats, wanted: Ints | slice, size: int
) -> Features:
    """A column's total PMI with the clue's stems, and the IDF-weighted share that it has met."""
    stems = sorted(set(clue.stems) - {-1})
    total, coverage = np.zeros((2, size), np.float32)
    for stem in stems:
        columns, values = pmi[stem]
        np.add.at(total, columns, values)
        np.add.at(coverage, columns, idf[stem] / idf[stems].sum())
    return {f"{name}_pmi": total[wanted] / 6, f"{name}_coverage": 2 * coverage[wanted]}
