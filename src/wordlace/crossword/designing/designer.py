"""`design`: checks a request, runs its style's search, and presents what that found.

Each style is a package with `search(request, ranking, deadline)`. That offers filled grids to the
ranking until the deadline, or until it can do no better, and may raise ImpossibleError.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Literal

from wordlace.crossword.designing.ranking import Candidate, Ranking
from wordlace.crossword.designing.request import STYLES, ImpossibleError, Request, Style
from wordlace.crossword.designing.symmetry import SYMMETRIES, Symmetry, symmetry_of
from wordlace.crossword.engines.native.threads import check_threads
from wordlace.crossword.enumerations import enumeration_of
from wordlace.crossword.filling import Fill, chosen_words
from wordlace.crossword.grid import MAX_SIDE
from wordlace.crossword.problem import parse_entry
from wordlace.crossword.puzzle import AnyCrossword, Crossword, as_crossword
from wordlace.errors import InputError, OutOfTimeError, quoted
from wordlace.processors import cores
from wordlace.timing import deadline_after
from wordlace.words.spelling import normalize
from wordlace.words.wordlist import WordList

DEFAULT_TIMEOUT = 20
MAX_ENTRIES, MAX_COUNT = 500, 100


@dataclass(frozen=True, kw_only=True)
class Design:
    """A filled grid that holds the user's entries."""

    crossword: Crossword
    """The grid, with whatever clues and credits were given."""
    fill: Fill = field(repr=False)
    """Its entries, and the scores of those that came from the word list."""
    theme: Mapping[str, str]
    """The user's entries, by slot."""
    unplaced: tuple[str, ...]
    """The user's entries that found no place. An American design has none."""

    def _repr_svg_(self) -> str:
        return self.crossword._repr_svg_()


@dataclass(frozen=True, kw_only=True)
class DesignResult:
    """Some designs, a proof that there is none, or neither in the time given."""

    status: Literal["filled", "impossible", "timeout"]
    designs: tuple[Design, ...] = ()
    """The best first."""
    reason: str | None = None
    """Why it is impossible and what would help, without the last full stop."""


def design(
    entries: Iterable[str] | Mapping[str, str] = (),
    words: WordList | None = None,
    *,
    style: Style = "american",
    size: int | tuple[int, int] | None = None,
    grid: AnyCrossword | None = None,
    symmetry: Symmetry | None = None,
    max_words: int | None = None,
    max_blocks: int | None = None,
    count: int = 1,
    seed: int = 0,
    threads: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    found: Callable[[Design], None] | None = None,
) -> DesignResult:
    """Place `entries`, lay the blocks, and fill the rest from `words` or the crossword list.

    `entries` may map each entry to its clue. `style` is "american", "british" or "freeform". `size`
    is a side, or the height and the width. `grid` is a partly drawn grid to complete. `symmetry` is
    by default that grid's, or else a half turn. `max_words` and `max_blocks` replace the style's
    usual limits.

    The result has the best `count` different designs from `timeout` seconds on `threads`, by
    default one a core, so it depends on the machine's speed as well as on `seed`. `found` is
    called, from any thread, with each design that is among the best so far.
    Raises InputError for a bad argument.
    """
    if words is None and style == "freeform":
        words = WordList([])  # It takes no word from a list, so none is loaded.
    words, start = chosen_words(words), None if grid is None else as_crossword(grid)
    typed = _by_spelling(entries, words)
    symmetry = symmetry or (symmetry_of(start.grid) if start else "turn")
    _check_choices(style, symmetry, count, timeout, max_words, max_blocks)
    request = Request(
        entries=tuple(typed),
        words=words,
        size=_size_of(size, start),
        grid=start.grid if start else None,
        symmetry=symmetry,
        max_words=max_words,
        max_blocks=max_blocks,
        seed=seed,
        threads=cores() if threads is None else check_threads(threads),
    )
    if start and not any("." in entry for entry in start.entries.values()):
        count = 1  # A finished grid has no other design.
    clues = entries if isinstance(entries, Mapping) else {}

    def present(candidate: Candidate) -> Design:
        design = _design_of(candidate, typed, clues, start)
        shows = design.crossword.show_enumerations or style != "american"
        return replace(design, crossword=replace(design.crossword, show_enumerations=shows))

    ranking = Ranking(count, request.grid, lambda each: found(present(each)) if found else None)
    try:
        with suppress(OutOfTimeError):
            import_module(f"{__package__}.{style}").search(
                request, ranking, deadline_after(timeout)
            )
    except ImpossibleError as proof:
        return DesignResult(status="impossible", reason=str(proof))
    designs = tuple(map(present, ranking.best))
    return DesignResult(status="filled" if designs else "timeout", designs=designs)


def _by_spelling(entries: Iterable[str], words: WordList) -> dict[str, str]:
    """Each entry as it was typed, by its spelling in the grid."""
    typed: dict[str, str] = {}
    for text in [entries] if isinstance(entries, str) else entries:
        entry = normalize(parse_entry(text), words.keep_accents)
        if entry in typed:
            raise InputError(f"{entry} is given twice, and a crossword holds each entry once.")
        if len(typed) == MAX_ENTRIES:
            raise InputError(f"there are more than {MAX_ENTRIES} entries, the limit.")
        typed[entry] = text
    return typed


def _check_choices(
    style: str, symmetry: str, count: int, timeout: float, *limits: int | None
) -> None:
    for what, given, choices in (("style", style, STYLES), ("symmetry", symmetry, SYMMETRIES)):
        if given not in choices:
            raise InputError(f"{quoted(given)} is not a {what}. Choose from {', '.join(choices)}.")
    if not 1 <= count <= MAX_COUNT:
        raise InputError(f"the number of designs must be from 1 to {MAX_COUNT}.")
    if timeout is None or timeout == float("inf"):
        raise InputError("designing uses all of its time, so it needs a time limit.")
    if any(limit is not None and not 0 <= limit <= MAX_SIDE**2 for limit in limits):
        raise InputError(f"a limit on words or blocks must be from 0 to {MAX_SIDE**2:,}.")


def _size_of(size: int | tuple[int, int] | None, start: Crossword | None) -> tuple[int, int] | None:
    sides = (size, size) if isinstance(size, int) else size
    if start:
        if sides not in (None, drawn := (start.grid.height, start.grid.width)):
            raise InputError("a drawn grid has a size of its own. Give the grid or a size.")
        return drawn
    if sides and not all(1 <= side <= MAX_SIDE for side in sides):
        raise InputError(f"a grid has 1 to {MAX_SIDE} rows and columns.")
    return sides


def _design_of(
    candidate: Candidate,
    typed: Mapping[str, str],
    clues: Mapping[str, str],
    start: Crossword | None,
) -> Design:
    crossword = _moved_to(start, candidate) if start else Crossword(candidate.grid)
    entries = crossword.entries
    slots = {entry: slot for slot, entry in entries.items()}
    theme = {slots[entry]: entry for entry in typed if entry in slots}
    texts = {slot: typed[entry] for slot, entry in theme.items()}
    phrases = {slot: enumeration_of(text) for slot, text in texts.items()}
    phrases = {slot: lengths for slot, lengths in phrases.items() if not lengths.isdigit()}
    crossword = replace(
        crossword,
        clues={**crossword.clues, **{s: clues[t] for s, t in texts.items() if clues.get(t)}},
        enumerations={**crossword.enumerations, **phrases},
    )
    return Design(
        crossword=crossword,
        fill=Fill(grid=candidate.grid, entries=entries, scores=candidate.scores),
        theme=theme,
        unplaced=tuple(entry for entry in typed if entry not in slots),
    )


def _moved_to(start: Crossword, candidate: Candidate) -> Crossword:
    """The drawn crossword on the new grid. Clues follow the finished entries that remain."""
    slots = {slot.cells: slot.name for slot in candidate.grid.slots}
    finished = {name for name, entry in start.entries.items() if "." not in entry}
    names = {
        name: slots[cells]
        for name, cells in start.grid.slots
        if name in finished and cells in slots
    }
    whole = {name for name in names if names.keys() >= set(start.links.get(name, ()))}

    def renamed(texts: Mapping[str, str]) -> dict[str, str]:
        return {names[name]: text for name, text in texts.items() if name in whole}

    return replace(
        start,
        grid=candidate.grid,
        clues=renamed(start.clues),
        markup=renamed(start.markup),
        enumerations=renamed(start.enumerations),
        links={
            names[a]: tuple(names[b] for b in start.links[a]) for a in whole & start.links.keys()
        },
    )
