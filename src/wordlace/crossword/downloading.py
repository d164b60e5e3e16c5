"""Downloads a published word list for constructors, checks it, and makes it the default."""

import contextlib
import os
import re
import string
import textwrap
from dataclasses import dataclass
from typing import NamedTuple

from wordlace.crossword.wordlists import registered_paths, store_paths
from wordlace.errors import FetchError, InputError, quoted
from wordlace.files.downloading import download
from wordlace.files.folders import data_folder
from wordlace.files.text import decode
from wordlace.files.versions import check_writable
from wordlace.files.writing import make_folder, write_atomically
from wordlace.progress import Progress, ProgressCallback
from wordlace.timing import check_cancelled, check_timeout
from wordlace.words import reader
from wordlace.words.sources import personal_path

_FORMAT_VERSION = 1
# The Nexus list takes under 10 MB.
_MAX_BYTES = 32 * 2**20
# A few entries have digits, and so cannot be used. Many more mean that it is another kind of file.
_MIN_USABLE_SHARE = 0.9

_MIT_LICENSE = """\
Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE."""


class PublishedList(NamedTuple):
    """A list of WORD;SCORE lines in alphabetical order, and the terms on which it is offered."""

    title: str
    url: str
    url_variable: str
    """The environment variable that replaces `url`."""
    min_entries: int
    terms: str
    license: str


LISTS = {
    "nexus": PublishedList(
        title="the Crossword Nexus collaborative word list",
        url="https://raw.githubusercontent.com/Crossword-Nexus/collaborative-word-list/main/xwordlist.dict",
        url_variable="WORDLACE_NEXUS_URL",
        min_entries=300_000,  # Its maintainers keep it above 425,000.
        terms="MIT License, Copyright (c) 2021 Crossword-Nexus. It is free for any use, and has no "
        "warranty. Copies of the list must keep its notice. "
        "See https://github.com/Crossword-Nexus/collaborative-word-list",
        license=f"MIT License\n\nCopyright (c) 2021 Crossword-Nexus\n\n{_MIT_LICENSE}",
    )
}


@dataclass(frozen=True, kw_only=True)
class DownloadResult:
    """A downloaded word list: its `title`, its `terms` of use, and the `path` of its file."""

    title: str
    terms: str
    path: str
    entries: int
    skipped: int
    """How many lines were left out, such as entries with digits."""
    replaced: tuple[str, ...] | None
    """The paths of the previous default: () for the bundled list, or None if it is unchanged."""


def download_words(
    name: str, *, timeout: float | None = 120.0, progress: ProgressCallback | None = None
) -> DownloadResult:
    """Download the list called `name` to the data folder, and make it the default for crosswords.

    "nexus" is the Crossword Nexus collaborative list. If it is already among the default lists, it
    is updated and the others stay, unless one of them is gone. `progress` gets each Progress. A
    failure changes nothing.

    Raises InputError for an unknown name, StorageError if the list cannot be saved, and FetchError
    if the download fails, takes over `timeout` seconds, or is not the whole list.
    """
    name = name.lower()
    if not (published := LISTS.get(name)):
        raise InputError(f"there is no list called {quoted(name)}. Choose {' or '.join(LISTS)}.")
    path = _path_of(name)
    check_writable(path, _FORMAT_VERSION)

    def report(text: str, share: float | None = None) -> None:
        check_cancelled()
        if progress:
            progress(Progress(text=text, share=share))

    def report_bytes(received: int, total: int | None) -> None:
        report(f"Downloading: {received / 2**20:.1f} MB", received / total if total else None)

    try:
        data = download(
            os.environ.get(published.url_variable) or published.url,
            "the list's server",
            max_bytes=_MAX_BYTES,
            timeout=check_timeout(timeout),
            report=report_bytes,
        )
        report("Checking the list")
        scores, skipped = _read_entries(data, published)
    except FetchError as error:
        raise FetchError(
            f"{error} Nothing was changed. Try again, or save {published.url} yourself and run: "
            "wordlace crossword words FILE"
        ) from error
    report("Saving the list")
    replaced = _install(path, _render(published, scores))
    return DownloadResult(
        title=published.title,
        terms=published.terms,
        path=path,
        entries=len(scores),
        skipped=skipped,
        replaced=replaced,
    )


def is_default(name: str) -> bool:
    """Whether the downloaded list called `name` is among the default lists."""
    return _path_of(name) in registered_paths()


def _path_of(name: str) -> str:
    return os.path.abspath(personal_path(f"{name}.dict"))


def _read_entries(data: bytes, published: PublishedList) -> tuple[dict[str, int], int]:
    """The scored entries and the number of unusable lines. Raises FetchError for a wrong file."""
    try:
        text = decode(data, "the download", limit=_MAX_BYTES, encoding="utf-8")
    except InputError:
        text = ""
    parsed = reader.parse(text, "the download", has_phrases=True)
    scores = {word: score for word, score in parsed.scores.items() if score != reader.UNSCORED}
    skipped = len(parsed.scores) - len(scores) + sum(each.lines for each in parsed.skipped)
    if not scores or parsed.warnings or len(scores) < _MIN_USABLE_SHARE * (len(scores) + skipped):
        raise FetchError("the download is not a scored word list.")
    if len(scores) < published.min_entries:
        raise FetchError(
            f"the download has too few entries: {len(scores):,}, where the list has over "
            f"{published.min_entries:,}."
        )
    # A server that states no length can stop early unnoticed, but the list then lacks its end.
    initials = {word[0] for word in scores}
    if not initials.issuperset(string.ascii_uppercase) or not re.search(r";\d+\s*$", text[-100:]):
        raise FetchError("the download is only part of the list.")
    return scores, skipped


def _render(published: PublishedList, scores: dict[str, int]) -> bytes:
    """The file to store. It has no unusable lines, since every run would report them."""
    notice = (
        f"wordlace: {published.title}, as WORD;SCORE (format {_FORMAT_VERSION})\n"
        "The next download replaces this file. Make changes with `wordlace words add` and `ban`.\n"
        f"From {published.url}\n\n{published.license}\n"
    )
    comment = textwrap.indent(notice, "# ").replace("\n\n", "\n#\n")
    return (comment + "".join(f"{word};{score}\n" for word, score in scores.items())).encode()


def _install(path: str, content: bytes) -> tuple[str, ...] | None:
    """Store the list and make it the default. Returns the default that it replaced, if any."""
    previous, is_new = registered_paths(), not os.path.exists(path)
    make_folder(data_folder())
    write_atomically(path, content)
    # A default that has lost one of its lists cannot be loaded, so it is not worth keeping.
    is_usable = all(map(os.path.exists, previous))
    if is_usable and os.path.realpath(path) in map(os.path.realpath, previous):
        return None
    try:
        store_paths([path])
    except BaseException:
        if is_new and path not in registered_paths():
            with contextlib.suppress(OSError):
                os.remove(path)
        raise
    return previous
