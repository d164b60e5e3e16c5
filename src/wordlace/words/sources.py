"""Chooses and reads the files that make up a word list: bundled, given and personal."""

import os
import zlib
from collections.abc import Sequence
from typing import Literal, NamedTuple

from wordlace.files.folders import data_folder
from wordlace.files.reading import AnyPath, display_name, read_bytes
from wordlace.words.scores import DEFAULT_SCORE, OBSCURE_SCORE

# A "list" sets its words' scores. "additions" leave an earlier score alone unless they give one.
Role = Literal["list", "additions", "removals"]

# The user's files, in the data folder.
ADDED = "added.txt"
BANNED = "banned.txt"
ACCEPTED = "times-accepted.txt"
REFUSED = "times-refused.txt"

BUNDLED_FOLDER = os.path.join(os.path.dirname(__file__), "data")


class Source(NamedTuple):
    """A file's content, unparsed, and its role in a list."""

    name: str
    data: bytes
    role: Role
    default_score: int = DEFAULT_SCORE
    has_phrases: bool = False
    """Whether to remove spaces and punctuation from an entry, instead of skipping it."""
    encoding: str | None = None
    """The encoding if it is known. Otherwise it is detected."""
    first_edition: bool = False
    """Whether to read its phrases as the first release did."""

    @property
    def is_table(self) -> bool:
        """Whether the file's name says that it is a table."""
        return self.name.lower().removesuffix(".gz").endswith((".csv", ".tsv"))

    def fingerprint(self) -> str:
        """The source's part of a cache key. It uses checksums, as size and mtime miss edits."""
        checksums = f"{zlib.crc32(self.data):08x}{zlib.adler32(self.data):08x}"
        options = f"{self.role}:{self.default_score}:{self.is_table}:{self.has_phrases}"
        options += ":first edition" * self.first_edition
        return f"{options}:{len(self.data)}:{checksums}"


def personal_path(file: str) -> str:
    """The path of one of the user's files, whether or not it exists."""
    return os.path.join(data_folder(), file)


def collect_sources(
    paths: Sequence[AnyPath],
    *,
    allow_offensive: bool,
    personal: bool,
    crossword: bool = False,
    edition: str = "",
) -> list[Source]:
    """The sources of a list, in the order in which they apply. `edition` is a bundled folder."""
    sources = [_read(path, "list") for path in paths]
    if not paths and crossword:
        sources.append(bundled_source(edition + "crossword.txt.gz", "list"))
        if not allow_offensive:
            sources.append(bundled_source(edition + "crossword-offensive.txt", "removals"))
    elif not paths:
        sources.append(bundled_source("english.txt.gz", "list"))
        if personal:
            sources += _read_if_present(ACCEPTED, "additions", OBSCURE_SCORE)
            sources += _read_if_present(REFUSED, "removals")
        if not allow_offensive:
            sources.append(bundled_source("offensive.txt", "removals"))
    if personal:
        sources += _read_if_present(ADDED, "additions") + _read_if_present(BANNED, "removals")
    return [source._replace(has_phrases=crossword) for source in sources]


def bundled_source(file: str, role: Role) -> Source:
    """Read one of the files that ship with wordlace."""
    return _read(os.path.join(BUNDLED_FOLDER, file), role)._replace(encoding="utf-8")


def _read(path: AnyPath, role: Role, default_score: int = DEFAULT_SCORE) -> Source:
    return Source(display_name(path), read_bytes(path), role, default_score)


def _read_if_present(file: str, role: Role, default_score: int = DEFAULT_SCORE) -> list[Source]:
    path = personal_path(file)
    return [_read(path, role, default_score)] if os.path.exists(path) else []
