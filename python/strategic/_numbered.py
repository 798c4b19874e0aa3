"""What the strategies of a game and those of a program share."""

import operator
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

from ._answers import Count, as_count, brief
from ._limits import Kept, batches, whole

S = TypeVar("S")


class Numbered(ABC, Generic[S]):
    """Strategies that are numbered from 0. There may be far too many to list."""

    def _keep(self, begin: Callable[[], Any]) -> None:
        self._kept: Kept[Any] = Kept(begin)

    @abstractmethod
    def _strategy(self, index: int) -> S: ...

    def _has(self, index: int) -> bool:
        with self._kept.use() as native:
            return bool(native.has(index))

    def _plays(self, index: int) -> Iterator[Any]:
        with self._kept.use() as native:
            plays = native.plays(index)

        def take(most: int) -> list[Any]:
            with self._kept.use():
                return list(plays.take(most))

        return batches(take)

    def count(self) -> Count:
        """Count the strategies without listing them. Past a million digits the count is an `Estimate`."""
        with self._kept.use() as native:
            return as_count(native.count())

    def smallest(self) -> S | None:
        """Give the strategy with the smallest tree, or `None` if there is no strategy."""
        with self._kept.use() as native:
            index = native.smallest()
        return None if index is None else self._strategy(index)

    def sample(self, size: int = 1, *, seed: int | None = None) -> list[S]:
        """Draw so many strategies, uniformly and independently. The same seed gives the same ones."""
        size, seed = whole("size", size), whole("seed", seed)
        with self._kept.use() as native:
            indices = native.sample(size, random.getrandbits(64) if seed is None else seed)
        return [self._strategy(index) for index in indices]

    def __iter__(self) -> Iterator[S]:
        # In `map` or `takewhile`, a `StopIteration` from a user's code would pass for the end.
        index = 0
        while self._has(index):
            yield self._strategy(index)
            index += 1

    def __getitem__(self, index: int) -> S:
        index = operator.index(index)
        if index < 0 or not self._has(index):
            raise IndexError(f"there is no strategy number {brief(index)}")
        return self._strategy(index)

    def __bool__(self) -> bool:
        return self._has(0)
