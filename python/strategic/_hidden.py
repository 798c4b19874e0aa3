"""Puzzles of hidden information, in which one player acts without seeing the state."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from . import _native
from ._games import Own
from ._limits import Limits, Progress, whole
from ._rules import AnyGame, Guests, Variant, as_game, read

End = Literal["won", "lost"]


class _Known(Sequence[Any]):
    """The states that the player thinks possible. The engine notes how much of them is read."""

    def __init__(self, unread: Any) -> None:
        self._unread = unread

    @cached_property
    def _states(self) -> tuple[Any, ...]:
        return tuple(self._unread.states())

    def __len__(self) -> int:
        return int(self._unread.size())

    def __getitem__(self, index: Any) -> Any:
        return self._states[index]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._states)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Set):
            return set(self._states) == other
        return isinstance(other, Sequence) and self._states == tuple(other)

    def __hash__(self) -> int:
        return hash(self._states)

    def __repr__(self) -> str:
        return repr(self._states)


class HiddenGame(Own):
    """The rules of a puzzle in which one player acts without seeing the state. A win must be sure.

    Write `states`, `actions` and `step`, and `done` if the goal is to know something. They must give the same
    answers each time. An action or an observation is any object, and is known by its `str`. ``known`` is a
    sequence of the states that the player thinks possible. The search is far quicker if `actions` reads none
    of it, and `done` only its `len`. The other methods are hooks, which `check` tests.

    >>> class Fox(HiddenGame):
    ...     def states(self): return range(1, 6)
    ...     def actions(self, known): return range(1, 6)
    ...     def step(self, fox, hole):
    ...         return "won" if fox == hole else [("empty", to) for to in (fox - 1, fox + 1) if 1 <= to <= 5]

    Attributes:
        monotone: Whether it never hurts to know more. Law: each subset of a set is won in as few rounds.
    """

    monotone: bool = False

    @abstractmethod
    def states(self) -> Iterable[Hashable]:
        """Give the states that it may start in. A state is any hashable value but `None`."""

    @abstractmethod
    def actions(self, known: Sequence[Any]) -> Iterable[Any]:
        """Give the legal actions. A generator is read only as far as the search needs."""

    @abstractmethod
    def step(self, state: Any, action: Any) -> End | Iterable[End | tuple[Any, Hashable]]:
        """Give ``"won"``, ``"lost"``, or a list of each (observation, next state) that an adversary may pick.

        The list may hold those two words too. If it is empty, the player has won.
        """

    def done(self, known: Sequence[Any]) -> bool:
        """Say whether the player has won by knowing this much, with no further round."""
        return False

    def show(self, state: Any) -> str:
        """Give a state as a short text."""
        return str(state)

    def distinct(self, known: Sequence[Any]) -> Iterable[Any] | None:
        """Give the actions up to symmetry, or `None` for all. Law: they are legal, and include a quickest."""
        return None

    def capacity(self, rounds: int) -> int | None:
        """Give a counting bound, if the actions are too many to list. Law: no larger set is won in time."""
        return None

    def read(self, known: Sequence[Any], text: str) -> Any:
        """Give the legal action with this text, or `None`, if the actions are too many to go through.

        This is a rule, as `actions` is: the checker takes whatever it gives to be legal.
        """
        return None

    def _move(self, label: str, own: Any) -> Any:
        return label if own is None else own

    def _notation(self, guests: Guests) -> str:
        monotone = self.monotone() if callable(self.monotone) else self.monotone
        hooks = ["states", "actions", "step", "done", "show", "distinct", "capacity", "read"]
        return self._register(guests, HiddenGame, hooks, monotone=monotone, sequence=_Known)


@dataclass(frozen=True, repr=False)
class _Within(Variant):
    rounds: int = 0

    def _notation(self, guests: Guests) -> str:
        return f"within({self.game._notation(guests)}; {self.rounds})"

    def __repr__(self) -> str:
        return f"within({self.game!r}, {self.rounds})"


def within(game: AnyGame | str, rounds: int) -> AnyGame:
    """Give the puzzle that must be won in so many rounds. Only then can its strategies be counted."""
    return _Within("within", as_game(game), rounds=whole("rounds", rounds))


class DecisionTree:
    """A strategy that is sure to win a puzzle, which `decision_tree` finds. `str` gives it as indented text.

    Attributes:
        action: The action to take, or `None` if the puzzle is won by what is known.
        rounds: It wins within so many rounds.
    """

    def __init__(self, game: AnyGame, native: _native.Decisions) -> None:
        self._game, self._native, self.rounds = game, native, native.rounds()
        action = native.action()
        self.action: Any = action and game._move(*action)

    @cached_property
    def branches(self) -> dict[str, DecisionTree]:
        """The tree for each observation that may follow, by its `str`. A win has none."""
        return {seen: DecisionTree(self._game, tree) for seen, tree in self._native.branches()}

    def __str__(self) -> str:
        return self._native.text().rstrip("\n")

    def __repr__(self) -> str:
        return f"<a decision tree that starts with {self.action!r}, and wins by round {self.rounds}>"


def decision_tree(
    game: AnyGame | str,
    *,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> DecisionTree | None:
    """Find a strategy that wins a puzzle in the fewest rounds, or `None` if none is sure to win."""
    game = as_game(game)
    tree = _native.decision_tree(_native.Search(read(game, Limits(timeout, memory, threads, progress))))
    return None if tree is None else DecisionTree(game, tree)
