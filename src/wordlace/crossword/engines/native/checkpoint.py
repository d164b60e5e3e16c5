"""Saves a count's work queue as JSON, so that it can resume. docs/cluster.md has the format."""

import contextlib
import hashlib
import json
import os
import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import filelock

from wordlace.crossword.engines.native.work_queue import Snapshot, WorkQueue
from wordlace.crossword.engines.task import Task
from wordlace.errors import InputError, StorageError
from wordlace.files.reading import STANDARD_INPUT, AnyPath
from wordlace.files.text import read_text
from wordlace.files.writing import write_atomically
from wordlace.words.wordlist import first_edition

_FORMAT, _VERSION = "wordlace-checkpoint", 1
_SECONDS_BETWEEN_SAVES = 3
_ADVICE = "Name another file, or delete it to start again."
_MISMATCHES = {
    "grid": "of another grid",
    "rules": "made under other rules (--exclude, --allow-repeats, --max-shared or --no-related)",
    "words": "made with other words (--words, --min-score or your personal words)",
}


class Checkpoint:
    """A file and the queue that it keeps, which is new if the file is."""

    def __init__(self, path: str, task: Task) -> None:
        self._path, self._fingerprint, self._due = path, _fingerprint(task), 0.0
        self.queue = WorkQueue(self._read(task) if os.path.exists(path) else None)

    def save(self) -> None:
        """Replace the file with the queue as it stands."""
        if snapshot := self.queue.snapshot():
            subproblems = [
                {str(cell): text for cell, text in each.items()} for each in snapshot.subproblems
            ]
            fields = {"format": _FORMAT, "version": _VERSION, **self._fingerprint}
            fields |= {"count": snapshot.found, "done": snapshot.done, "pieces": subproblems}
            text = json.dumps(fields | {"checksum": _digest(fields)})
            write_atomically(self._path, text.encode(), b"\n")
        self._due = time.monotonic() + _SECONDS_BETWEEN_SAVES

    def save_if_due(self) -> None:
        """Save, unless that was done in the last few seconds."""
        if time.monotonic() >= self._due:
            self.save()

    def _read(self, task: Task) -> Snapshot:
        fields = _parse(read_text(self._path), self._path)
        for key, mismatch in _MISMATCHES.items():
            if fields.get(key) != self._fingerprint[key]:
                raise InputError(f"{self._path} is a checkpoint {mismatch}. {_ADVICE}")
        try:
            return _snapshot(fields, task)
        except (AttributeError, KeyError, TypeError, ValueError):
            raise _damaged(self._path) from None


def task_to_resume(task: Task, path: AnyPath) -> Task:
    """The task, with the bundled list's first edition if the checkpoint began on that."""
    if not os.path.isfile(path):
        return task
    saved = _parse(read_text(path), os.fspath(path)).get("words")
    if saved != _digest(list(task.words)) and (words := first_edition(task.words)) is not None:
        return replace(task, words=words) if saved == _digest(list(words)) else task
    return task


@contextlib.contextmanager
def open_checkpoint(path: AnyPath, task: Task) -> Iterator[Checkpoint]:
    """Open and lock a checkpoint. It is saved however the block ends."""
    name = os.fspath(path)
    if name in ("", STANDARD_INPUT) or (os.path.exists(name) and not os.path.isfile(name)):
        raise InputError(f"a checkpoint must be a plain file, and {name!r} is not one.")
    if os.path.exists(name):  # A file that was named by mistake gets no lock file beside it.
        _parse(read_text(name), name)
    with _locked(name):
        checkpoint = Checkpoint(name, task)
        checkpoint.save()  # Fail now, and not after hours, if it cannot be written.
        try:
            yield checkpoint
        finally:
            checkpoint.save()


def _locked(path: str) -> contextlib.AbstractContextManager[object]:
    """Hold the operating system's file lock, which is released however the process ends."""
    target = os.path.realpath(path)
    if not os.path.isdir(os.path.dirname(target)):
        raise StorageError(f"cannot write {path}: its folder does not exist.")
    try:
        return filelock.FileLock(f"{target}.lock").acquire(blocking=False)
    except filelock.Timeout:
        raise StorageError(f"another count is using {path}. Wait for it, or stop it.") from None
    except OSError as error:
        raise StorageError(f"cannot write {path}: {error.strerror}") from error


def _fingerprint(task: Task) -> dict[str, object]:
    """Hashes of all that a count depends on, which leaves out scores and the names of slots."""
    cells = ["".join(sorted(letters)) for letters in task.allowed]
    rules = [sorted(set(task.excluded)), task.allow_repeats, task.max_shared]
    return {
        "grid": _digest([cells, sorted(task.slots.values()), sorted(task.placed)]),
        "rules": _digest(rules if task.allow_related else [*rules, "no related"]),
        "words": _digest(list(task.words)),
    }


def _digest(value: object) -> str:
    text = json.dumps(value, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def _parse(text: str, path: str) -> dict[str, Any]:
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        if _FORMAT in text:
            raise _damaged(path) from None
        fields = None
    if not isinstance(fields, dict) or fields.get("format") != _FORMAT:
        raise InputError(f"{path} exists, and is not a checkpoint. Name another file.")
    version = fields.get("version")
    if isinstance(version, int) and version > _VERSION:
        raise InputError(f"{path} is a checkpoint from a newer wordlace. Upgrade to resume it.")
    if version != _VERSION or fields.pop("checksum", None) != _digest(fields):
        raise _damaged(path)
    return fields


def _snapshot(fields: dict[str, Any], task: Task) -> Snapshot:
    """Validate the fields too, since another program could have written a correct checksum."""
    count, done = fields["count"], fields["done"]
    subproblems = [{int(cell): text for cell, text in each.items()} for each in fields["pieces"]]
    allowed = {
        cell: task.allowed[cell] for cells in task.slots.values() for cell in cells if cell >= 0
    }
    are_valid = all(
        text.isprintable() and text and set(text) <= set(allowed[cell] or text)
        for subproblem in subproblems
        for cell, text in subproblem.items()
    )
    if not (are_valid and type(count) is int and count >= 0 and 0 <= done <= 1):
        raise ValueError
    return Snapshot(count, done, subproblems)


def _damaged(path: str) -> InputError:
    return InputError(f"{path} is a damaged checkpoint. {_ADVICE}")
