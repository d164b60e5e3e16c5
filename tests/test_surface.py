"""Nothing public may disappear. surface.txt lists what has been promised, one thing a line.

A nested JSON key is a dotted path. Lists add nothing to a path, and "*" stands for keys that are
data, such as the names of slots.

After adding something public, run this file as a script to add it to the list.
"""

import dataclasses
import functools
import inspect
import json
import tempfile
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import wordlace
from clue_cases import LISTED, PUZZLE, TABLE
from wordlace import cluster, crossword
from wordlace.cli.app import app
from wordlace.web.app import create_app

PROMISED = Path(__file__).with_name("surface.txt")


def arguments(name, function):
    """A positional argument's position is promised too."""
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.name != "self" and not parameter.name.startswith("_"):
            is_positional = parameter.kind not in (parameter.KEYWORD_ONLY, parameter.VAR_KEYWORD)
            yield f"{name}({f'{position}: ' * is_positional}{parameter.name})"


def of_value(name, value):
    yield name
    if inspect.isfunction(value) or inspect.ismethod(value):
        yield from arguments(name, value)
    elif inspect.isclass(value) and issubclass(value, Exception):
        yield from (f"{name} is a {base.__name__}" for base in value.__mro__[1:-3])
    elif inspect.isclass(value):
        if value.__name__ in MADE_BY_USERS:
            yield from arguments(name, value)
        fields = (
            [each.name for each in dataclasses.fields(value)]
            if dataclasses.is_dataclass(value)
            else []
        )
        for member in {*fields, *vars(value)}:
            if not member.startswith("_"):
                yield from of_value(
                    f"{name}.{member}",
                    getattr(value, member, None) if member not in fields else None,
                )


MADE_BY_USERS = {
    "Board",
    "Puzzle",
    "WordList",
    "Cell",
    "Grid",
    "Crossword",
    "ClueLibrary",
    "Cluster",
}


def of_command(name, command):
    yield name
    for parameter in command.params:
        if isinstance(parameter, click.Option):
            choices = getattr(parameter.type, "choices", ())
            yield from (f"{name} {flag}" for flag in parameter.opts)
            yield from (f"{name} {parameter.opts[0]} {choice}" for choice in choices)
    if isinstance(command, click.Group):
        for inner in command.list_commands(None):
            yield from of_command(f"{name} {inner}", command.get_command(None, inner))


def schema_paths(schema, document, prefix=""):
    """The path of every key that a JSON Schema describes."""
    if "$ref" in schema:
        schema = document["components"]["schemas"][schema["$ref"].split("/")[-1]]
    children = dict(schema.get("properties", {}))
    if isinstance(values := schema.get("additionalProperties"), dict):
        names = schema.get("propertyNames", {}).get("enum", ["*"])
        children |= dict.fromkeys(names, values)
    for key, child in children.items():
        yield prefix + key
        yield from schema_paths(child, document, f"{prefix}{key}.")
    for child in [*schema.get("anyOf", ()), *schema.get("prefixItems", ()), schema.get("items")]:
        if child:
            yield from schema_paths(child, document, prefix)


def of_routes():
    document = create_app(None).openapi()

    def keys(message):
        return schema_paths(message["content"]["application/json"]["schema"], document)

    for path, methods in document["paths"].items():
        for method, route in methods.items():
            name = f"{method.upper()} {path}"
            takes = keys(route["requestBody"]) if "requestBody" in route else ()
            yield from (f"{name} takes {key}" for key in takes)
            yield from (f"{name} gives {key}" for key in keys(route["responses"]["200"]))


BOARD = "vyq-fig-ote-xlu --words words.txt"
FILES = {
    "words.txt": "foxglove\nequity\nglove\ncat\ncow\nten\nwin\nb4d\n",
    "grid.txt": "C..\n.#.\n...\n",
    "unfillable.txt": "QX.\n",
    "batch.txt": "vyq-fig-ote-xlu\nnot a board!\n",
    "clues.tsv": TABLE,
    "day.json": json.dumps(
        {
            "printDate": "2024-03-09",
            "sides": ["VYQ", "FIG", "OTE", "XLU"],
            "ourSolution": ["FOXGLOVE", "EQUITY"],
            "dictionary": ["FOXGLOVE", "EQUITY"],
        }
    ),
}
# Each command's arguments, in enough runs to print every key. They run in this order.
JSON_RUNS = {
    "solve": ["day.json", "--batch batch.txt --words words.txt"],
    "list": ["day.json", f"{BOARD} --max-words 1", "--batch batch.txt --words words.txt"],
    "count": ["day.json", "--batch batch.txt --words words.txt"],
    "compare": ["day.json --method auto"],
    "make": ["foxglove equity --words words.txt"],
    "publish": [f"site {BOARD}"],
    "hint": [BOARD],
    "rate": [BOARD, f"{BOARD} foxglove equity --review"],
    "survey": ["--random 1 --seed 1 --workers 1"],
    "words info": ["--words words.txt"],
    "words search": ["c?t --words words.txt"],
    "crossword fill": ["grid.txt --words words.txt", "unfillable.txt --words words.txt"],
    "crossword design": ["--style freeform cat tea"],
    "crossword count": ["grid.txt --words words.txt"],
    "crossword suggest": ["grid.txt 1A --words words.txt"],
    "crossword check": ["puzzle.ipuz --words words.txt"],
    "crossword clues import": ["clues.tsv"],
    "crossword clues for": ["mail"],
    "crossword clues search": ["cinema 5"],
    "crossword solve": ["puzzle.ipuz --check", "puzzle.ipuz --check --hint 1A"],
    "crossword words": [""],
    "words learn": ["day.json"],
}
# The objects whose keys are data.
MAPS = {
    ("crossword design", "entries"),
    ("crossword design", "theme"),
    ("crossword check", "statistics.lengths"),
    ("crossword check", "statistics.letters"),
    ("count", "counts"),
    ("crossword fill", "entries"),
    ("crossword solve", "entries"),
}


def value_paths(value, command, prefix=""):
    """The path of every key in a command's JSON."""
    if isinstance(value, list):
        for item in value:
            yield from value_paths(item, command, prefix)
    elif isinstance(value, dict):
        for key, child in value.items():
            path = prefix + ("*" if (command, prefix[:-1]) in MAPS else key)
            yield path
            yield from value_paths(child, command, f"{path}.")


def of_json_output():
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.chdir(folder)
        patch.setenv("WORDLACE_HOME", folder)
        patch.setattr("wordlace.crossword.clues.indexing.load_words", lambda personal: LISTED)
        for name, text in FILES.items():
            Path(name).write_text(text, encoding="utf-8")
        crossword.write_crossword(PUZZLE, "puzzle.ipuz")
        for command, runs in JSON_RUNS.items():
            for run in runs:
                result = CliRunner().invoke(app, f"{command} {run} --json", catch_exceptions=False)
                assert result.stdout, f"{command} {run}: {result.stderr}"
                printed = [json.loads(line) for line in result.stdout.splitlines()]
                for path in value_paths(printed, command):
                    yield f"wordlace {command} --json gives {path}"


@functools.cache
def surface():
    found = {*of_command("wordlace", app), *of_routes(), *of_json_output()}
    for module in (wordlace, crossword, cluster):
        for name in module.__all__:
            found.update(of_value(f"{module.__name__}.{name}", getattr(module, name)))
    return found


def promised():
    return set(PROMISED.read_text(encoding="utf-8").splitlines())


def test_nothing_promised_is_gone():
    assert sorted(promised() - surface()) == []


def test_nothing_is_public_by_accident():
    assert sorted(surface() - promised()) == []


def test_every_command_with_json_is_run():
    with_json = {line for line in surface() if line.endswith(" --json")}
    assert with_json == {f"wordlace {command} --json" for command in JSON_RUNS}


def test_the_reference_has_every_name():
    page = (PROMISED.parents[1] / "docs" / "api.md").read_text(encoding="utf-8")
    names = [name for module in (wordlace, crossword, cluster) for name in module.__all__]
    assert [name for name in names if name not in page] == []


if __name__ == "__main__":
    PROMISED.write_text("".join(f"{line}\n" for line in sorted(promised() | surface())), "utf-8")
