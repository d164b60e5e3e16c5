"""The errors that wordlace raises. Each message is fit to show to a user."""


class WordlaceError(Exception):
    """The base of all the others."""


class InputError(WordlaceError, ValueError):
    """A board, a file or an argument is malformed, or past a limit."""


class IllegalWordError(InputError):
    """A word is well formed, but breaks a rule of the board."""


class NoBoardError(WordlaceError):
    """No board could be made. If that is not `proved`, more attempts might find one."""

    def __init__(self, message: str, proved: bool = False) -> None:
        super().__init__(message)
        self.proved = proved


class FetchError(WordlaceError):
    """A puzzle could not be downloaded."""


class StorageError(WordlaceError):
    """A file could not be written. What it held before is intact."""


class ClusterError(WordlaceError):
    """A cluster could not be reached, was lost, or cannot do the work."""


class DatabaseError(WordlaceError):
    """A database could not be reached, or refused a statement."""


class MissingExtraError(WordlaceError, ImportError):
    """An optional dependency is needed, and is not installed."""


class OutOfTimeError(WordlaceError, TimeoutError):
    """A search reached its time limit. The results that a listing gave until then are valid."""

    def __init__(self, message: str = "the search ran out of time.") -> None:
        super().__init__(message)


def quoted(text: object, limit: int = 40) -> str:
    """A user's text as a message shows it: in quotes, short, and with no control characters."""
    shown = str(text)
    return repr(shown if len(shown) <= limit else shown[:limit] + "...")
