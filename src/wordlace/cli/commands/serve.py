"""`wordlace serve`: starts the web app and opens it in a browser."""

import os
import threading
import webbrowser
from typing import Any

import click

from wordlace.cli import options
from wordlace.cli.crossword.clues import library_option
from wordlace.cli.output import emit, note
from wordlace.cli.word_choice import WordChoice
from wordlace.crossword.clues.library import ClueLibrary
from wordlace.crossword.wordlists import load_words
from wordlace.words.wordlist import WordList

# Browsers keep saved games by port, so this must never change.
_PORT = 8642


@click.command("serve")
@options.number(
    "--port",
    f"0 picks a free port. Browsers keep saved games per port.  [default: {_PORT}]",
    0,
    65535,
    default=_PORT,
)
@click.option(
    "--host",
    metavar="ADDRESS",
    default="127.0.0.1",
    help="Listen on this address. 0.0.0.0 admits every device on your network, such as a phone.",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@options.word_list
@click.option(
    "--crossword-words",
    type=options.FILE,
    metavar="FILE",
    multiple=True,
    help="Use this word list for crosswords. --words is for Letter Boxed.",
)
@library_option
def command(
    port: int,
    host: str,
    no_browser: bool,
    crossword_words: tuple[str, ...],
    library: str | None,
    **word_options: Any,
) -> None:
    """Play, solve, make and construct in a browser, until Ctrl-C."""
    from wordlace.web.resources import Resources
    from wordlace.web.server import Server

    for_crosswords: dict[str, Any] = word_options | {"paths": crossword_words, "load": load_words}

    def load_for_boards() -> WordList:
        return WordChoice(**word_options).words

    def load_for_crosswords() -> WordList:
        return WordChoice(**for_crosswords).words

    # A pipe cannot be read again.
    may_reload = not word_options["no_personal"] and all(map(os.path.isfile, word_options["paths"]))
    resources = Resources(
        words=load_for_boards(),
        crossword_words=load_for_crosswords(),
        library=ClueLibrary(library),
        load_crossword_words=None if word_options["no_personal"] else load_for_crosswords,
        load_words=load_for_boards if may_reload else None,
        uses_default_list=not crossword_words,
    )
    server = Server(resources, host, port)
    emit(server.url)
    note("wordlace is running at that address. Ctrl-C stops it.")
    if not server.is_private:
        note("Warning: there is no password. Whoever can reach this machine can use the app.")
    if not no_browser:  # A browser that runs in the terminal would block.
        threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
    server.serve_forever()
