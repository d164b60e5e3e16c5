"""A user's library of past clues, and what can be asked of it."""

import os
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from wordlace.crossword.clues.posing import parse_pattern, pose
from wordlace.crossword.clues.records import MAX_CLUE_LENGTH, Record
from wordlace.crossword.clues.results import ClueSolveResult, Guess, ImportResult
from wordlace.crossword.clues.store import Store, open_store
from wordlace.crossword.grid import Crossword
from wordlace.crossword.wordlists import load_words
from wordlace.errors import InputError, StorageError
from wordlace.extras import require
from wordlace.files.folders import data_folder
from wordlace.files.reading import AnyPath
from wordlace.files.writing import make_folder
from wordlace.progress import Progress, Report
from wordlace.timing import check_cancelled

if TYPE_CHECKING:
    from wordlace.crossword.clues.index import Index

MAX_GUESSES = 1000
_SECONDS_A_COMMIT = 5
_RECORDS_A_REPORT = 10_000


class ClueLibrary:
    """The library at `path`, or the user's own. It need not exist until clues are added.

    Its index is built when it is missing or stale, which `progress` hears of, and is then kept.
    """

    def __init__(self, path: AnyPath | None = None, *, progress: Report | None = None) -> None:
        self._is_default = path is None
        self.path = os.path.join(data_folder(), "clues.sqlite") if path is None else os.fspath(path)
        self._progress = progress or (lambda _progress: None)
        self._kept: tuple[str, Index] | None = None

    def __len__(self) -> int:
        with open_store(self.path) as store:
            return 0 if store is None else len(store)

    def add(self, *paths: AnyPath) -> ImportResult:
        """Import the clues in files, folders and zips. A bad file only gives a warning."""
        from wordlace.crossword.clues.sources import sources_in

        require("clues", "a clue library")
        if self._is_default:
            make_folder(data_folder())
        warnings: list[str] = []
        files = added = 0
        with open_store(self.path, create=True) as store:
            assert store is not None
            committed = time.monotonic()
            for source in sources_in(paths, warnings.append, but=self.path):
                try:
                    added += store.add(self._reporting(source.read(), source.name))
                    files += 1
                except InputError as error:
                    warnings.append(str(error))
                if time.monotonic() - committed > _SECONDS_A_COMMIT:
                    store.commit()
                    committed = time.monotonic()
            store.commit()
            total = len(store)
        if total:
            self._index()
        return ImportResult(files=files, added=added, total=total, warnings=tuple(warnings))

    def search(self, clue: str, pattern: str | int, *, limit: int = 10) -> list[Guess]:
        """The likeliest answers to a clue, given their length or a pattern such as "N???"."""
        allowed = parse_pattern(pattern)
        if len(clue) > MAX_CLUE_LENGTH or not 1 <= limit <= MAX_GUESSES:
            raise InputError(
                f"a clue has up to {MAX_CLUE_LENGTH:,} characters, "
                f"and a limit is from 1 to {MAX_GUESSES:,}."
            )
        index = self._index()
        from wordlace.crossword.clues import solving, weights

        return solving.search(clue, allowed, limit, index, weights.fitted())

    def solve(
        self, crossword: Crossword, *, pins: Mapping[str, str] | None = None
    ) -> ClueSolveResult:
        """Solve from the clues, and `pins` such as {"17A": "OR?O"}. No other letter is read."""
        posed, index = pose(crossword, pins or {}), self._index()
        from wordlace.crossword.clues import solving, weights

        return solving.solve(posed, index, weights.fitted())

    def _reporting(self, records: Iterable[Record], name: str) -> Iterator[Record]:
        for count, record in enumerate(records):
            if count % _RECORDS_A_REPORT == 0:
                text = f"Reading {name}: {count:,} clues" if count else f"Reading {name}"
                self._progress(Progress(text=text, count=count))
            yield record

    def _index(self) -> "Index":
        with open_store(self.path) as store:
            if store is None or not (revision := store.revision):
                raise InputError(
                    f"there is no clue library at {self.path}, and wordlace ships none. "
                    "Import past puzzles or a table of clues, such as clues.tsv of the xd corpus "
                    "(xd.saul.pw), with: wordlace crossword clues import PATH"
                )
            if self._kept is None or self._kept[0] != revision:
                self._kept = revision, self._load_or_build(store, revision)
        return self._kept[1]

    def _load_or_build(self, store: Store, revision: str) -> "Index":
        require("clues", "solving from clues")
        from wordlace.crossword.clues.index import Index
        from wordlace.crossword.clues.saving import load_index, save_index

        path = f"{self.path}.index"
        if (index := load_index(path, revision)) is None:
            if not os.access(os.path.dirname(os.path.realpath(path)), os.W_OK):
                raise StorageError(
                    f"{self.path} needs a new index, and its folder is read-only. "
                    "Copy it to one that you can write."
                )
            self._report_learning(0)
            index = Index.build(store.uses(), load_words(personal=False), self._report_learning)
            save_index(index, path, revision)
        return index

    def _report_learning(self, share: float) -> None:
        check_cancelled()
        self._progress(Progress(text="Learning from the clues", share=share))
