"""Counts the words that match a pattern, by intersecting a bitset for each letter and position."""

from collections import defaultdict

from wordlace.words.wordlist import WordList, compiled


class MatchCounts:
    """An index of a word list. Each bitset is built when it is first needed."""

    def __init__(self, words: WordList) -> None:
        by_length = defaultdict(list)
        table, min_score = compiled(words)
        for word in words if min_score else table.text().split():
            by_length[len(word)].append(word)
        self._texts = {length: "".join(group) for length, group in by_length.items()}
        self._bitsets: dict[tuple[int, int, str], int] = {}

    def count(self, pattern: str) -> int:
        """The number of words that match, where "." is any letter."""
        length = len(pattern)
        if length not in self._texts:
            return 0
        matches = (1 << len(self._texts[length]) // length) - 1
        for index, letter in enumerate(pattern):
            if letter != ".":
                matches &= self._bitset(length, index, letter)
        return matches.bit_count()

    def _bitset(self, length: int, index: int, letter: str) -> int:
        if (key := (length, index, letter)) not in self._bitsets:
            digits = defaultdict(lambda: "0", {ord(letter): "1"})
            self._bitsets[key] = int(self._texts[length][index::length].translate(digits), 2)
        return self._bitsets[key]
