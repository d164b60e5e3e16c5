"""Restores an answer's spaces and capitals, so that a language model can read it."""

from heapq import nlargest

import numpy as np

from wordlace.crossword.clues.model.arrays import Floats, Ints, encode
from wordlace.crossword.clues.model.vocabulary import Vocabulary

# The log probability of a string that is no word: this much, and as much again for each letter.
_UNKNOWN_WORD, _UNKNOWN_LETTER = -10, -2.2
# A second way to split an answer is offered if its log probability is this close to the first's.
_MAX_SECOND_LOSS = 3
_MAX_ACRONYM_LENGTH = 4
# Stray letters occur in clues as initials, but seldom in a phrase.
_LETTER_PENALTY = 3
_CONTRACTIONS = {
    word.replace("'", "").upper(): word
    for word in (
        *("I'm", "I've", "It's", "He's", "She's", "Let's", "That's", "There's", "What's", "Who's"),
        *("You're", "You've", "You'll", "They're", "We've", "Ain't", "Aren't", "Can't", "Don't"),
        *("Didn't", "Doesn't", "Isn't", "Wasn't", "Won't", "Here's", "I'll", "I'd"),
    )
}


def spellings(answer: str, vocabulary: Vocabulary) -> list[str]:
    """The likeliest ways to write an answer as a title, such as "Here We Are", best first."""
    splits = _best_splits(answer, vocabulary)
    titles = [_title(words) for log, words in splits if log > splits[0][0] - _MAX_SECOND_LOSS]
    if len(answer) <= _MAX_ACRONYM_LENGTH:
        titles.append(answer)
    return list(dict.fromkeys(titles))


def _best_splits(answer: str, vocabulary: Vocabulary) -> list[tuple[float, tuple[str, ...]]]:
    """The two likeliest sequences of words under a unigram model, by the Viterbi algorithm."""
    logs = _substring_logs(answer, vocabulary)
    best: list[list[tuple[float, tuple[str, ...]]]] = [[(0.0, ())]]
    for end in range(1, len(answer) + 1):
        paths = (
            (log + logs[answer[start:end]], (*words, answer[start:end]))
            for start in range(end)
            for log, words in best[start]
        )
        best.append(nlargest(2, paths))
    return best[-1]


def _substring_logs(answer: str, vocabulary: Vocabulary) -> dict[str, float]:
    logs: dict[str, float] = {}
    for size in range(1, len(answer) + 1):
        pieces = [answer[start : start + size] for start in range(len(answer) - size + 1)]
        logs.update(zip(pieces, word_logs(encode(pieces), vocabulary).tolist(), strict=True))
    return logs


def word_logs(pieces: Ints, vocabulary: Vocabulary) -> Floats:
    """Each encoded string's log probability as a word, from how often the clues mention it."""
    size, found = pieces.shape[1], vocabulary.find(pieces)
    counts = np.zeros(len(pieces))
    counts[found >= 0] = vocabulary.mentions[vocabulary.ids(size)][found[found >= 0]]
    logs: Floats = np.log(counts / max(vocabulary.total_mentions, 1) + 1e-300)
    if size == 1:
        logs -= _LETTER_PENALTY * ~np.isin(pieces[:, 0], encode(["AIS"]))
    return logs.clip(_UNKNOWN_WORD + _UNKNOWN_LETTER * size)


def _title(words: tuple[str, ...]) -> str:
    """
    >>> _title(("DONT", "BE", "ABEL", "S"))
    "Don't Be Abel's"
    """
    parts = ["'s" if word == "S" and at else f" {word.title()}" for at, word in enumerate(words)]
    contracted = (_CONTRACTIONS.get(word) for word in words)
    return "".join(f" {c}" if c else p for p, c in zip(parts, contracted, strict=True)).strip()
