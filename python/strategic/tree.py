"""`Strategic`: a computation in which two players, S and P, make choices.

It stands for all of S's strategies, each with all the plays that P can make against it, as Haskell's
``ListT []`` does. Here P picks 3 or 4, and then S picks 1 or 2:

>>> game = respond([3, 4]) * choose([1, 2])
>>> game.count()
4
>>> game.guard(lambda picks: sum(picks) % 2 == 0).to_lists()
[[(3, 1), (4, 2)]]
"""

from __future__ import annotations

import html
import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, NoReturn, TypeVar

from . import _native
from ._answers import Count, brief
from ._limits import Limits, Progress
from ._numbered import Numbered

__all__ = [
    "Play",
    "Strategic",
    "Strategies",
    "Strategy",
    "choose",
    "fail",
    "guard",
    "log",
    "pure",
    "recursive",
    "respond",
]

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
U = TypeVar("U")
K = TypeVar("K", bound=Hashable)

_PLAYS_SHOWN = 20


class Strategic(Generic[T_co]):
    """A program that `choose`, `respond`, `pure` and `recursive` build.

    It is lazy: nothing runs until you count or list its strategies. So the functions that you give it must
    be pure, since they may be called any number of times. A program that is used in several places is run
    once. ``first * second`` plays one and then the other, and pairs their results. Iterating gives the
    strategies.
    """

    def __init__(self, _program: _native.Program) -> None:
        self._program = _program

    def and_then(self, step: Callable[[T_co], Strategic[U]]) -> Strategic[U]:
        """Continue from each result ``x`` with the program ``step(x)``."""
        return Strategic(self._program.and_then(step))

    def map(self, change: Callable[[T_co], U]) -> Strategic[U]:
        """Apply a function to the result of each play."""
        return Strategic(self._program.and_then(lambda result: pure(change(result))))

    def guard(self, condition: Callable[[T_co], object]) -> Strategic[T_co]:
        """Keep only the strategies in which the result of every play meets a condition."""
        return Strategic(self._program.and_then(lambda result: pure(result) if condition(result) else fail()))

    def log(self, entry: Callable[[T_co], object]) -> Strategic[T_co]:
        """Add an entry that is made from each result to its play's history, and keep the result."""
        logged = _native.Program.logged
        return Strategic(self._program.and_then(lambda result: Strategic(logged(entry(result), result))))

    def __mul__(self, second: Strategic[U]) -> Strategic[tuple[T_co, U]]:
        if not isinstance(second, Strategic):
            return NotImplemented
        return Strategic(self._program.product(second._program))

    def strategies(
        self, *, timeout: float | None = None, memory: int | None = None, progress: Progress = None
    ) -> Strategies[T_co]:
        """Give the strategies, to count, list or sample. The time limit applies to each such question."""
        return Strategies(self, Limits(timeout, memory, None, progress))

    def count(
        self, *, timeout: float | None = None, memory: int | None = None, progress: Progress = None
    ) -> Count:
        """Count the strategies without listing them. Past a million digits the count is an `Estimate`."""
        return self.strategies(timeout=timeout, memory=memory, progress=progress).count()

    def to_lists(self) -> list[list[T_co]]:
        """Give, for each strategy, the results of its plays."""
        return [list(strategy) for strategy in self]

    def __iter__(self) -> Iterator[Strategy[T_co]]:
        return iter(self.strategies())

    def __repr__(self) -> str:
        return "<a Strategic program>"


@dataclass(frozen=True)
class Play(Generic[T_co]):
    """One way for P to play against a strategy: its result as `value`, and what it logged as `history`."""

    value: T_co
    history: tuple[Any, ...]


@dataclass(frozen=True, repr=False)
class Strategy(Generic[T_co]):
    """One way for S to make all its choices. `index` is its number. Iterating gives its plays' results."""

    _among: Strategies[T_co]
    index: int

    def plays(self) -> Iterator[Play[T_co]]:
        """Give each way that P can play against it, in order."""
        return (Play(value, tuple(history)) for value, history in self._among._plays(self.index))

    def __iter__(self) -> Iterator[T_co]:
        return (play.value for play in self.plays())

    def _repr_html_(self) -> str:
        def row(*cells: str) -> str:
            return "<tr>" + "".join(f"<td>{html.escape(cell)}</td>" for cell in cells) + "</tr>"

        plays = list(itertools.islice(self.plays(), _PLAYS_SHOWN + 1))
        rows = [row(" → ".join(map(str, play.history)), repr(play.value)) for play in plays[:_PLAYS_SHOWN]]
        more = row("…", "") if len(plays) > _PLAYS_SHOWN else ""
        return f"<table><tr><th>play</th><th>result</th></tr>{''.join(rows)}{more}</table>"

    def __repr__(self) -> str:
        return f"<strategy {brief(self.index)} of a Strategic program>"


class Strategies(Numbered[Strategy[T_co]]):
    """A program's strategies, numbered from 0. They share the work of running it."""

    def __init__(self, program: Strategic[T_co], limits: Limits) -> None:
        self._keep(lambda: _native.Fold(program._program, limits.start()))

    def _strategy(self, index: int) -> Strategy[T_co]:
        return Strategy(self, index)


def pure(value: T) -> Strategic[T]:
    """Give one strategy with one play, whose result is `value`."""
    return Strategic(_native.Program.pure(value))


def choose(values: Iterable[T]) -> Strategic[T]:
    """Let S pick one of the values. If there are none, S has no strategy."""
    return Strategic(_native.Program.choose(list(values)))


def respond(values: Iterable[T]) -> Strategic[T]:
    """Let P pick one of the values. If there are none, S has one strategy, which has no plays."""
    return Strategic(_native.Program.respond(list(values)))


def fail() -> Strategic[NoReturn]:
    """Give no strategy. If any play of a strategy gets here, that whole strategy is discarded."""
    return choose([])


def guard(condition: object) -> Strategic[None]:
    """Go on if the condition holds, and otherwise `fail`."""
    return pure(None) if condition else fail()


def log(entry: object) -> Strategic[None]:
    """Add an entry to the history of each play that gets here."""
    return Strategic(_native.Program.logged(entry, None))


def recursive(key: K, body: Callable[[Callable[[K], Strategic[T]], K], Strategic[T]]) -> Strategic[T]:
    """Give ``body(recur, key)``, where ``recur(k)`` is the same program for the key ``k``.

    Each key is run once, however many plays reach it, so it must hold all that the program depends on. No
    key may lead back to itself. The work is shared only where ``recur(k)`` is the last step of the body.
    """

    def step(recur: _native.Recur, key: K) -> Strategic[T]:
        return body(lambda key: Strategic(recur.at(key)), key)

    return Strategic(_native.Program.recursive(key, step))
