"""All that is learned from a library, and how it is built."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from wordlace.crossword.clues.associations import Associations
from wordlace.crossword.clues.corpus import Corpus, Ragged, Use
from wordlace.crossword.clues.embedding import Embedding
from wordlace.crossword.clues.neighbours import Neighbours
from wordlace.crossword.clues.ngrams import Ngrams
from wordlace.crossword.clues.pieces import Pieces
from wordlace.crossword.clues.terms import Terms, index_terms
from wordlace.crossword.clues.text import BLANK, stem
from wordlace.crossword.clues.vocabulary import Vocabulary
from wordlace.words.wordlist import WordList


@dataclass(frozen=True)
class Index:
    """Each part is made of arrays alone, so that it can be saved as they are."""

    vocabulary: Vocabulary
    terms: Terms
    neighbours: Neighbours
    associations: Associations
    embedding: Embedding
    pieces: Pieces
    ngrams: Ngrams

    @classmethod
    def build(cls, uses: Iterable[Use], listed: WordList, report: Callable[[float], None]) -> Self:
        """Learn from uses that are sorted by answer and clue. `report` hears the share done."""
        corpus = Corpus.of(uses)
        report(0.2)
        vocabulary = Vocabulary.of(corpus, listed)
        numbers, stem_numbers = vocabulary.numbers(), vocabulary.stem_numbers
        answers = np.array([numbers[answer] for answer in corpus.answers], np.int32)
        del numbers
        report(0.23)
        stems = np.array([stem_numbers[stem(word)] for word in corpus.words], np.int32)
        text = Ragged(stems[corpus.text.values], corpus.text.rows)
        report(0.25)
        pieces = Pieces.learn(vocabulary)
        parts = pieces.parts(vocabulary)
        report(0.3)
        blank = stem_numbers.get(BLANK, -1)
        associations = Associations.of(text, blank, answers, vocabulary.stems, parts)
        report(0.35)
        terms, clues = index_terms(corpus, text)
        report(0.4)
        return cls(
            vocabulary=vocabulary,
            terms=terms,
            neighbours=Neighbours.of(terms, clues, answers, corpus.uses),
            associations=associations,
            pieces=pieces,
            ngrams=Ngrams.learn(vocabulary),
            embedding=Embedding.train(
                terms, clues, answers, vocabulary, parts, lambda done: report(0.4 + 0.6 * done)
            ),
        )
