"""Builds a published page: in one file, or as part of a folder whose pages share their code."""

import base64
import hashlib
from collections.abc import Iterable, Mapping
from html import escape

from wordlace.web.pages import template
from wordlace.web.publishing.bundling import bundle_script, bundle_style, static_file
from wordlace.web.publishing.catalogue import Entry
from wordlace.web.publishing.items import Item
from wordlace.web.publishing.packing import digest, pack

DEFAULT_TITLE = "wordlace"

# Every page has this, so that publishing can tell its own files from the user's.
_SIGNATURE = b'<meta name="generator" content="wordlace" />'
_FOLDER_SCRIPT = b'<script src="wordlace/'
_POLICY = "default-src 'none'; base-uri 'none'; form-action 'none'; "
_FOLDER_POLICY = _POLICY + "; ".join(
    f"{kind}-src 'self'" for kind in ("script", "style", "img", "manifest", "worker")
)


def single_file(item: Item, title: str = "") -> str:
    """A page that holds one puzzle and all its code, and may load nothing."""
    entry = item.entry
    name = "play" if entry.kind == "board" else "crossword"
    script, style = script_of(name), style_of(name)
    icon = base64.b64encode(static_file("common/icon.svg")).decode()
    policy = f"{_POLICY}img-src data:; script-src {_hash(script)}; style-src {_hash(style)}"
    data = pack(_catalogue([entry])) if entry.kind == "board" else item.packed
    return _page(
        name,
        # A daily board's sides would give it away before its day.
        title or (f"Board of {entry.date}" if entry.date else entry.name),
        policy=policy,
        icon=f"data:image/svg+xml;base64,{icon}",
        head=f"<style>{style}</style>",
        blocks={"data": data} | ({"board-data": item.packed} if entry.kind == "board" else {}),
        script=f"<script>{script}</script>",
    )


def index_page(entries: Iterable[Entry], title: str) -> str:
    """A folder's front page, which plays its boards and lists its crosswords."""
    return _folder_page("play", title, pack(_catalogue(entries)))


def crossword_page(item: Item) -> str:
    """A folder's page for one crossword."""
    return _folder_page("crossword", item.entry.name, item.packed)


def is_published(content: bytes) -> bool:
    """Whether a file is a page that wordlace wrote."""
    return _SIGNATURE in content


def is_folder_page(content: bytes) -> bool:
    """Whether a file is a page that wordlace wrote as part of a folder."""
    return is_published(content) and _FOLDER_SCRIPT in content


def script_of(name: str) -> str:
    return bundle_script(f"published/{name}.js")


def style_of(name: str) -> str:
    return bundle_style(f"published/{name}.css")


def _catalogue(entries: Iterable[Entry]) -> dict[str, object]:
    return {"entries": [each.model_dump(mode="json") | {"path": each.path} for each in entries]}


def _folder_page(name: str, title: str, data: str) -> str:
    # The queries keep a browser from pairing a new page with old code from its cache.
    script, style = (digest(text.encode()) for text in (script_of(name), style_of(name)))
    links = [
        f'<link rel="stylesheet" href="wordlace/{name}.css?v={style}" />',
        '<link rel="apple-touch-icon" href="wordlace/icon-180.png" />',
    ]
    return _page(
        name,
        title,
        policy=_FOLDER_POLICY,
        icon="wordlace/icon.svg",
        head="\n    ".join(links),
        blocks={"data": data},
        script=f'<script src="wordlace/{name}.js?v={script}"></script>',
    )


def _page(name: str, title: str, blocks: Mapping[str, str], **parts: str) -> str:
    data = (f'<script id="{id}" type="text/plain">{text}</script>' for id, text in blocks.items())
    printable = "".join(char if char.isprintable() else " " for char in title)
    main = template("play").substitute() if name == "play" else ""  # The Solve view builds itself.
    return template("published").substitute(
        parts, name=name, title=escape(printable), main=main, data="\n    ".join(data)
    )


def _hash(inline: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"
