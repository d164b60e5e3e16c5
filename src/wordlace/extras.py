"""Checks that an optional dependency is installed, and says how to install it if not."""

from importlib.util import find_spec

from wordlace.errors import MissingExtraError

# For each extra in pyproject.toml: a module that it provides, and the packages to install.
_PACKAGES = {
    "optimize": ("ortools", "ortools"),
    "sat": ("pysat", "python-sat"),
    "duckdb": ("duckdb", "duckdb"),
    "postgresql": ("psycopg", '"psycopg[binary]"'),
    "clues": ("scipy", "numpy scipy"),
    "cluster": ("distributed", "distributed"),
}


def require(extra: str, purpose: str) -> None:
    """Raise MissingExtraError unless `extra` is installed. `purpose` names what needs it."""
    module, package = _PACKAGES[extra]
    if find_spec(module) is None:
        raise MissingExtraError(
            f"{purpose} needs the extra wordlace[{extra}]. Add it with: pip install {package}"
        )
