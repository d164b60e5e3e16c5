"""Groups theme entries into the symmetric pairs, and the lone ones, that each take one row."""

from collections.abc import Sequence

from wordlace.crossword.designing.request import ImpossibleError
from wordlace.crossword.designing.symmetry import Symmetry

MIN_LENGTH = 3

# An entry and its symmetric partner, or one that is its own partner.
Group = tuple[str, ...]


def pair_up(entries: Sequence[str], height: int, width: int, symmetry: Symmetry) -> list[Group]:
    """The groups from the top down, as near to the given order as their lengths allow.

    Where partners are in different rows, they go from the outermost pair in to any lone entry.
    """
    _check_lengths(entries, width)
    if symmetry == "none":
        return [(entry,) for entry in entries]
    if symmetry == "mirror":
        return _side_by_side(entries, width)
    waiting, pairs, lone = list(entries), list[Group](), []
    while waiting:
        first = waiting.pop(0)
        if partners := [entry for entry in waiting if len(entry) == len(first)]:
            waiting.remove(partners[-1])
            pairs.append((first, partners[-1]))
        else:
            lone.append(first)
    _check_lone(lone, height, width, symmetry)
    return pairs + [(entry,) for entry in lone]


def _check_lengths(entries: Sequence[str], width: int) -> None:
    """Raise ImpossibleError for an entry that no row can hold."""
    for entry in entries:
        if len(entry) < MIN_LENGTH:
            raise ImpossibleError(f"{entry} is too short: every entry has at least three letters")
        if len(entry) > width:
            raise ImpossibleError(
                f"{entry} has {len(entry)} letters, and a row has {width}. "
                "Choose a larger size, or split it in two"
            )


def _side_by_side(entries: Sequence[str], width: int) -> list[Group]:
    """In a mirror, an entry is centred, or shares its row with one of its length."""
    waiting, groups = list(entries), list[Group]()
    while waiting:
        first = waiting.pop(0)
        partners = [entry for entry in waiting if len(entry) == len(first)]
        if _can_be_centred(first, width):
            groups.append((first,))
        elif partners and 2 * len(first) < width:
            waiting.remove(partners[0])
            groups.append((first, partners[0]))
        else:
            shares = f", or add another of {len(first)}" if 2 * len(first) < width else ""
            raise ImpossibleError(
                f"{_with_length(first)} cannot be centred in a row of {width}, as a mirror needs. "
                f"Give it {_centred_lengths(first, width)} letters{shares}"
            )
    return groups


def _check_lone(lone: Sequence[str], height: int, width: int, symmetry: Symmetry) -> None:
    middles = [
        entry
        for entry in lone
        if height % 2 and (symmetry == "flip" or _can_be_centred(entry, width))
    ]
    if len(lone) == 1 and not middles:
        (entry,) = lone
        why = f"cannot be centred in a row of {width}" if height % 2 else "there is no middle row"
        resize = f", or give it {_centred_lengths(entry, width)}" if height % 2 else ""
        raise ImpossibleError(
            f"{_with_length(entry)} has no partner of its length, and {why}. "
            f"Add an entry of {len(entry)} letters{resize}"
        )
    if len(lone) > 1:
        unpaired = [entry for entry in lone if entry not in middles[:1]]
        lengths = _listed([str(len(entry)) for entry in unpaired])
        added = f"an entry of {lengths}" if len(unpaired) == 1 else f"entries of {lengths}"
        middle = f" ({middles[0]} can take the middle row)" if middles else ""
        raise ImpossibleError(
            f"{_listed([_with_length(entry) for entry in lone])} have no partners of their "
            f"lengths. Make their lengths match in pairs, or add {added} letters{middle}"
            + _mirror_advice(lone, width)
        )


def _mirror_advice(lone: Sequence[str], width: int) -> str:
    fits = all(_can_be_centred(entry, width) for entry in lone)
    return ". With mirror symmetry they could each be centred" if fits else ""


def _can_be_centred(entry: str, width: int) -> bool:
    return (width - len(entry)) % 2 == 0


def _centred_lengths(entry: str, width: int) -> str:
    nearest = (len(entry) - 1, len(entry) + 1)
    return " or ".join(str(length) for length in nearest if MIN_LENGTH <= length <= width)


def _with_length(entry: str) -> str:
    return f"{entry} ({len(entry)})"


def _listed(texts: Sequence[str]) -> str:
    return f"{', '.join(texts[:-1])} and {texts[-1]}" if len(texts) > 1 else texts[0]
