"""Trains the models on a library's clues and WordNet's, and holds them together as its index."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from wordlace.crossword.clues.ingest.records import Use
from wordlace.crossword.clues.model.arrays import Ints
from wordlace.crossword.clues.model.associations import Associations
from wordlace.crossword.clues.model.corpus import Corpus, Ragged
from wordlace.crossword.clues.model.embedding import Embedding
from wordlace.crossword.clues.model.glosses import dictionary_clues
from wordlace.crossword.clues.model.neighbours import Neighbours
from wordlace.crossword.clues.model.ngrams import Ngrams
from wordlace.crossword.clues.model.segmentation import Segments
from wordlace.crossword.clues.model.terms import Terms, index_terms
from wordlace.crossword.clues.model.tokens import BLANK
from wordlace.crossword.clues.model.vocabulary import Vocabulary, build_vocabulary
from wordlace.crossword.clues.model.word_pairs import WordPairs
from wordlace.words.wordlist import WordList


@dataclass(frozen=True)
class Index:
    """Every model is a dataclass of arrays, so that it can be saved without pickling."""

    vocabulary: Vocabulary
    terms: Terms
    neighbours: Neighbours
    associations: Associations
    embedding: Embedding
    segments: Segments
    ngrams: Ngrams
    phrase_pairs: WordPairs
    """From the known phrases."""
    clue_pairs: WordPairs
    """From the text of the clues."""
    trained_rows: Ints
    """How many clues the models learned from. Any others were folded in later."""

    @classmethod
    def build(cls, uses: Iterable[Use], listed: WordList, report: Callable[[float], None]) -> Self:
        """Train on uses that are sorted by answer and clue. `report` gets the fraction done."""
        corpus = Corpus.of(uses, dictionary_clues(listed))
        report(0.2)
        vocabulary, answers, text = build_vocabulary(corpus, listed)
        report(0.25)
        segments = Segments.train(vocabulary)
        phrases = segments.split_phrases(vocabulary)
        parts = segments.parts(phrases, vocabulary)
        word_segments = np.array([segments.id_of(word) for word in corpus.words], np.int32)
        clue_segments = Ragged(word_segments[corpus.text.values], corpus.text.rows)
        report(0.3)
        blank = vocabulary.stem_ids.get(BLANK, -1)
        associations = Associations.of(text, blank, answers, vocabulary.stems, parts)
        report(0.35)
        terms, clues = index_terms(corpus, text)
        report(0.4)
        return cls(
            vocabulary=vocabulary,
            terms=terms,
            neighbours=Neighbours.of(terms, clues, answers, corpus.uses),
            associations=associations,
            segments=segments,
            phrase_pairs=WordPairs.train(*phrases.bigrams(), segments),
            clue_pairs=WordPairs.train(*clue_segments.bigrams(), segments),
            trained_rows=np.array(len(answers)),
            ngrams=Ngrams.train(vocabulary),
            embedding=Embedding.train(
                terms, clues, answers, vocabulary, parts, lambda done: report(0.4 + 0.6 * done)
            ),
        )
