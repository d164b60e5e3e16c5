"""Array types and NumPy helpers that the clue models share.

An encoded word is a row of letter codes, with 0 for A. Words of one length make a matrix.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wordlace.timing import check_cancelled

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool]

ALPHABET_SIZE = 26
# Sorting this many values takes about a tenth of a second.
_SORT_BLOCK = 2**20


class IdMap(dict[str, int]):
    """Gives each new string the next id."""

    def __missing__(self, name: str) -> int:
        self[name] = new_id = len(self)
        return new_id


def to_text(encoded: Ints) -> str:
    return (encoded + ord("A")).astype(np.uint8).tobytes().decode("ascii")


def encode(words: Sequence[str]) -> Ints:
    """Words of one length, in the letters A to Z, as a matrix."""
    letters = np.frombuffer("".join(words).encode("ascii"), np.uint8)
    return letters.reshape(len(words), -1) - np.uint8(ord("A"))


def pack_strings(strings: Iterable[str]) -> Ints:
    """Lines of text as an array that can be saved without pickling."""
    return np.frombuffer("\n".join(strings).encode(), np.uint8)


def unpack_ids(packed: Ints) -> dict[str, int]:
    """Map each string that `pack_strings` packed to its index."""
    strings = packed.tobytes().decode().split("\n") if len(packed) else []
    return {string: i for i, string in enumerate(strings)}


def count_pairs(rows: Ints, columns: Ints, shape: tuple[int, int]) -> csr_array:
    """A sparse matrix of how often each (row, column) pair occurs."""
    pairs = rows.astype(np.int32), columns.astype(np.int32)
    return csr_array((np.ones(len(rows), np.float32), pairs), shape)


def logsumexp(logs: Floats) -> Floats:
    """The logarithm of a sum of exponentials. SciPy's is many times slower on small arrays."""
    top = logs.max(initial=-1e30)
    with np.errstate(divide="ignore"):
        total: Floats = np.log(np.exp(logs - top).sum()) + top
    return total


def top_k(scores: Floats, k: int) -> Ints:
    """The indices of the k highest scores, in descending order."""
    top = np.argpartition(-scores, k)[:k] if len(scores) > k else np.arange(len(scores))
    return top[np.argsort(-scores[top], kind="stable")]


def find_sorted(known: NDArray[Any], wanted: NDArray[Any]) -> Ints:
    """The index of each wanted value in a sorted array, or -1."""
    if not len(known):
        return np.full(wanted.shape, -1)
    indices = np.minimum(np.searchsorted(known, wanted), len(known) - 1)
    return np.where(known[indices] == wanted, indices, -1)


def unique_inverse(values: Ints) -> tuple[Ints, Ints]:
    """`np.unique_inverse`, computed a block at a time because Ctrl-C cannot interrupt a sort."""
    blocks = []
    for block in np.array_split(values, len(values) // _SORT_BLOCK + 1):
        check_cancelled()
        blocks.append(np.unique(block, return_inverse=True))
    merged = np.sort(np.concatenate([keys for keys, _ in blocks]))
    unique = np.append(merged[:1], merged[1:][merged[1:] != merged[:-1]])
    indices = [np.searchsorted(unique, keys).astype(np.int32)[inverse] for keys, inverse in blocks]
    return unique, np.concatenate(indices)


def one_hot(words: Ints) -> csr_array:
    """A row for each encoded word, and a column for each (position, letter) pair."""
    count, length = words.shape
    columns = (words + ALPHABET_SIZE * np.arange(length, dtype=np.int32)).ravel()
    starts = np.arange(count + 1, dtype=np.int32) * length
    shape = count, ALPHABET_SIZE * length
    return csr_array((np.ones(len(columns), np.float32), columns, starts), shape)


@dataclass(frozen=True)
class SparseRows:
    """A read-only CSR matrix. Its values are stored as float16, which halves their size."""

    starts: Ints
    columns: Ints
    values: Floats

    @classmethod
    def of(cls, matrix: csr_array) -> Self:
        return cls(matrix.indptr, matrix.indices.astype(np.int32), matrix.data.astype(np.float16))

    def __getitem__(self, row: int) -> tuple[Ints, Floats]:
        span = slice(self.starts[row], self.starts[row + 1])
        return self.columns[span], self.values[span].astype(np.float32)
