import ast
import doctest
import functools
import importlib
import inspect
import pkgutil
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pytest

import wordlace
from wordlace import cluster, crossword

ROOT = Path(__file__).parent.parent
MODULES = [module.name for module in pkgutil.walk_packages(wordlace.__path__, "wordlace.")]


def function_of(member):
    """The function behind a method or a property, or else the member itself."""
    if isinstance(member, property):
        return member.fget
    if isinstance(member, functools.cached_property):
        return member.func
    return inspect.unwrap(getattr(member, "__func__", member))


def docstring_faults(name, value):
    if inspect.isclass(value):
        # `__doc__` would not do, since dataclass and NamedTuple generate one.
        if not ast.get_docstring(ast.parse(inspect.getsource(value)).body[0]):
            yield f"{name} has no docstring"
        for member_name in dir(value):
            if not member_name.startswith("_"):
                member = inspect.getattr_static(value, member_name)
                yield from docstring_faults(f"{name}.{member_name}", member)
    elif inspect.isfunction(function := function_of(value)):
        if not function.__doc__:
            yield f"{name} has no docstring"
        words = {"self", "cls", *re.findall(r"\w+", function.__doc__ or "")}
        if missing := [
            each for each in inspect.signature(function).parameters if each not in words
        ]:
            yield f"{name} does not mention {', '.join(missing)}"


@pytest.mark.parametrize("package", [wordlace, crossword, cluster], ids=lambda each: each.__name__)
def test_every_public_name_is_documented(package):
    faults = [
        fault
        for name in package.__all__
        for fault in docstring_faults(name, getattr(package, name))
    ]
    assert not faults, "\n".join(faults)
    assert not hasattr(package, "absent")


class Documented:
    """A base class."""

    def scale(self, factor):
        """Multiply by `factor`."""


@dataclass
class Undocumented(Documented):
    def scale(self, factor): ...

    @classmethod
    def parse(cls, text, *, strict):
        """Parse `text` strictly."""

    @property
    def size(self): ...

    @functools.cached_property
    def total(self): ...


class Pair(NamedTuple):
    first: int


def test_generated_inherited_and_incomplete_docstrings_do_not_count():
    assert list(docstring_faults("D", Documented)) == []
    assert list(docstring_faults("P", Pair)) == ["P has no docstring"]
    assert list(docstring_faults("U", Undocumented)) == [
        "U has no docstring",
        "U.parse does not mention strict",
        "U.scale has no docstring",
        "U.scale does not mention factor",
        "U.size has no docstring",
        "U.total has no docstring",
    ]


def test_the_examples_in_docstrings():
    names = [name for name in MODULES if not name.endswith(".causal")]  # That one needs PyTorch.
    results = [doctest.testmod(importlib.import_module(name)) for name in names]
    assert sum(result.attempted for result in results) > 0
    assert not any(result.failed for result in results)
