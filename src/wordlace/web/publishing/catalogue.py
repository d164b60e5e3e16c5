"""The list of what is published: one entry for each puzzle, and a folder's record of them."""

import datetime
import json
import os
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from wordlace.errors import InputError, StorageError
from wordlace.files.text import read_text
from wordlace.web.publishing.packing import FORMAT_VERSION

RECORD_NAME = "wordlace-site.json"


class Entry(BaseModel, frozen=True, extra="allow"):
    """One published puzzle."""

    kind: Literal["board", "crossword"]
    id: Annotated[str, Field(pattern=r"^[0-9a-z-]{1,40}$")]
    """It names the puzzle's file, and is the same whenever that puzzle is published."""
    name: str
    about: str
    code: str | None = None
    doubles: bool = False
    date: datetime.date | None = None
    """The day of a daily board, before which it is hidden."""

    @property
    def path(self) -> str:
        """Its file in a folder."""
        return f"boards/{self.id}.js" if self.kind == "board" else f"crossword-{self.id}.html"


class Record(BaseModel, extra="allow"):
    """What a folder holds. Publishing there replaces only the `files` that are listed."""

    version: int = FORMAT_VERSION
    title: str = ""
    entries: list[Entry] = []
    files: list[str] = []


def read_record(folder: str) -> Record:
    """The folder's record, or an empty one.

    Raises InputError if it is damaged, and StorageError if a later release wrote it.
    """
    path = os.path.join(folder, RECORD_NAME)
    if not os.path.exists(path):
        return Record()
    try:
        fields = json.loads(read_text(path))
        if fields["version"] > FORMAT_VERSION:
            raise StorageError(
                f"{folder} was published by a newer wordlace. Nothing was changed. "
                "Upgrade wordlace, or choose another folder."
            )
        return Record.model_validate(fields)
    except (ValidationError, ValueError, KeyError, TypeError, RecursionError):
        raise InputError(
            f"{path} is damaged, so the folder's puzzles are not known. Nothing was changed. "
            "Restore that file, or choose another folder."
        ) from None
