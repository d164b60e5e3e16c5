"""The errors that wordlace raises. Every message is written to be shown to a user."""


class WordlaceError(Exception):
    """The base class of every wordlace error."""


class InputError(WordlaceError, ValueError):
    """A board, a file or an argument is malformed, or exceeds a limit."""


class IllegalWordError(InputError):
    """A word is well formed, but breaks a rule of the board."""


class NoBoardError(WordlaceError):
    """No board could be made. `proved` is true if none exists, and false if attempts ran out."""

    def __init__(self, message: str, proved: bool = False) -> None:
        super().__init__(message)
        self.proved = proved


class FetchError(WordlaceError):
    """A puzzle or a word list could not be downloaded."""


class StorageError(WordlaceError):
    """A file could not be written. Its previous content is intact."""


class ClusterError(WordlaceError):
    """A cluster could not be reached, was lost, or cannot do the work."""


class DatabaseError(WordlaceError):
    """A database could not be reached, or refused a statement."""


class MissingExtraError(WordlaceError, ImportError):
    """An optional dependency is needed, and is not installed."""


class OutOfTimeError(WordlaceError, TimeoutError):
    """A search reached its time limit. Results that were already yielded remain valid."""

    def __init__(self, message: str = "the search ran out of time.") -> None:
        super().__init__(message)


def quoted(text: object, limit: int = 40) -> str:
    """Quote a user's text for a message, truncated and with control characters escaped."""
    shown = str(text)
    return repr(shown if len(shown) <= limit else shown[:limit] + "...")
