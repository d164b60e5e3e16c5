"""The entry point of the `wordlace` command and of `python -m wordlace`."""

import gc
import os
import sys


def main() -> None:
    """Run the command line."""
    # Imports create no garbage, and scanning their objects, during import and again at exit,
    # would take longer than solving a board.
    gc.disable()
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # The caller closed it.
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    try:
        from wordlace.cli.app import app

        gc.freeze()
        gc.set_threshold(20_000)  # The command itself is still to be imported.
        gc.enable()
        app(prog_name="wordlace", windows_expand_args=_takes_many_files(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception:  # Python's own status, 1, would claim that there is no solution.
        sys.excepthook(*sys.exc_info())
        sys.exit(70)


def _takes_many_files(arguments: list[str]) -> bool:
    """On Windows, Click expands wildcards. It must not turn a word pattern into file names."""
    commands = ("publish", "words learn", "crossword words", "crossword clues import")
    return any(arguments[: len(names)] == names for names in map(str.split, commands))


if __name__ == "__main__":
    main()
