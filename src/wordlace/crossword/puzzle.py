"""`Crossword`: a grid with its clues and credits."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Self

from wordlace.crossword.grid import AnyRows, Grid
from wordlace.crossword.markup import Run, format_markup, parse_markup, plain_text
from wordlace.errors import InputError, quoted

TEXT_FIELDS = ("title", "author", "copyright", "notes", "editor", "publisher", "date")


@dataclass(frozen=True, init=False, repr=False)
class Crossword:
    """An immutable puzzle: a grid with its clues and credits. A notebook draws it.

    `grid` is a `Grid`, or anything that `Grid` takes. `clues` maps slot names, such as "17A", to
    plain text, and a clue for a slot that the grid lacks gives a UserWarning. The credits and
    `notes` are plain text too. Raises TypeError for an argument of another type, and InputError for
    a link that names a slot twice. Links and enumerations of slots that the grid lacks are dropped.
    """

    grid: Grid
    clues: Mapping[str, str]
    title: str
    author: str
    copyright: str
    notes: str
    editor: str = field(kw_only=True)
    publisher: str = field(kw_only=True)
    date: str = field(kw_only=True)
    """The day of publication, as YYYY-MM-DD if it is known so exactly."""
    links: Mapping[str, tuple[str, ...]] = field(kw_only=True)
    """For a clue whose answer runs on from its own slot, the further slots, in order."""
    enumerations: Mapping[str, str] = field(kw_only=True)
    """By a clue's slot, the lengths of its answer's words, such as "3,5"."""
    show_enumerations: bool = field(kw_only=True)
    """Whether each clue is printed with its enumeration, or else with its answer's length."""
    markup: Mapping[str, str] = field(kw_only=True)
    """The clues that have styles, as markup. Set them with `with_markup`."""

    def __init__(
        self,
        grid: Grid | AnyRows,
        clues: Mapping[str, str] | None = None,
        title: str = "",
        author: str = "",
        copyright: str = "",
        notes: str = "",
        *,
        editor: str = "",
        publisher: str = "",
        date: str = "",
        links: Mapping[str, Sequence[str]] | None = None,
        enumerations: Mapping[str, str] | None = None,
        show_enumerations: bool = False,
        markup: Mapping[str, str] | None = None,
    ) -> None:
        texts = (title, author, copyright, notes, editor, publisher, date)
        if not _are_strings(texts):
            raise TypeError(f"{', '.join(TEXT_FIELDS[:-1])} and date must be strings.")
        grid = grid if isinstance(grid, Grid) else Grid(grid)
        clues = _by_slot(clues, "clues", "Pet")
        lengths = _by_slot(enumerations, "enumerations", "3,5")
        names = {slot.name for slot in grid.slots} if links or lengths else set()
        vars(self).update(  # Plain assignment is frozen.
            zip(TEXT_FIELDS, texts, strict=True),
            grid=grid,
            clues=clues,
            links=_checked_links(links or {}, names),
            enumerations={name: text for name, text in lengths.items() if text and name in names},
            show_enumerations=bool(show_enumerations),
            markup=_current_markup(_by_slot(markup, "markup", "{/Pet/}"), clues),
        )
        if unknown := self._unknown_slots():
            warnings.warn(
                f"there is a clue for {quoted(unknown[0])}, but no such slot.", stacklevel=2
            )

    @property
    def entries(self) -> dict[str, str]:
        """The letters in each slot, by its name, with "." for an empty cell.

        >>> Crossword(["c{at}", ".#"]).entries
        {'1A': 'CAT', '1D': 'C.'}
        """
        return {
            slot.name: "".join(self.grid[at].letters or "." for at in slot.cells)
            for slot in self.grid.slots
        }

    def with_markup(self, clues: Mapping[str, str]) -> Self:
        """A copy with these clues, in which {/italic/}, {*bold*}, {^raised^} and {~lowered~} count.

        >>> Crossword("..").with_markup({"1A": "10{^2^}, in {/Rome/}"}).clues
        {'1A': '10², in Rome'}
        """
        clues = _by_slot(clues, "clues", "{/Pet/}")
        plain = {name: plain_text(parse_markup(text)) for name, text in clues.items()}
        return replace(self, clues={**self.clues, **plain}, markup={**self.markup, **clues})

    def without_letters(self) -> Self:
        """A copy with only the given letters: the blank puzzle, with its numbers and clues."""
        return replace(self, grid=self.grid.without_letters())

    def _clues_over(self, slots: Iterable[str]) -> set[str]:
        """These slots, and those whose linked answers run on into any of them."""
        names = set(slots)
        return names | {first for first, rest in self.links.items() if names.intersection(rest)}

    def _unknown_slots(self) -> list[str]:
        """The names that have a clue, but are not slots of the grid."""
        names = {slot.name for slot in self.grid.slots} if self.clues else ()
        return [name for name, clue in self.clues.items() if clue and name not in names]

    def __repr__(self) -> str:
        title = f" {quoted(self.title)}" if self.title else ""
        clues = f"{len(self.clues)} clue{'' if len(self.clues) == 1 else 's'}"
        return f"<Crossword{title}: {self.grid.width}x{self.grid.height}, {clues}>"

    def _repr_svg_(self) -> str:
        from wordlace.crossword.drawing.svg_page import draw_page

        return draw_page(self)


AnyCrossword = Crossword | Grid | AnyRows


def as_crossword(value: AnyCrossword) -> Crossword:
    return value if isinstance(value, Crossword) else Crossword(value)


def _by_slot(texts: Mapping[str, str] | None, what: str, example: str) -> Mapping[str, str]:
    texts = {} if texts is None else texts
    if not isinstance(texts, Mapping) or not _are_strings(chain(*texts.items())):
        raise TypeError(f'{what} must map slot names to text, as in {{"1A": "{example}"}}.')
    return texts


def _checked_links(
    links: Mapping[str, Sequence[str]], names: set[str]
) -> dict[str, tuple[str, ...]]:
    if not isinstance(links, Mapping) or not all(
        isinstance(rest, list | tuple) and _are_strings([first, *rest])
        for first, rest in links.items()
    ):
        raise TypeError('links must map slot names to lists of them, as in {"1A": ["3A"]}.')
    for first, rest in links.items():
        if len({first, *rest}) <= len(rest):
            raise InputError(f"the linked clue at {quoted(first)} names a slot twice.")
    return {first: tuple(rest) for first, rest in links.items() if rest and {first, *rest} <= names}


def _current_markup(markup: Mapping[str, str], clues: Mapping[str, str]) -> dict[str, str]:
    """The markup that has styles and still spells its clue, so that a new clue loses the old's."""
    parsed: dict[str, list[Run]] = {name: parse_markup(text) for name, text in markup.items()}
    return {
        name: format_markup(runs)
        for name, runs in parsed.items()
        if any(run.styles for run in runs) and plain_text(runs) == clues.get(name)
    }


def _are_strings(values: Iterable[object]) -> bool:
    return all(isinstance(value, str) for value in values)
