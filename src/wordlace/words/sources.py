"""The files that go into a word list, and what each does to the words before it."""

import os
import zlib
from collections.abc import Sequence
from typing import Literal, NamedTuple

from wordlace.files.folders import data_folder
from wordlace.files.reading import AnyPath, name_of, read_bytes
from wordlace.words.scores import DEFAULT_SCORE, OBSCURE_SCORE

# A "list" sets its words' scores. "additions" leave an earlier score alone unless they give one.
Role = Literal["list", "additions", "removals"]

# The user's files, in the data folder.
ADDED = "added.txt"
BANNED = "banned.txt"
ACCEPTED = "times-accepted.txt"
REFUSED = "times-refused.txt"

BUNDLED = os.path.join(os.path.dirname(__file__), "data")


class Source(NamedTuple):
    """A file's content, unparsed, and its part in a list."""

    name: str
    data: bytes
    role: Role
    default_score: int = DEFAULT_SCORE
    has_phrases: bool = False
    """Spaces and punctuation in a word are dropped, as in a crossword, and are no fault."""
    encoding: str | None = None
    """The encoding if it is known. Otherwise it is detected."""

    @property
    def is_table(self) -> bool:
        """Whether the file's name says that it is a table."""
        return self.name.lower().removesuffix(".gz").endswith((".csv", ".tsv"))

    def fingerprint(self) -> str:
        """All that decides what the source contributes.

        It comes from the content, since a file can change and keep its size and its time.
        """
        sums = f"{zlib.crc32(self.data):08x}{zlib.adler32(self.data):08x}"
        reading = f"{self.role}:{self.default_score}:{self.is_table}:{self.has_phrases}"
        return f"{reading}:{len(self.data)}:{sums}"


def personal_path(file: str) -> str:
    """Where one of the user's files is, or would be."""
    return os.path.join(data_folder(), file)


def gather(
    paths: Sequence[AnyPath], *, allow_offensive: bool, personal: bool, crossword: bool = False
) -> list[Source]:
    """The sources of a list, in the order in which they apply."""
    sources = [_read(path, "list") for path in paths]
    if not paths and crossword:
        sources.append(bundled_source("crossword.txt.gz", "list"))
        if not allow_offensive:
            sources.append(bundled_source("crossword-offensive.txt", "removals"))
    elif not paths:
        sources.append(bundled_source("english.txt.gz", "list"))
        if personal:
            sources += _if_present(ACCEPTED, "additions", OBSCURE_SCORE)
            sources += _if_present(REFUSED, "removals")
        if not allow_offensive:
            sources.append(bundled_source("offensive.txt", "removals"))
    if personal:
        sources += _if_present(ADDED, "additions") + _if_present(BANNED, "removals")
    return [source._replace(has_phrases=crossword) for source in sources]


def bundled_source(file: str, role: Role) -> Source:
    """Read one of the files that ship with wordlace."""
    return _read(os.path.join(BUNDLED, file), role)._replace(encoding="utf-8")


def _read(path: AnyPath, role: Role, default_score: int = DEFAULT_SCORE) -> Source:
    return Source(name_of(path), read_bytes(path), role, default_score)


def _if_present(file: str, role: Role, default_score: int = DEFAULT_SCORE) -> list[Source]:
    path = personal_path(file)
    return [_read(path, role, default_score)] if os.path.exists(path) else []
