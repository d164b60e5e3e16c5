"""Gathers the candidate answers: the library's answers, its clues' words, and a word list."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike

from wordlace.crossword.clues.model import arrays
from wordlace.crossword.clues.model.arrays import Floats, IdMap, Ints
from wordlace.crossword.clues.model.corpus import Corpus, Ragged
from wordlace.crossword.clues.model.tokens import stem
from wordlace.timing import check_cancelled
from wordlace.words.spelling import MAX_WORD_LENGTH
from wordlace.words.wordlist import WordList

# The weights were fitted with libraries of up to this size, and must not be extrapolated.
_MAX_FITTED_USES = 1_200_000
# Longer words are most of the vocabulary, but few of a grid's entries.
_MAX_USUAL_LENGTH = 8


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

    @cached_property
    def total_uses(self) -> int:
        return int(self.uses.sum(dtype=float))

    @property
    def library_size(self) -> float:
        """The number of uses as a feature: on a logarithmic scale, from 0 to about 2."""
        return float(np.log1p(min(self.total_uses, _MAX_FITTED_USES) / 1000) / 4)

    @cached_property
    def letter_surprisals(self) -> Floats:
        """Minus the log of each letter's share of the answers. A listed word counts a little."""
        weights, counts = self.uses + self.scores / 1000, np.zeros(arrays.ALPHABET_SIZE)
        for length in range(1, _MAX_USUAL_LENGTH + 1):
            by_letter = weights[self.ids(length)].repeat(length)
            counts += np.bincount(self.words(length).ravel(), by_letter, len(counts))
        counts += counts.sum() / 1000 + 1
        surprisals: Floats = -np.log(counts / counts.sum())
        return surprisals

    @cached_property
    def total_mentions(self) -> float:
        return float(self.mentions.sum(dtype=float))

    @cached_property
    def stem_uses(self) -> Floats:
        return np.bincount(self.stems, self.uses).astype(np.float32)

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

    def familiarity(self, words: Ints) -> Floats:
        """For each encoded word, the logarithm of how much it is known, or 0 if not at all."""
        found, logs = self.find(words), np.zeros(len(words))
        ids = found[found >= 0] + self.starts[words.shape[1]]
        logs[found >= 0] = np.log1p(self.uses[ids] + self.mentions[ids] + self.scores[ids] / 50)
        return logs

    def surprisal(self, run: str) -> float:
        """Minus the log probability that some letters start at a given point in a word."""
        count = self.letters.tobytes().count(run.encode())
        return float(np.log((len(self.letters) + 1) / (count + 1)))

    def strings(self) -> list[str]:
        """Every word, in the order of the ids."""
        return [
            word.decode()
            for length in range(1, MAX_WORD_LENGTH + 1)
            for word in self._ascii(length).view(f"S{length}").ravel().tolist()
        ]

    def completions(self, before: str, length: int, after: str) -> Ints:
        """The encoded strings of this length that make a word between `before` and `after`."""
        total = len(before) + length + len(after)
        if total > MAX_WORD_LENGTH:
            return np.zeros((0, length), np.uint8)
        words = self._ascii(total)
        bounds = np.array([before, before + "~"], f"S{total}")
        words = words[slice(*np.searchsorted(words.view(f"S{total}").ravel(), bounds))]
        for back, letter in enumerate(reversed(after.encode()), 1):
            words = words[words[:, -back] == letter]
        return words[:, len(before) : len(before) + length] - np.uint8(ord("A"))

    def _ascii(self, length: int) -> Ints:
        return self.letters[self._offsets[length] : self._offsets[length + 1]].reshape(-1, length)

    @cached_property
    def _offsets(self) -> list[int]:
        return [0, *np.cumsum(np.diff(self.starts) * np.arange(MAX_WORD_LENGTH + 1)).tolist()]


def build_vocabulary(corpus: Corpus, listed: WordList) -> tuple[Vocabulary, Ints, Ragged]:
    """The vocabulary, and for each of the corpus's clues its answer's id and its stems' ids."""
    no_text, no_counts = np.zeros(0, np.uint8), np.zeros(0, np.float32)
    starts, no_stems = np.zeros(MAX_WORD_LENGTH + 2, int), np.zeros(0, np.int32)
    empty = Vocabulary(
        no_text, starts, no_counts, no_counts, no_counts, no_counts, no_stems, no_text
    )
    vocabulary, _, answers, text = extend_vocabulary(empty, corpus, listed)
    return vocabulary, answers, text


def extend_vocabulary(
    old: Vocabulary, corpus: Corpus, listed: WordList
) -> tuple[Vocabulary, Ints, Ints, Ragged]:
    """As `build_vocabulary`, on top of `old`. It also returns the old words' new ids, second.

    Stems keep their ids.
    """
    mentions = dict(zip(corpus.words, np.bincount(corpus.text.values).tolist(), strict=True))
    scores, old_words = dict(listed.items()), old.strings()
    words = _sorted_candidates(dict.fromkeys(chain(old_words, scores, corpus.answers, mentions)))
    word_ids = {word: i for i, word in enumerate(words)}
    old_ids = np.array([word_ids[word] for word in old_words], np.int32)
    answers = np.array([word_ids[answer] for answer in corpus.answers], np.int32)
    stem_ids, word_stems = IdMap(old.stem_ids), np.full(len(words), -1, np.int32)
    token_stems = _stem_all(corpus.words, stem_ids)
    word_stems[old_ids] = old.stems
    new_ids = np.flatnonzero(word_stems < 0)
    word_stems[new_ids] = _stem_all(map(words.__getitem__, new_ids.tolist()), stem_ids)

    def total(before: Floats, added: ArrayLike) -> Floats:
        return np.asarray(np.bincount(old_ids, before, len(words)) + np.asarray(added), np.float32)

    vocabulary = Vocabulary(
        letters=np.frombuffer("".join(words).encode(), np.uint8),
        starts=np.searchsorted(list(map(len, words)), np.arange(MAX_WORD_LENGTH + 2)),
        uses=total(old.uses, np.bincount(answers, corpus.uses, len(words))),
        recent_uses=total(old.recent_uses, np.bincount(answers, corpus.recent_uses, len(words))),
        mentions=total(old.mentions, [mentions.get(word, 0) for word in words]),
        scores=np.array([scores.get(word, 0) for word in words], np.float32),
        stems=word_stems,
        stem_names=arrays.pack_strings(stem_ids),
    )
    return vocabulary, old_ids, answers, Ragged(token_stems[corpus.text.values], corpus.text.rows)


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
