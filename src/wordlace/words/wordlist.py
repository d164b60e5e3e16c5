"""WordList: scored words in a sorted native table, where lookup is a binary search."""

import copy
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple, Self

from wordlace import _native
from wordlace.errors import InputError, quoted
from wordlace.words.scores import DEFAULT_SCORE, check_score
from wordlace.words.spelling import check_accents, is_word, join_phrase, normalize, parse_word

_CHARACTERS_PER_SPLIT = 1 << 16


class Skipped(NamedTuple):
    """The number of `lines` in a file that were skipped for one `reason`, and the first of them."""

    file: str
    reason: str
    lines: int
    first_line: int
    example: str


def compile_table(scores: Mapping[str, int]) -> bytes:
    """Serialize words that are already normalized into the buffer of a native table."""
    words = sorted(scores)
    # Most files are in order already, which saves looking each word up.
    in_order = scores.values() if words == list(scores) else map(scores.__getitem__, words)
    return _native.compile_table("\n".join([*words, ""]), bytes(in_order))


class WordList:
    """An immutable set of upper-case words, each with a score from 0 to 100.

    `load_words` reads one from files. The constructor takes words, which score 50, or a mapping
    or pairs of words and scores, and raises InputError for an invalid one. `keep_accents` makes
    É and E different letters, or names the only letters that keep their accents, such as "Ñ".
    `phrases` joins "ice cream" into ICECREAM, as crossword lists do.

    >>> WordList({"café": 70, "tea": 90}).score("Cafe")
    70
    """

    _min_score = 0
    _is_bundled = False
    _load_first_edition: "Callable[[], WordList] | None" = None
    _identity: object  # Lists with equal identities have the same table.
    _skipped: tuple[Skipped, ...] = ()
    _warnings: tuple[str, ...] = ()

    def __init__(
        self,
        words: Iterable[str] | Iterable[tuple[str, int]] | Mapping[str, int],
        *,
        keep_accents: bool | str = False,
        phrases: bool = False,
    ) -> None:
        if isinstance(words, str):
            raise TypeError("WordList takes words, not one string. To read a file, use load_words.")
        keep_accents = check_accents(keep_accents)
        scores: dict[str, int] = {}
        for entry in words.items() if isinstance(words, Mapping | WordList) else words:
            text, score = (entry, DEFAULT_SCORE) if isinstance(entry, str) else entry
            word = _parse_entry(text, keep_accents, phrases)
            scores[word] = max(check_score(score), scores.get(word, 0))
        self._table = _native.WordTable(compile_table(scores))
        self._keep_accents = keep_accents
        self._identity = object()

    @classmethod
    def _from_table(cls, table: _native.WordTable, keep_accents: bool | str = False) -> Self:
        words = cls.__new__(cls)
        words._table, words._keep_accents = table, keep_accents
        words._identity = object()
        return words

    @property
    def keep_accents(self) -> bool | str:
        """Whether É and E are different letters, or the only letters that keep their accents."""
        return self._keep_accents

    @property
    def skipped(self) -> tuple[Skipped, ...]:
        """The lines that were skipped in the list's files, grouped by file and reason."""
        return self._skipped

    @property
    def warnings(self) -> tuple[str, ...]:
        """Messages about files that may have been misread, such as a guessed encoding."""
        return self._warnings

    def score(self, word: str) -> int | None:
        """Return the score of `word`, in any letter case, or None if it is not in the list."""
        normalized = normalize(word, self._keep_accents)
        score = self._table.score(normalized) if normalized.isprintable() else None
        return score if score is not None and score >= self._min_score else None

    def at_least(self, min_score: int) -> Self:
        """Return a view of the words that score `min_score` or more, which must be 0 to 100."""
        view = copy.copy(self)
        view._min_score = max(self._min_score, check_score(min_score))
        return view

    def items(self) -> Iterator[tuple[str, int]]:
        """Return an iterator of (word, score) pairs, in alphabetical order."""
        pairs = zip(_split_lazily(self._table.text()), self._table.scores(), strict=True)
        return (pair for pair in pairs if pair[1] >= self._min_score)

    def search(
        self, pattern: str = "*", *, min_length: int = 1, max_length: int | None = None
    ) -> list[tuple[str, int]]:
        """Return (word, score) for each match of `pattern`, best score first.

        `?` is any letter, `*` any run of letters, `[AEI]` one of these and `[^AEI]` any other.
        A match has `min_length` to `max_length` letters. Raises InputError for a malformed pattern.
        """
        from wordlace.words.pattern import compile_pattern

        matches = compile_pattern(pattern, self._keep_accents)
        found = [
            (word, score)
            for word, score in self.items()
            if matches(word)
            and min_length <= len(word)
            and (max_length is None or len(word) <= max_length)
        ]
        return sorted(found, key=lambda pair: -pair[1])

    def __or__(self, other: "WordList") -> "WordList":
        """Return a list with the words of both. For a word in both, the score in `other` wins.

        Raises InputError if the lists keep different accents.
        """
        if not isinstance(other, WordList):
            return NotImplemented
        if self._keep_accents != other._keep_accents:
            raise InputError(
                "only one of these lists keeps accents, or they keep different ones. "
                "Give both the same keep_accents, "
                "or convert one with WordList(words, keep_accents=...)."
            )
        merged = from_normalized(dict([*self.items(), *other.items()]), self._keep_accents)
        merged._is_bundled = self._is_bundled or other._is_bundled
        merged._skipped = self._skipped + other._skipped
        merged._warnings = self._warnings + other._warnings
        return merged

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.score(word) is not None

    def __iter__(self) -> Iterator[str]:
        return (word for word, _ in self.items())

    def __len__(self) -> int:
        if not self._min_score:
            return len(self._table)
        return len(self._table.scores().translate(None, bytes(range(self._min_score))))

    def __repr__(self) -> str:
        return f"<WordList of {len(self):,} words>"


def _split_lazily(text: str) -> Iterator[str]:
    """The words of a table's text, split a part at a time so that a long pass can stop anywhere."""

    def parts() -> Iterator[list[str]]:
        start = 0
        while start < len(text):
            end = text.find("\n", start + _CHARACTERS_PER_SPLIT) + 1 or len(text)
            yield text[start:end].split()
            start = end

    return chain.from_iterable(parts())


def _parse_entry(text: str, keep_accents: bool | str, phrases: bool) -> str:
    if phrases:
        return parse_word(join_phrase(text), keep_accents)
    try:
        return parse_word(text, keep_accents)
    except InputError:
        if (joined := join_phrase(text.strip())) == text.strip() or not is_word(normalize(joined)):
            raise
    raise InputError(f"{quoted(text)} has spaces or punctuation. Pass phrases=True to remove them.")


# The rest of the package reaches a list's private parts only through these functions.


class Compiled(NamedTuple):
    """A list as kernels take it: a table, of which they skip the words below `min_score`."""

    table: _native.WordTable
    min_score: int


def compiled(words: WordList) -> Compiled:
    """The list's compiled form. Lookups in its table take normalized words."""
    return Compiled(words._table, words._min_score)


def from_normalized(scores: Mapping[str, int], keep_accents: bool | str) -> WordList:
    """A list of words that are known to be valid and normalized, built without checking them."""
    return WordList._from_table(_native.WordTable(compile_table(scores)), keep_accents)


def is_bundled(words: WordList) -> bool:
    """Whether the list is the bundled English one, perhaps with the user's changes."""
    return words._is_bundled


def first_edition(words: WordList) -> WordList | None:
    """For a crossword list, what the same files and options gave in the first release."""
    load = words._load_first_edition
    return load().at_least(words._min_score) if load else None


def cache_key(words: WordList, *settings: Hashable) -> Hashable:
    """A key for caching what is computed from a list. Two loads of the same files share it."""
    return words._identity, words._is_bundled, words._min_score, *settings
