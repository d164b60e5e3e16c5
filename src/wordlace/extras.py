"""Checks that an optional dependency is installed, and says how to install it if not."""

from importlib.util import find_spec

from wordlace.errors import MissingExtraError

# For each extra in pyproject.toml: modules that it provides, and the packages to install.
_PACKAGES = {
    "optimize": ("ortools", "ortools"),
    "sat": ("pysat", "python-sat"),
    "duckdb": ("duckdb", "duckdb"),
    "postgresql": ("psycopg", '"psycopg[binary]"'),
    "clues": ("scipy", "numpy scipy"),
    "model": ("scipy torch transformers", "numpy scipy torch transformers"),
    "cluster": ("distributed", "distributed"),
}


def is_installed(extra: str) -> bool:
    """Whether the modules of `extra` can be imported."""
    return all(map(find_spec, _PACKAGES[extra][0].split()))


def require(extra: str, purpose: str) -> None:
    """Raise MissingExtraError unless `extra` is installed. `purpose` names what needs it."""
    if not is_installed(extra):
        package = _PACKAGES[extra][1]
        raise MissingExtraError(
            f"{purpose} needs the extra wordlace[{extra}]. Add it with: pip install {package}"
        )
