"""Writes a folder for a static host, and keeps what was published there before."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence

from wordlace.errors import InputError, StorageError
from wordlace.files.reading import read_bytes
from wordlace.files.writing import write_atomically
from wordlace.web.publishing import pages
from wordlace.web.publishing.bundling import static_file
from wordlace.web.publishing.catalogue import RECORD_NAME, Entry, Record
from wordlace.web.publishing.items import Item
from wordlace.web.publishing.packing import digest

_ICON_SIZES = (180, 192, 512)
# Its scope is its own folder, so it cannot go with the other code.
_WORKER = "wordlace-offline.js"


def write_folder(folder: str, record: Record, items: Sequence[Item], title: str) -> None:
    """Add `items` to the folder that `record` describes. No file is ever deleted.

    Raises InputError, before any change, if a file would replace one that wordlace did not write.
    """
    title = title or record.title or pages.DEFAULT_TITLE
    # The owner withdraws a puzzle by deleting its file.
    entries = {e.path: e for e in record.entries if os.path.isfile(os.path.join(folder, e.path))}
    entries |= {item.entry.path: item.entry for item in items}
    # Pages come after what they load, so an interrupted run leaves a site that works.
    contents = _shared_files(entries.values(), title)
    contents |= {item.entry.path: _puzzle_file(item) for item in items}
    contents["index.html"] = pages.index_page(entries.values(), title).encode()
    contents[_WORKER] = _worker(folder, contents, entries)
    for path in contents:
        _check_replaceable(os.path.join(folder, path), is_listed=path in record.files)
    files = sorted({*record.files, *contents})
    update = {"title": title, "entries": list(entries.values()), "files": files}
    listed = record.model_copy(update=update).model_dump(mode="json")
    # The record is first, so that the next run knows the files of an interrupted one as its own.
    for path, content in ({RECORD_NAME: json.dumps(listed, indent=1).encode()} | contents).items():
        _write_if_changed(os.path.join(folder, path), content)


def _check_replaceable(path: str, is_listed: bool) -> None:
    if not os.path.lexists(path):
        return
    # The owner may since have put a page of their own in place of a listed one.
    if not is_listed or (path.endswith(".html") and not pages.is_folder_page(read_bytes(path))):
        raise InputError(
            f"{path} was not written by wordlace for this folder, and would be replaced. Nothing "
            "was changed. Move it away, or publish into a subfolder."
        )


def _puzzle_file(item: Item) -> bytes:
    if item.entry.kind == "crossword":
        return pages.crossword_page(item).encode()
    # A page that was opened from disk may run a script beside it, but may not fetch a file.
    return f'document.currentScript.dataset.packed = "{item.packed}";\n'.encode()


def _shared_files(entries: Iterable[Entry], title: str) -> dict[str, bytes]:
    files = {"wordlace/icon.svg": static_file("common/icon.svg")}
    for size in _ICON_SIZES:
        files[f"wordlace/icon-{size}.png"] = static_file(f"published/icon-{size}.png")
    has_crosswords = any(entry.kind == "crossword" for entry in entries)
    for name in ["play", *["crossword"] * has_crosswords]:
        files[f"wordlace/{name}.js"] = pages.script_of(name).encode()
        files[f"wordlace/{name}.css"] = pages.style_of(name).encode()
    manifest = {
        "name": title,
        "start_url": "../",
        "scope": "../",
        "display": "standalone",
        "background_color": "#f8f5ee",
        "theme_color": "#0b6b68",
        "icons": [
            {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
            for size in _ICON_SIZES
        ],
    }
    return files | {"wordlace/manifest.json": json.dumps(manifest, indent=1).encode()}


def _worker(folder: str, contents: Mapping[str, bytes], entries: Mapping[str, Entry]) -> bytes:
    """The service worker, after a table of each file's revision and day."""
    table = {}
    for path in sorted({*contents, *entries}):
        content = contents.get(path) or read_bytes(os.path.join(folder, path))
        date = entries[path].date if path in entries else None
        table[path] = {"revision": digest(content), "date": date and date.isoformat()}
    return f"const FILES = {json.dumps(table)};\n".encode() + static_file("published/worker.js")


def _write_if_changed(path: str, content: bytes) -> None:
    if os.path.isfile(path) and read_bytes(path) == content:
        return
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
    except OSError as error:
        raise StorageError(f"cannot create {os.path.dirname(path)}: {error.strerror}.") from error
    write_atomically(path, content)
