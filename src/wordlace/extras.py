"""The optional dependencies, and what to say when one is missing."""

from importlib.util import find_spec

from wordlace.errors import MissingExtraError

# Each extra of pyproject.toml, with the module that it brings and that module's package.
_PACKAGES = {
    "optimize": ("ortools", "ortools"),
    "sat": ("pysat", "python-sat"),
    "duckdb": ("duckdb", "duckdb"),
    "postgresql": ("psycopg", '"psycopg[binary]"'),
    "clues": ("scipy", "numpy scipy"),
    "cluster": ("distributed", "distributed"),
}


def require(extra: str, purpose: str) -> None:
    """Refuse to go on unless the extra is installed."""
    module, package = _PACKAGES[extra]
    if find_spec(module) is None:
        raise MissingExtraError(
            f"{purpose} needs the extra wordlace[{extra}]. Add it with: pip install {package}"
        )
