"""The rules on checked letters in a British blocked grid.

A letter is checked if another entry crosses it, and is otherwise an "unch". These are the rules of
The Times, except that half of an odd length is rounded down, as other newspapers allow.
"""

from collections.abc import Sequence

MIN_LENGTH = 3


def checking_fault(checked: Sequence[bool]) -> str | None:
    """The rule that an entry breaks, if any, given whether each of its letters is checked.

    >>> checking_fault([True, False, True, False, False])
    'starts or ends with two unchecked letters'
    """
    marks = "".join("x" if is_checked else "-" for is_checked in checked)
    if "---" in marks:
        return "has three unchecked letters in a row"
    if marks.startswith("--") or marks.endswith("--"):
        return "starts or ends with two unchecked letters"
    if sum(checked) < len(checked) // 2:
        return f"has only {sum(checked)} of its {len(checked)} letters checked"
    return None


def is_half_checked(checked: Sequence[bool]) -> bool:
    """Whether at least half of an entry is checked, without rounding, as The Times asks."""
    return 2 * sum(checked) >= len(checked)
