"""Nothing public may disappear. surface.txt lists what has been promised, one thing a line.

After adding something public, run this file as a script to add it to the list.
"""

import dataclasses
import inspect
from pathlib import Path

import click

import wordlace
from wordlace import cluster, crossword
from wordlace.cli.app import app
from wordlace.web.app import create_app

PROMISED = Path(__file__).with_name("surface.txt")


def arguments(name, function):
    """A positional argument's place is promised too."""
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.name != "self" and not parameter.name.startswith("_"):
            by_place = parameter.kind not in (parameter.KEYWORD_ONLY, parameter.VAR_KEYWORD)
            yield f"{name}({f'{place}: ' * by_place}{parameter.name})"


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


def of_routes():
    document = create_app(None).openapi()

    def keys(message):
        name = message["content"]["application/json"]["schema"].get("$ref", "").split("/")[-1]
        return document["components"]["schemas"].get(name, {}).get("properties", ())

    for path, methods in document["paths"].items():
        for method, route in methods.items():
            name = f"{method.upper()} {path}"
            takes = keys(route["requestBody"]) if "requestBody" in route else ()
            yield from (f"{name} takes {key}" for key in takes)
            yield from (f"{name} gives {key}" for key in keys(route["responses"]["200"]))


def surface():
    found = {*of_command("wordlace", app), *of_routes()}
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


def test_the_reference_has_every_name():
    page = (PROMISED.parents[1] / "docs" / "api.md").read_text(encoding="utf-8")
    names = [name for module in (wordlace, crossword, cluster) for name in module.__all__]
    assert [name for name in names if name not in page] == []


if __name__ == "__main__":
    PROMISED.write_text("".join(f"{line}\n" for line in sorted(promised() | surface())), "utf-8")
