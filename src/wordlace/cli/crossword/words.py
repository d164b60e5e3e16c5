"""`wordlace crossword words`: downloads, sets or shows the default word lists for crosswords."""

import dataclasses
import shlex
from typing import TYPE_CHECKING

import click

from wordlace.cli import options
from wordlace.cli.output import emit, emit_json, note, plural
from wordlace.cli.progress import progress_bar
from wordlace.crossword.wordlists import load_words, register_words, registered_paths
from wordlace.timing import check_timeout

if TYPE_CHECKING:
    from wordlace.crossword.downloading import DownloadResult


@click.command("words")
@click.argument("files", nargs=-1, type=options.FILE, metavar="[FILE]...")
@click.option(
    "--get", "name", metavar="nexus", help="Download this list, or update it, and use it."
)
@click.option("--reset", is_flag=True, help="Go back to the bundled list.")
@click.option(
    "--timeout",
    type=float,
    callback=lambda _ctx, _param, seconds: check_timeout(seconds),
    metavar="SECONDS",
    default=120,
    show_default=True,
    help="Give up a download after this long.",
)
@options.as_json
def command(
    files: tuple[str, ...], name: str | None, reset: bool, timeout: float, as_json: bool
) -> None:
    """Choose the default word lists for crosswords, or show what the default is.

    --get nexus downloads the Crossword Nexus collaborative list from GitHub. It has over 400,000
    words, names and phrases, scored by constructors, under the MIT License.

    \b
    Examples:
      wordlace crossword words my-list.txt
      wordlace crossword words --reset
    """
    if bool(files) + reset + (name is not None) > 1:
        raise click.UsageError("Give only one of files, --get and --reset.")
    download = None
    if name is not None:
        from wordlace.crossword.downloading import download_words

        with progress_bar() as progress:
            download = download_words(name, timeout=timeout, progress=progress)
        _describe(download)
    elif files or reset:
        register_words(*files)
    entries, paths = len(load_words()), registered_paths()
    if as_json:
        downloaded = dataclasses.asdict(download) if download else None
        emit_json({"entries": entries, "files": paths, "download": downloaded})
    else:
        emit(f"{entries:,} entries, from {', '.join(paths) or 'the bundled list'}")


def _describe(download: "DownloadResult") -> None:
    skipped = f", without {plural(download.skipped, 'unusable line')}" if download.skipped else ""
    note(f"Downloaded {download.title}{skipped}. It is not filtered for offensive entries.")
    note(f"Terms: {download.terms}")
    if download.replaced is None:
        note("It was already a default list, and is now up to date.")
    else:
        note(f"It replaces {', '.join(download.replaced) or 'the bundled list'} as the default.")
        note(f"To go back: wordlace crossword words {shlex.join(download.replaced) or '--reset'}")
