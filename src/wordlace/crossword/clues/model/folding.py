"""Folds new clues and words into a trained index, in seconds.

As in latent semantic indexing, folding in leaves what was learned alone. The new answers become
candidates and the new clues become neighbours, while the associations, the embedding and the
phrase models only make room for the new ids.
"""

from collections.abc import Iterable
from dataclasses import fields, replace

import numpy as np
from scipy.sparse import csc_array, vstack

from wordlace.crossword.clues.ingest.records import Use
from wordlace.crossword.clues.model import arrays
from wordlace.crossword.clues.model.arrays import Ints, SparseRows
from wordlace.crossword.clues.model.associations import Associations
from wordlace.crossword.clues.model.corpus import Corpus, Ragged
from wordlace.crossword.clues.model.index import Index
from wordlace.crossword.clues.model.neighbours import Neighbours
from wordlace.crossword.clues.model.terms import Terms, term_codes
from wordlace.crossword.clues.model.vocabulary import extend_vocabulary
from wordlace.words.wordlist import WordList


def fold_in(index: Index, uses: Iterable[Use], listed: WordList) -> Index:
    """The index with more clues, and with `listed` as its word list."""
    corpus = Corpus.of(uses)
    vocabulary, word_ids, answers, text = extend_vocabulary(index.vocabulary, corpus, listed)
    stem_count, old = len(vocabulary.stem_ids), index.neighbours
    terms, term_ids, new_clues = _extend_terms(index.terms, text)
    # The inverted index has left out the tags, which are the first terms.
    postings = np.pad(np.diff(old.starts), (index.terms.first_unigram, 0))
    starts = np.append(0, np.cumsum(_scatter(postings, term_ids, len(terms.codes))))
    shape = len(old.answers), len(terms.codes)
    old_clues = csc_array((np.ones(len(old.postings), np.float32), old.postings, starts), shape)
    new_rows = arrays.count_pairs(new_clues.rows, new_clues.values, (len(answers), shape[1]))
    return replace(
        index,
        vocabulary=vocabulary,
        terms=terms,
        neighbours=Neighbours.of(
            terms,
            vstack([old_clues.tocsr(), new_rows], "csr"),
            np.append(word_ids[old.answers], answers),
            np.append(old.uses, corpus.uses),
        ),
        associations=_extend_associations(index.associations, word_ids, stem_count),
        embedding=replace(
            index.embedding,
            term_rows=_scatter(index.embedding.term_rows, term_ids, len(terms.codes)),
            word_rows=_scatter(index.embedding.word_rows, word_ids, len(vocabulary)),
            stem_rows=np.pad(
                index.embedding.stem_rows, (0, stem_count - len(index.embedding.stem_rows))
            ),
        ),
    )


def _extend_terms(old: Terms, stems: Ragged) -> tuple[Terms, Ints, Ragged]:
    """The terms with the new clues', the old terms' new ids, and each new clue's distinct terms.

    Tags are left out, since only the embedding uses them.
    """
    coded = term_codes(stems, Ragged(stems.values[:0], stems.rows[:0]))
    rows, new_codes = np.unique(np.stack([coded.rows, coded.values]), axis=1)
    unseen = np.unique(new_codes[arrays.find_sorted(old.codes, new_codes) < 0])
    codes = np.insert(old.codes, np.searchsorted(old.codes, unseen), unseen)
    old_ids, new_ids = np.searchsorted(codes, old.codes), np.searchsorted(codes, new_codes)
    counts = _scatter(old.counts, old_ids, len(codes))
    np.add.at(counts, new_ids, 1)
    return Terms(codes, counts, old.tag_names), old_ids, Ragged(new_ids, rows)


def _extend_associations(old: Associations, word_ids: Ints, stem_count: int) -> Associations:
    padding = 0, stem_count - len(old.idf)
    tables = {
        field.name: replace(table, starts=np.pad(table.starts, padding, "edge"))
        for field in fields(old)
        if isinstance(table := getattr(old, field.name), SparseRows)
    }
    tables["answers"] = replace(tables["answers"], columns=word_ids[old.answers.columns])
    return Associations(**tables, idf=np.pad(old.idf, padding, "maximum"))


def _scatter(values: Ints, ids: Ints, size: int) -> Ints:
    scattered = np.zeros(size, values.dtype)
    scattered[ids] = values
    return scattered
