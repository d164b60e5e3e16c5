"""Rewrites a clue that refers to other entries, once their answers are known."""

import re
from collections.abc import Mapping

_REFERENCE = re.compile(r"(?i)\b(\d{1,4})[- ](across|down)\b")
_SEE = re.compile(rf"(?i)see {_REFERENCE.pattern.removeprefix('(?i)')}\.?")
_WITH = re.compile(rf"(?i)with {_REFERENCE.pattern.removeprefix('(?i)')}[,:] (.+)")


def referred_to(clue: str) -> list[str]:
    """The slots that a clue names.

    >>> referred_to("Like 17-Across, or 4 down")
    ['17A', '4D']
    """
    return [_slot(match) for match in _REFERENCE.finditer(clue)]


def resolve(clue: str, clues: Mapping[str, str], answers: Mapping[str, str]) -> str:
    """The clue with `answers` in place of their slots' names. Half an answer becomes a blank.

    >>> clues = {"1A": "With 5-Down, Zola hero", "5D": "See 1-Across"}
    >>> [resolve(clue, clues, {"1A": "Claude", "5D": "Lantier"}) for clue in clues.values()]
    ['Zola hero ___ Lantier', 'Zola hero Claude ___']
    """
    if (first := _WITH.fullmatch(clue)) and _slot(first) in answers:
        return f"{first[3]} ___ {answers[_slot(first)]}"
    if (see := _SEE.fullmatch(clue)) and _slot(see) in answers:
        if first := _WITH.fullmatch(clues[_slot(see)]):
            return f"{first[3]} {answers[_slot(see)]} ___"
        return answers[_slot(see)]
    return _REFERENCE.sub(lambda match: answers.get(_slot(match), match[0]), clue)


def _slot(match: re.Match[str]) -> str:
    return f"{int(match[1])}{match[2][0].upper()}"
