import contextlib
import errno
import os
from pathlib import Path

import platformdirs
import pytest

from programs import posix_only
from wordlace import StorageError
from wordlace.files import writing
from wordlace.files.folders import cache_folder, data_folder
from wordlace.files.writing import write_atomically


@pytest.mark.parametrize("xdg", ["", "/somewhere", "relative"])
def test_the_folders_are_those_of_platformdirs(xdg, monkeypatch):
    monkeypatch.delenv("WORDLACE_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", xdg)
    monkeypatch.setenv("XDG_CACHE_HOME", xdg)
    assert data_folder() == platformdirs.user_data_dir("wordlace", appauthor=False)
    assert cache_folder() == platformdirs.user_cache_dir("wordlace", appauthor=False)


def test_a_full_disk_leaves_the_old_file_and_no_temporary_file(write, tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = write("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(StorageError, match="No space left"):
        write_atomically(path, b"new")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("refusals", [2, 3])
def test_a_file_that_is_briefly_open_on_windows_is_still_replaced(write, refusals, monkeypatch):
    path, replace = write("old"), os.replace
    errors = [PermissionError(errno.EACCES, "Access is denied")] * refusals

    def refuse_at_first(source, target):
        if errors:
            raise errors.pop()
        replace(source, target)

    monkeypatch.setattr(os, "replace", refuse_at_first)
    monkeypatch.setattr(writing, "_SECONDS_BETWEEN_RENAMES", (0, 0))
    with contextlib.nullcontext() if refusals == 2 else pytest.raises(StorageError):
        write_atomically(path, b"new")
    assert Path(path).read_bytes() == (b"new" if refusals == 2 else b"old")


@posix_only
def test_links_and_permissions_survive(write, tmp_path):
    target = write("old")
    os.chmod(target, 0o600)
    (link := tmp_path / "link").symlink_to(target)
    write_atomically(str(link), b"new")
    assert (link.is_symlink(), link.read_text()) == (True, "new")
    assert os.stat(target).st_mode & 0o777 == 0o600
