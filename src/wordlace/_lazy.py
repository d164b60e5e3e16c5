"""Imports a package's public names on first use (PEP 562), to keep start-up fast."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any


def lazy_names(
    namespace: dict[str, Any], exports: Mapping[str, list[str]]
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """Return a package's `__getattr__` and `__dir__`. `exports` maps each module to its names.

    Hide them from type checkers, which would otherwise accept any misspelt name.
    """
    package = namespace["__name__"]

    def import_name(name: str) -> object:
        for module, names in exports.items():
            if name in names:
                namespace[name] = getattr(import_module(f"{package}.{module}"), name)
                return namespace[name]
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return import_name, lambda: list(namespace["__all__"])
