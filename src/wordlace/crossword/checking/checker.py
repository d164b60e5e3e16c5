"""`check`: applies the rules of a style to a crossword's grid, entries and clues."""

from wordlace.crossword.checking.clue_rules import check_clues
from wordlace.crossword.checking.entry_rules import check_entries, finished_entries
from wordlace.crossword.checking.grid_rules import check_grid
from wordlace.crossword.checking.results import LEVELS, STYLES, CheckResult, Style, counted, finding
from wordlace.crossword.checking.shape import Shape
from wordlace.crossword.checking.statistics import measure
from wordlace.crossword.filling import chosen_words
from wordlace.crossword.puzzle import AnyCrossword, as_crossword
from wordlace.errors import InputError, quoted
from wordlace.words.wordlist import WordList


def check(
    crossword: AnyCrossword, words: WordList | None = None, *, style: Style | None = None
) -> CheckResult:
    """Read a crossword as an editor would, and return the findings and the statistics.

    `crossword` is a Crossword, a Grid, or what Grid takes, and need not be finished. `words` gives
    the scores. One under 40 is low, or under N for `words.at_least(N)`. `style` is "american",
    "british", "freeform" or "barred", by default the one that the grid most resembles.
    Raises InputError for another style.

    >>> [finding.message for finding in check(["bit", "ice", "tea"]).errors]
    ['BIT is at 1A and 1D.', 'ICE is at 4A and 2D.', 'TEA is at 5A and 3D.']
    """
    if style is not None and style not in STYLES:
        raise InputError(f"{quoted(style)} is not a style. Choose from {', '.join(STYLES)}.")
    crossword, words = as_crossword(crossword), chosen_words(words)
    grid = crossword.grid
    shape, entries = Shape(grid), finished_entries(grid, words)
    style = style or shape.likely_style()
    findings = [
        *check_grid(shape, style),
        *check_entries(entries, words, style),
        *check_clues(crossword, entries, words, style),
    ]
    if empty := [at for at in shape.slots_at if not grid[at].letters]:
        message = f"The grid has {counted(len(empty), 'cell')} still to fill."
        findings.append(finding("unfilled", "note", message, shape.slots_through(empty), empty))
    findings.sort(key=lambda each: LEVELS.index(each.level))
    return CheckResult(style=style, findings=tuple(findings), statistics=measure(shape, entries))
