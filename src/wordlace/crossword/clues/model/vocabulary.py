"""Gathers the candidate answers: the library's answers, its clues' words, and a word list."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordlace.crossword.clues.model import arrays
from wordlace.crossword.clues.model.arrays import Floats, IdMap, Ints
from wordlace.crossword.clues.model.corpus import Corpus, Ragged
from wordlace.crossword.clues.model.tokens import stem
from wordlace.timing import check_cancelled
from wordlace.words.spelling import MAX_WORD_LENGTH
from wordlace.words.wordlist import WordList


@dataclass(frozen=True)
class Vocabulary:
    """The words and their statistics. Word ids go by length, and then in alphabetical order."""

    letters: Ints
    """All the words end to end, in ASCII."""
    starts: Ints
    """The id of the first word of each length."""
    uses: Floats
    recent_uses: Floats
    mentions: Floats
    """How often each word occurs in the text of a clue."""
    scores: Floats
    """Each word's score in the word list, or 0."""
    stems: Ints
    stem_names: Ints

    def __len__(self) -> int:
        return len(self.uses)

    @cached_property
    def stem_ids(self) -> dict[str, int]:
        return arrays.unpack_ids(self.stem_names)

    def ids(self, length: int) -> slice:
        return slice(int(self.starts[length]), int(self.starts[length + 1]))

    def words(self, length: int) -> Ints:
        """The words of one length as a matrix, with 0 for A."""
        return self._ascii(length) - np.uint8(ord("A"))

    def find(self, words: Ints) -> Ints:
        """Each encoded word's index among the words of its length, or -1."""
        length = words.shape[1]
        known = self._ascii(length).view(f"S{length}").ravel()
        wanted = np.ascontiguousarray(words + ord("A"), np.uint8).view(f"S{length}").ravel()
        return arrays.find_sorted(known, wanted)

    def _ascii(self, length: int) -> Ints:
        return self.letters[self._offsets[length] : self._offsets[length + 1]].reshape(-1, length)

    @cached_property
    def _offsets(self) -> list[int]:
        return [0, *np.cumsum(np.diff(self.starts) * np.arange(MAX_WORD_LENGTH + 1)).tolist()]


def build_vocabulary(corpus: Corpus, listed: WordList) -> tuple[Vocabulary, Ints, Ragged]:
    """The vocabulary, and for each of the corpus's clues its answer's id and its stems' ids."""
    mentions = dict(zip(corpus.words, np.bincount(corpus.text.values).tolist(), strict=True))
    scores = dict(listed.items())
    words = _sorted_candidates({*corpus.answers, *mentions, *scores})
    word_ids = {word: i for i, word in enumerate(words)}
    answers = np.array([word_ids[answer] for answer in corpus.answers], np.int32)
    stem_ids = IdMap()
    token_stems, word_stems = _stem_all(corpus.words, stem_ids), _stem_all(words, stem_ids)
    vocabulary = Vocabulary(
        letters=np.frombuffer("".join(words).encode(), np.uint8),
        starts=np.searchsorted(list(map(len, words)), np.arange(MAX_WORD_LENGTH + 2)),
        uses=np.bincount(answers, corpus.uses, len(words)).astype(np.float32),
        recent_uses=np.bincount(answers, corpus.recent_uses, len(words)).astype(np.float32),
        mentions=np.array([mentions.get(word, 0) for word in words], np.float32),
        scores=np.array([scores.get(word, 0) for word in words], np.float32),
        stems=word_stems,
        stem_names=arrays.pack_strings(stem_ids),
    )
    return vocabulary, answers, Ragged(token_stems[corpus.text.values], corpus.text.rows)


def _sorted_candidates(words: Iterable[str]) -> list[str]:
    """Sort the possible answers one length at a time, because Ctrl-C cannot interrupt a sort."""
    by_length: list[list[str]] = [[] for _ in range(MAX_WORD_LENGTH + 1)]
    for word in words:
        if word.isascii() and word.isalpha() and len(word) <= MAX_WORD_LENGTH:
            by_length[len(word)].append(word)
    for bucket in by_length:
        check_cancelled()
        bucket.sort()
    return [word for bucket in by_length for word in bucket]


def _stem_all(words: Iterable[str], stem_ids: IdMap) -> Ints:
    ids = []
    for word in words:
        check_cancelled()
        ids.append(stem_ids[stem(word)])
    return np.array(ids, np.int32)
