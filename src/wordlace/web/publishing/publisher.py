"""`publish`: checks a request, prepares its puzzles, and writes one file or a folder."""

import datetime
import functools
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from wordlace.boxed.problem import AnyBoard
from wordlace.crossword.puzzle import Crossword
from wordlace.errors import InputError, quoted
from wordlace.files.reading import AnyPath, read_bytes
from wordlace.files.writing import write_atomically
from wordlace.game import making
from wordlace.progress import Progress, ProgressCallback
from wordlace.web.publishing import pages
from wordlace.web.publishing.boards import without_learned_words
from wordlace.web.publishing.catalogue import Entry, read_record
from wordlace.web.publishing.crosswords import crossword_item
from wordlace.web.publishing.folder import write_folder
from wordlace.web.publishing.items import Item, board_item, prepared_board
from wordlace.words.loading import load_words
from wordlace.words.wordlist import WordList

# The daily boards start again after ten years.
MAX_DAYS = 3654
MAX_PUZZLES = 5000

AnyPuzzle = AnyBoard | Crossword


@dataclass(frozen=True, kw_only=True)
class Publication:
    """What `publish` wrote."""

    page: str
    """The path of the file to open: the single file, or the folder's index.html."""
    links: tuple[str, ...]
    """In a folder, the address of each puzzle that was given, relative to that folder."""
    warnings: tuple[str, ...]


def publish(
    out: AnyPath,
    puzzles: AnyPuzzle | Iterable[AnyPuzzle] = (),
    words: WordList | None = None,
    *,
    daily: tuple[datetime.date, datetime.date] | None = None,
    title: str = "",
    progress: ProgressCallback | None = None,
) -> Publication:
    """Write puzzles that play in a browser, with no server and no Python.

    `puzzles` are Boards, Puzzles, typed boards, codes or Crosswords. If `out` ends in .html, it
    becomes one file with one puzzle. Otherwise it is a folder for a static host, which keeps what
    was published there before. `daily` adds the classic and doubles boards from a first day to a
    last. `words` defaults to the bundled list. A Times puzzle's own words are never published.
    `title` names the page or the site. `progress` is called before each puzzle.

    Raises InputError for a puzzle that cannot be played, or if a file that wordlace did not write
    would be replaced. Nothing is written then. Raises StorageError if writing fails.
    """
    path = os.fspath(out)
    given = [puzzles] if isinstance(puzzles, AnyPuzzle) else list(puzzles)
    days = _days(*daily) if daily else []
    if not given and not days:
        raise InputError("there is nothing to publish. Give a board, a crossword or daily boards.")
    if len(given) > MAX_PUZZLES:
        raise InputError(f"at most {MAX_PUZZLES:,} puzzles can be published at once.")
    is_one_file = path.lower().endswith((".html", ".htm"))
    _check_target(path, is_one_file, len(given) + len(days))
    record = None if is_one_file else read_record(path)

    word_list = functools.cache(
        lambda: without_learned_words(load_words() if words is None else words)
    )
    modes = [False] if is_one_file else [False, True]
    jobs = [functools.partial(_item, each, word_list) for each in given]
    jobs += [functools.partial(_daily, day, mode, word_list) for day in days for mode in modes]
    items = _prepare(jobs, progress)
    warnings = tuple(warning for item in items for warning in item.warnings)
    if record is None:
        write_atomically(path, pages.single_file(items[0], title).encode())
        return Publication(page=path, links=(), warnings=warnings)
    write_folder(path, record, items, title)
    warnings += _replacement_warnings(items)
    links = tuple(_link(item.entry) for item in items[: len(given)])
    return Publication(page=os.path.join(path, "index.html"), links=links, warnings=warnings)


def render_page(puzzle: AnyPuzzle, words: WordList, title: str = "") -> tuple[str, tuple[str, ...]]:
    """The text of the single file that `publish` would write, and its warnings."""
    item = _item(puzzle, lambda: without_learned_words(words))
    return pages.single_file(item, title), item.warnings


def _item(puzzle: AnyPuzzle, words: Callable[[], WordList]) -> Item:
    return crossword_item(puzzle) if isinstance(puzzle, Crossword) else board_item(puzzle, words())


def _daily(day: datetime.date, doubles: bool, words: Callable[[], WordList]) -> Item:
    return prepared_board(making.daily(day, doubles=doubles), words())


def _prepare(jobs: Sequence[Callable[[], Item]], progress: ProgressCallback | None) -> list[Item]:
    items = []
    for done, job in enumerate(jobs):
        if progress:
            progress(Progress(text=f"Puzzle {done + 1} of {len(jobs)}", share=done / len(jobs)))
        items.append(job())
    return items


def _days(first: datetime.date, last: datetime.date) -> list[datetime.date]:
    count = last.toordinal() - first.toordinal() + 1
    if count < 1:
        raise InputError(f"the last day, {last}, is before the first, {first}.")
    if count > MAX_DAYS:
        raise InputError(f"that is {count:,} days, and at most {MAX_DAYS:,} are published at once.")
    return [first + datetime.timedelta(offset) for offset in range(count)]


def _check_target(path: str, is_one_file: bool, puzzles: int) -> None:
    if not path:
        raise InputError("the name to publish under is empty. For the current folder, give a dot.")
    if is_one_file and puzzles > 1:
        raise InputError(f"{path} can hold one puzzle. For several, name a folder, without .html.")
    if is_one_file and os.path.isfile(path):
        _check_replaceable(path)
    if not is_one_file and os.path.exists(path) and not os.path.isdir(path):
        raise InputError(f"{path} is a file. First name a folder, or a file that ends in .html.")


def _check_replaceable(path: str) -> None:
    content = read_bytes(path)
    if not pages.is_published(content):
        raise InputError(f"{path} was not written by wordlace. Move it, or choose another name.")
    if pages.is_folder_page(content):
        raise InputError(
            f"{path} is part of a published folder, and replacing it would break links. "
            "To add a puzzle there, name the folder."
        )


def _replacement_warnings(items: Sequence[Item]) -> tuple[str, ...]:
    """Name each crossword whose page went to a later one of the same run."""
    kept = {item.entry.path: item for item in items}
    return tuple(
        f"{quoted(item.entry.name)} is left out: a later crossword has the same answers, and so "
        "the same link. To have both, publish one as a single file."
        for item in items
        if item.packed != kept[item.entry.path].packed
    )


def _link(entry: Entry) -> str:
    if entry.kind == "crossword":
        return entry.path
    if entry.date:
        return f"index.html#daily={entry.date}{'&doubles' * entry.doubles}"
    return f"index.html#board={entry.code}"
