"""The clue library: imports past clues, lists them, ranks answers and solves crosswords.

`model` and most of `decode` need NumPy, which is optional, so they are imported on first use.
"""

import os
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from wordlace.crossword.clues.decode.problem import build_problem, parse_pattern
from wordlace.crossword.clues.ingest.records import MAX_CLUE_LENGTH, Record
from wordlace.crossword.clues.ingest.store import open_store
from wordlace.crossword.clues.results import ClueSolveResult, Guess, ImportResult, PastClue
from wordlace.crossword.clues.scorer import Scorer
from wordlace.crossword.puzzle import Crossword
from wordlace.errors import InputError
from wordlace.extras import require
from wordlace.files.folders import cache_folder, data_folder
from wordlace.files.reading import AnyPath
from wordlace.files.writing import make_folder
from wordlace.progress import Progress, ProgressCallback
from wordlace.timing import check_cancelled
from wordlace.words.spelling import parse_phrase

if TYPE_CHECKING:
    from wordlace.crossword.clues.indexing import Addition, IndexKeeper
    from wordlace.crossword.clues.model.index import Index

MAX_GUESSES = 1000
_SECONDS_PER_COMMIT = 5
_RECORDS_PER_REPORT = 10_000


class NoLibraryError(InputError):
    """There is no library at a path, or it is empty."""

    def __init__(self, path: str) -> None:
        super().__init__(
            f"there is no clue library at {path}, and wordlace ships none. "
            "Import past puzzles or a table of clues, such as clues.tsv of the xd corpus "
            "(xd.saul.pw), with: wordlace crossword clues import PATH"
        )


class ClueLibrary:
    """The library of past clues at `path`, by default the user's own. `add` creates the file.

    An index is trained if the cached one is missing or stale. `progress` is called with a
    `Progress` during imports and training. Methods raise InputError for a file that is not a sound
    library, StorageError for one that is busy or unwritable, and MissingExtraError without NumPy.
    """

    def __init__(
        self, path: AnyPath | None = None, *, progress: ProgressCallback | None = None
    ) -> None:
        self._is_default = path is None
        self.path = os.path.join(data_folder(), "clues.sqlite") if path is None else os.fspath(path)
        self._progress = progress or (lambda _progress: None)
        self._keeper: IndexKeeper | None = None

    def __len__(self) -> int:
        with open_store(self.path) as store:
            return 0 if store is None else len(store)

    def add(self, *paths: AnyPath) -> ImportResult:
        """Import the clues at `paths`: puzzles, CSV or TSV tables, and folders and zips of them.

        Returns what was added. A bad file or row raises nothing, and is listed in the warnings.
        """
        from wordlace.crossword.clues.ingest.sources import find_sources

        require("clues", "a clue library")
        if self._is_default:
            make_folder(data_folder())
        warnings: list[str] = []
        files = added = 0
        with open_store(self.path, create=True) as store:
            assert store is not None
            committed, revision = time.monotonic(), store.revision
            for source in find_sources(paths, warnings.append, library=self.path):
                try:
                    added += store.add(self._with_progress(source.read(), source.name))
                    files += 1
                except InputError as error:
                    warnings.append(str(error))
                if time.monotonic() - committed > _SECONDS_PER_COMMIT:
                    store.commit()
                    committed = time.monotonic()
            store.commit()
            total = len(store)
        if total:
            from wordlace.crossword.clues.indexing import Addition

            self._index(Addition(revision, store.new_records) if store.new_records else None)
        return ImportResult(files=files, added=added, total=total, warnings=tuple(warnings))

    def clues_for(self, answer: str) -> list[PastClue]:
        """Return the past clues of `answer`, the most used first, and then the most recent.

        It needs neither NumPy nor the index. Raises InputError for an answer that is not a word
        or a phrase, and for an empty library.
        """
        entry = parse_phrase(answer)
        dates: dict[str, list[str]] = {}
        with open_store(self.path) as store:
            if store is None or not store.revision:
                raise NoLibraryError(self.path)
            for clue, date in store.uses_of(entry):
                dates.setdefault(clue, []).append(date)
        past = [_past_clue(*each) for each in dates.items()]
        return sorted(past, key=lambda each: (each.uses, each.dates), reverse=True)

    def search(self, clue: str, pattern: str | int, *, limit: int = 10) -> list[Guess]:
        """Return up to `limit` answers to a clue, the likeliest first.

        `pattern` is the answer's length, or its letters with ? for each unknown one, as in "N???".
        Raises InputError for a bad pattern or limit, an overlong clue or an empty library.
        """
        pins = parse_pattern(pattern)
        if len(clue) > MAX_CLUE_LENGTH or not 1 <= limit <= MAX_GUESSES:
            raise InputError(
                f"a clue has up to {MAX_CLUE_LENGTH:,} characters, "
                f"and a limit is from 1 to {MAX_GUESSES:,}."
            )
        index = self._index()
        from wordlace.crossword.clues.decode import solving

        return solving.search(clue, pins, limit, index)

    def solve(
        self,
        crossword: Crossword,
        *,
        pins: Mapping[str, str] | None = None,
        model: Scorer | None = None,
    ) -> ClueSolveResult:
        """Return the likeliest grid for a crossword's clues, with each letter's confidence.

        Only the grid's given letters are seen. `pins` fixes more by slot, as in {"17A": "OR?O"},
        with any rebus in braces.
        A `model` from `load_language_model` rescores the doubtful entries, and with one the user's
        own library may be empty. Raises InputError for a bad pin, an empty library otherwise, or a
        puzzle too large or without clues.
        """
        if model is not None and not hasattr(model, "score"):
            raise TypeError("model must be a Scorer, such as load_language_model(name) returns.")
        problem = build_problem(crossword, pins or {})
        index = self._index(may_be_empty=model is not None and self._is_default)
        from wordlace.crossword.clues.decode import solving

        return solving.solve(problem, index, model)

    def _with_progress(self, records: Iterable[Record], name: str) -> Iterator[Record]:
        for count, record in enumerate(records):
            if count % _RECORDS_PER_REPORT == 0:
                text = f"Reading {name}: {count:,} clues" if count else f"Reading {name}"
                self._progress(Progress(text=text, count=count))
            yield record

    def _index(self, addition: "Addition | None" = None, may_be_empty: bool = False) -> "Index":
        with open_store(self.path) as store:
            if store is not None and store.revision:
                return self._keeper_at(f"{self.path}.index").current(store, addition)
        if not may_be_empty:
            raise NoLibraryError(self.path)
        make_folder(cache_folder())
        return self._keeper_at(os.path.join(cache_folder(), "no-clues.index")).current(None)

    def _keeper_at(self, path: str) -> "IndexKeeper":
        require("clues", "solving from clues")
        from wordlace.crossword.clues.indexing import IndexKeeper

        if self._keeper is None or self._keeper.path != path:
            self._keeper = IndexKeeper(path, self._report_training)
        return self._keeper

    def _report_training(self, share: float) -> None:
        check_cancelled()
        self._progress(Progress(text="Learning from the clues", share=share))


def _past_clue(clue: str, dates: list[str]) -> PastClue:
    """A bare year, or no date, is taken for the same use as a fuller date that agrees with it."""
    vaguer = {start for date in dates for start in ("", date[:4]) if start != date}
    distinct = sorted(set(dates) - vaguer, reverse=True)
    return PastClue(clue, len(distinct), tuple(filter(None, distinct)))


def check_solvable_with_model(
    library: ClueLibrary, crossword: Crossword, pins: Mapping[str, str]
) -> None:
    """Raise what `solve` would for a bad puzzle, pin or library, before a model is downloaded."""
    build_problem(crossword, pins)
    if not library._is_default and not library:
        raise NoLibraryError(library.path)
