"""The kinds of array that the clue models share, and a few ways to make them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wordlace.timing import check_cancelled

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool]
# What a model saves, by name.
Stored = dict[str, NDArray[Any]]

LETTERS = 26
# So many values are sorted in about a tenth of a second.
_BLOCK = 2**20


class Numbering(dict[str, int]):
    """Gives each new name the next number."""

    def __missing__(self, name: str) -> int:
        self[name] = number = len(self)
        return number


def spell(words: Sequence[str], length: int) -> Ints:
    """Words of one length as a matrix, with 0 for A."""
    codes = np.frombuffer("".join(words).encode("ascii"), np.uint8)
    return codes.reshape(len(words), length) - np.uint8(ord("A"))


def unspell(codes: Ints) -> str:
    """One row of such a matrix as text."""
    return (codes + ord("A")).astype(np.uint8).tobytes().decode("ascii")


def pack_names(names: Iterable[str]) -> Ints:
    """Lines of text as an array that can be saved without pickling."""
    return np.frombuffer("\n".join(names).encode(), np.uint8)


def unpack_names(packed: Ints) -> list[str]:
    """The reverse of `pack_names`."""
    return packed.tobytes().decode().split("\n") if len(packed) else []


def tally(rows: Ints, columns: Ints, shape: tuple[int, int]) -> csr_array:
    """How often each pair of a row and a column occurs."""
    places = rows.astype(np.int32), columns.astype(np.int32)
    return csr_array((np.ones(len(rows), np.float32), places), shape)


def log_sum(logs: Floats, axis: int | None = None) -> Floats:
    """The logarithm of a sum of exponentials. SciPy's is many times slower on small arrays."""
    top = np.maximum(logs.max(axis, keepdims=True, initial=-np.inf), -1e30)
    with np.errstate(divide="ignore"):
        total: Floats = np.log(np.exp(logs - top).sum(axis)) + top.squeeze(axis)
    return total


def best(scores: Floats, count: int) -> Ints:
    """The places of the highest scores, the highest first."""
    top = np.argpartition(-scores, count)[:count] if len(scores) > count else np.arange(len(scores))
    return top[np.argsort(-scores[top], kind="stable")]


def find_sorted(known: NDArray[Any], wanted: NDArray[Any]) -> Ints:
    """The place of each wanted value in a sorted array, or -1."""
    if not len(known):
        return np.full(wanted.shape, -1)
    places = np.minimum(np.searchsorted(known, wanted), len(known) - 1)
    return np.where(known[places] == wanted, places, -1)


def number_distinct(values: Ints) -> tuple[Ints, Ints]:
    """The distinct values in order, and each value's place among them.

    This is `np.unique` a block at a time, since Ctrl-C cannot interrupt a sort.
    """
    blocks = []
    for block in np.array_split(values, len(values) // _BLOCK + 1):
        check_cancelled()
        blocks.append(np.unique(block, return_inverse=True))
    merged = np.sort(np.concatenate([own for own, _ in blocks]))
    distinct = np.append(merged[:1], merged[1:][merged[1:] != merged[:-1]])
    places = [np.searchsorted(distinct, own).astype(np.int32)[inverse] for own, inverse in blocks]
    return distinct, np.concatenate(places)


def one_hot(spelled: Ints) -> csr_array:
    """A row for each word, with a one for each of its letters in each place."""
    count, length = spelled.shape
    columns = (spelled + LETTERS * np.arange(length, dtype=np.int32)).ravel()
    starts = np.arange(count + 1, dtype=np.int32) * length
    return csr_array(
        (np.ones(len(columns), np.float32), columns, starts), (count, LETTERS * length)
    )


@dataclass(frozen=True)
class Rows:
    """A sparse matrix that is only read, a row at a time."""

    starts: Ints
    columns: Ints
    values: Floats

    @classmethod
    def of(cls, matrix: csr_array) -> Self:
        """Values keep three digits, which halves their room."""
        return cls(matrix.indptr, matrix.indices.astype(np.int32), matrix.data.astype(np.float16))

    def __getitem__(self, row: int) -> tuple[Ints, Floats]:
        span = slice(self.starts[row], self.starts[row + 1])
        return self.columns[span], self.values[span].astype(np.float32)
