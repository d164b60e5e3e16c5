"""The commands shown in the docs and in --help work as they are written."""

import json
import re
import shlex
from pathlib import Path

import pytest

from clue_cases import PUZZLE, TABLE
from wordlace.cli.app import app
from wordlace.crossword import ClueLibrary, write_crossword

ROOT = Path(__file__).parents[2]
DOCS = "\n".join(page.read_text(encoding="utf-8") for page in sorted(ROOT.glob("docs/*.md")))
TRANSCRIPTS = re.findall(r"^\$ wordlace (.*)\n((?:(?![$`]).*\n)*)", DOCS, re.MULTILINE)


@pytest.mark.parametrize(("command", "output"), TRANSCRIPTS, ids=[line for line, _ in TRANSCRIPTS])
def test_transcripts_in_the_docs(cli, command, output):
    assert cli(*shlex.split(command)).stdout == output


COMMANDS = app.list_commands(None)
SUBCOMMANDS = [
    "words search",
    *(f"crossword {name}" for name in ("fill", "count", "suggest", "export", "words", "solve")),
    *(f"crossword clues {name}" for name in ("import", "search")),
]


@pytest.mark.parametrize(
    "source",
    ["README", "", *sorted(set(COMMANDS) - {"completion", "crossword", "serve"}), *SUBCOMMANDS],
)
def test_examples_run(cli, source, times, day, tmp_path, monkeypatch, few_listed):
    monkeypatch.chdir(tmp_path)
    Path("boards.txt").write_text("mrf-sna-opu-gci\n")
    Path("my-list.txt").write_text("forums\nscraping\n")
    Path("grid.txt").write_text("...\n...\n...\n")
    Path("puzzle.json").write_text(json.dumps(day))
    Path("clues.tsv").write_text(TABLE)
    write_crossword(PUZZLE, "puzzle.puz")
    if source in ("README", "crossword solve", "crossword clues search"):
        ClueLibrary().add("clues.tsv")
    if source == "README":
        text = (ROOT / "README.md").read_text(encoding="utf-8").split("## ")[1]
    else:
        text = cli(*source.split(), "--help").stdout.partition("Examples:")[2]
    examples = re.findall(r"^ *wordlace (.*?)(?:  .*)?$", text, re.MULTILINE)
    assert examples
    for example in examples:
        cli(*shlex.split(example))
