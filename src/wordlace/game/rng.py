"""A seeded random generator (the Mersenne Twister) that is stable across versions of Python."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


class RandomGenerator:
    """Uses only `random()`, the one method whose sequence Python guarantees for a seed."""

    def __init__(self, seed: int | str | None) -> None:
        self.random = random.Random(seed).random

    def choice(self, items: Sequence[Item]) -> Item:
        return items[int(self.random() * len(items))]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self.random())
