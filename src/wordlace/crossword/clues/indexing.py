"""Keeps a library's index up to date: loads it, folds in what is new, or trains it afresh."""

import os
import zlib
from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from typing import NamedTuple

from wordlace.crossword.clues.index_cache import load_index, save_index, stored_word_lists
from wordlace.crossword.clues.ingest.records import Record, Use
from wordlace.crossword.clues.ingest.store import Store
from wordlace.crossword.clues.model.folding import fold_in
from wordlace.crossword.clues.model.index import Index
from wordlace.crossword.wordlists import load_words
from wordlace.words.wordlist import WordList, cache_key

# The models are trained again once the clues folded in pass this share of those they learned from.
_MAX_FOLDED_SHARE = 0.05


class Addition(NamedTuple):
    """The records that an import added to the library of some revision."""

    revision: str
    records: Sequence[Record]


class IndexKeeper:
    """The index cached at `path`. `report` gets the fraction done of any training."""

    def __init__(self, path: str, report: Callable[[float], None]) -> None:
        self.path, self._report = path, report
        self._index: Index | None = None
        self._revision = self._word_lists = ""

    def current(self, store: Store | None, addition: Addition | None = None) -> Index:
        """The index of the store's clues, or of none, and of the user's word lists as they are."""
        own, bundled = load_words(personal=True), load_words(personal=False)
        stamp = f"{zlib.crc32(repr([cache_key(own), cache_key(bundled)]).encode()):08x}"
        revision = "" if store is None else store.revision
        index, added = self._load(revision), []
        if index is not None and self._word_lists == stamp:
            return index
        if index is None and store is not None and addition:
            index, added = self._load(addition.revision), _uses(addition.records)
            if index is not None and not _can_fold(index, added, store):
                index = self._index = None
        self._report(0)
        listed = _merge(own, bundled)
        if index is None or (self._word_lists != stamp and _has_lost_words(index, listed)):
            index = Index.build(() if store is None else store.uses(), listed, self._report)
        else:
            index = fold_in(index, added, listed)
        if os.access(os.path.dirname(os.path.realpath(self.path)), os.W_OK):
            save_index(index, self.path, revision, stamp)
        self._index, self._revision, self._word_lists = index, revision, stamp
        return index

    def _load(self, revision: str) -> Index | None:
        if self._index is None or self._revision != revision:
            if (index := load_index(self.path, revision)) is None:
                return None
            self._index, self._revision = index, revision
            self._word_lists = stored_word_lists(self.path)
        return self._index


def _can_fold(index: Index, added: Sequence[Use], store: Store) -> bool:
    """The count differs if another import ran meanwhile, or if the table was edited."""
    rows = len(index.neighbours.answers) + len(added)
    is_small = rows <= (1 + _MAX_FOLDED_SHARE) * index.trained_rows
    return bool(is_small) and index.vocabulary.total_uses + len(added) == len(store)


def _has_lost_words(index: Index, listed: WordList) -> bool:
    """Whether a candidate came only from a list that no longer has it. Folding cannot remove it."""
    known = index.vocabulary
    is_only_listed = (known.scores > 0) & (known.uses + known.mentions == 0)
    return not set(listed).issuperset(compress(known.strings(), is_only_listed))


def _uses(records: Iterable[Record]) -> list[Use]:
    return sorted((answer, clue, int(date[:4] or 0)) for answer, clue, date in records)


def _merge(own: WordList, bundled: WordList) -> WordList:
    """The bundled scores win, since the weights were fitted to their scale."""
    return bundled if cache_key(own) == cache_key(bundled) else own | bundled
