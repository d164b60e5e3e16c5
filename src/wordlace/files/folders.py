"""Locates the user's data and cache folders: WORDLACE_HOME, or else the platform's convention.

Paths are strings throughout start-up, because pathlib takes 4 ms to import.
"""

import os
import sys

_APP_NAME = "wordlace"


def data_folder() -> str:
    """The folder for the user's own data, such as personal words and the clue library."""
    return _home() or _platform_folder("data", ".local/share")


def cache_folder() -> str:
    """The folder for files that can be rebuilt."""
    home = _home()
    return os.path.join(home, "cache") if home else _platform_folder("cache", ".cache")


def _home() -> str:
    return os.path.expanduser(os.environ.get("WORDLACE_HOME", ""))


def _platform_folder(kind: str, xdg_default: str) -> str:
    # Importing platformdirs takes longer than solving a board, so Linux follows the XDG rules
    # directly. A test checks that the two agree.
    if sys.platform == "linux" and "ANDROID_DATA" not in os.environ:
        base = os.environ.get(f"XDG_{kind.upper()}_HOME") or os.path.expanduser(f"~/{xdg_default}")
        if os.path.isabs(base):
            return os.path.join(base, _APP_NAME)

    import platformdirs

    find = platformdirs.user_data_dir if kind == "data" else platformdirs.user_cache_dir
    return find(_APP_NAME, appauthor=False)
