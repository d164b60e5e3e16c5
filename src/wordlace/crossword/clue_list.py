"""A crossword's clues as printed: with linked numbers, cross-references and enumerations."""

from typing import TYPE_CHECKING, NamedTuple

from wordlace.crossword.enumerations import enumeration_at_end, letters_counted
from wordlace.crossword.markup import Run, parse_markup, plain_text
from wordlace.crossword.slots import HEADINGS, Slot

if TYPE_CHECKING:
    from wordlace.crossword.puzzle import Crossword


class ListedClue(NamedTuple):
    """One slot's line in the list of clues."""

    slots: tuple[Slot, ...]
    """The slot itself, and then any that its answer runs on into."""
    label: str
    """Its number or numbers, such as "17" or "1, 3 Down"."""
    runs: list[Run]
    """The clue, or a cross-reference such as "See 1". It is empty if the clue is missing."""
    enumeration: str
    """The stated one, or else the lengths of the slots. A cross-reference has none."""
    continues: str
    """For a cross-reference, the name of the slot that has the clue."""

    @property
    def name(self) -> str:
        """The slot's name, such as "17A"."""
        return self.slots[0].name

    def printed(self, show_enumeration: bool) -> list[Run]:
        """The runs, and then the enumeration if it is to be shown and they do not end with it."""
        own = enumeration_at_end(plain_text(self.runs))
        is_there = letters_counted(own) == letters_counted(self.enumeration)
        if is_there or not (show_enumeration and self.runs and self.enumeration):
            return self.runs
        return [*self.runs, Run(f" ({self.enumeration})")]

    def text(self, show_enumeration: bool) -> str:
        """The same as `printed`, in plain text."""
        return plain_text(self.printed(show_enumeration))


def clue_list(crossword: "Crossword") -> list[ListedClue]:
    """A line for each slot: the across ones, and then the down ones."""
    slots = {slot.name: slot for slot in crossword.grid.slots}
    heads = {name: first for first, rest in reversed([*crossword.links.items()]) for name in rest}
    lines = []
    for name in slots:
        rest = crossword.links.get(name, ())
        chain = tuple(slots[each] for each in (name, *rest))
        label = ", ".join(reference(slot.name, name) for slot in chain)
        runs = clue_runs(crossword, name)
        if name in heads and not runs and not rest:
            see = Run(f"See {reference(heads[name], name)}")
            lines.append(ListedClue(chain, label, [see], "", heads[name]))
        else:
            lengths = ",".join(str(_letters_in(crossword, slot)) for slot in chain)
            enumeration = crossword.enumerations.get(name, lengths)
            lines.append(ListedClue(chain, label, runs, enumeration, ""))
    return lines


def clue_runs(crossword: "Crossword", name: str) -> list[Run]:
    """A slot's own clue, with its styles."""
    if name in crossword.markup:
        return parse_markup(crossword.markup[name])
    return [Run(crossword.clues[name])] if crossword.clues.get(name) else []


def reference(name: str, within: str) -> str:
    """How the clue of slot `within` names another: "3", or "3 Down" if their directions differ."""
    return name[:-1] if name[-1] == within[-1] else f"{name[:-1]} {HEADINGS[name[-1]]}"


def _letters_in(crossword: "Crossword", slot: Slot) -> int:
    return sum(len(crossword.grid[at].letters) or 1 for at in slot.cells)
