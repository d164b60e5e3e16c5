"""Score familiarity from 0 to 100, by mixing a dictionary's grade with a measured frequency.

Neither is enough alone. SCOWL's size gives every form of a word the grade of its base, and a
frequency credits a rare word with the uses of a name that is spelt the same.
"""

import re
from collections.abc import Iterator, Mapping, Set

from frequency import UNSEEN_SPOKEN, UNSEEN_WRITTEN

# Scores are multiples of this, since the evidence is no finer.
STEP = 5
# Scores under 15 are left for distasteful entries, and for words that the lists lack.
LOWEST, HIGHEST = 15, 95
# A Zipf value of 2.25, about one use in five million words, earns 50.
_POINTS_PER_ZIPF, _POINTS_AT_ZERO = 20, 5
_UNSEEN = (UNSEEN_WRITTEN + UNSEEN_SPOKEN) / 2
# A word that scores more than this above a supposed base is no form of it: DEED is not DEE + D.
_MAX_GAP = 10

# An ending, and what the base may have in its place. \1 undoes a doubled consonant.
_INFLECTIONS = [
    (re.compile(ending + "$"), replacement)
    for ending, replacement in [
        ("(?<!S)S", ""),
        ("(S|X|Z|CH|SH|O)ES", r"\1"),
        ("I(ES|ED|ER|EST)", "Y"),
        ("(ED|ING|ER|EST)", "E"),
        ("(ED|ING|ER|EST)", ""),
        (r"(.)\1(ED|ING|ER|EST)", r"\1"),
    ]
]


def rounded(score: float) -> int:
    """The nearest score on the scale."""
    return min(max(int(score / STEP + 0.5) * STEP, LOWEST), HIGHEST)


def frequency_score(zipf: float | None) -> float:
    """The score that a frequency alone would give."""
    return min(_POINTS_PER_ZIPF * (zipf or _UNSEEN) + _POINTS_AT_ZERO, 100)


def mix(grade: int, zipf: float | None) -> int:
    """The mean of a grade and a frequency's score. An entry never gains by being unseen."""
    mean = (grade + frequency_score(zipf)) / 2
    return rounded(min(mean, grade) if zipf is None else mean)


def regular_bases(word: str, words: Set[str]) -> Iterator[str]:
    """The words of which `word` may be a regular inflection, the likeliest first."""
    for ending, replacement in _INFLECTIONS:
        base = ending.sub(replacement, word)
        if base != word and len(base) >= 3 and base in words:
            yield base


def below_bases(scores: Mapping[str, int], zipf: Mapping[str, float | None]) -> dict[str, int]:
    """Put each inflection that is rarer than its base at least one step below that base."""
    ranked = dict(scores)
    for word in sorted(scores, key=len):
        bases = regular_bases(word, scores.keys())
        ceilings = [
            ranked[base] - STEP
            for base in bases
            if (zipf[base] or 0) >= (zipf[word] or 0) and ranked[base] >= scores[word] - _MAX_GAP
        ]
        if ceilings:
            ranked[word] = rounded(min(ranked[word], max(ceilings)))
    return ranked
