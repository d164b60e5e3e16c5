"""The choices that only a PDF has."""

from typing import Literal, NamedTuple, get_args

from wordlace.errors import InputError, quoted
from wordlace.graphics.paper import PaperName, paper_named

Layout = Literal["puzzle", "solution", "manuscript"]
LAYOUTS: tuple[Layout, ...] = get_args(Layout)


class PrintOptions(NamedTuple):
    """None leaves a choice at its default."""

    layout: Layout | None = None
    paper: PaperName | None = None
    contact: str | None = None

    def check(self, format: str) -> None:
        """Raise InputError for a bad choice, or for one that `format` cannot honour."""
        if format != "pdf" and (given := [name for name in self._fields if getattr(self, name)]):
            raise InputError(f"only a PDF has a choice of {given[0]}, and the format is {format}.")
        if self.layout is not None and self.layout not in LAYOUTS:
            choices = ", ".join(LAYOUTS)
            raise InputError(f"{quoted(self.layout)} is not a layout. Choose from {choices}.")
        if self.contact and self.layout != "manuscript":
            raise InputError("only a manuscript has contact details. Choose that layout.")
        paper_named(self.paper)
