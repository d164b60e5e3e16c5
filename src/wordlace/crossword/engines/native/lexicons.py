"""Compiles a word list for the kernels, ranked by its own scores or by merit.

An entry's merit is its score, less a penalty if it is long and dull. Editors want phrases and
names in long slots, so the penalty falls on dictionary words, and hardest on inflected ones.
"""

import threading

from cachetools import LRUCache, cached

from wordlace import _native
from wordlace.errors import InputError
from wordlace.words.loading import whole_bundled_list
from wordlace.words.wordlist import WordList, cache_key, compiled

_LONG_ENTRY = 8
_WORD_PENALTY, _PADDED_PENALTY = 5, 20
_PADDED_ENDINGS = ("S", "ED", "ING", "ER", "EST", "LY")


@cached(LRUCache(maxsize=6), key=cache_key, lock=threading.Lock())
def lexicon_of(words: WordList, by_merit: bool, /) -> _native.Lexicon:
    """The list's lexicon. The last few are kept."""
    table, min_score = compiled(words)
    penalties = b""
    if by_merit:
        dictionary = compiled(whole_bundled_list()).table
        penalties = _native.long_word_penalties(
            table, dictionary, _LONG_ENTRY, _PADDED_ENDINGS, _WORD_PENALTY, _PADDED_PENALTY
        )
    try:
        return _native.Lexicon(table, min_score, penalties)
    except ValueError:
        raise InputError(
            f"the word list has more than {_native.MAX_ALPHABET} different letters, the limit "
            "for crosswords. Take out the words of other alphabets, or let accents fold."
        ) from None
