"""Puzzles of the kind "I know that he knows".

Ann and Bob have consecutive numbers, and each sees only their own. Each day both say whether they know the
other's:

>>> pairs = Worlds(pair for n in range(1, 9) for pair in [(n, n + 1), (n + 1, n)])
>>> ann, bob = pairs.fact(lambda pair: pair[0]), pairs.fact(lambda pair: pair[1])
>>> model = Model(pairs, [Agent(about(ann), about(bob)), Agent(about(bob), about(ann))])
>>> model.rounds((4, 3))
[(False, False), (False, False), (False, True), (True, True)]
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NoReturn, TypeVar

from . import _native
from ._errors import InputError
from ._hidden import HiddenGame

__all__ = ["Agent", "Fact", "Knowledge", "Model", "Questions", "Worlds", "about", "implies", "is_true"]

W = TypeVar("W", bound=Hashable)
T = TypeVar("T")
U = TypeVar("U")
V = TypeVar("V")


class Worlds(Generic[W]):
    """All the ways that things might be. A world is any hashable value, and repeats count once."""

    def __init__(self, worlds: Iterable[W]) -> None:
        self._numbers = {world: number for number, world in enumerate(dict.fromkeys(worlds))}
        self._list, self._native = list(self._numbers), _native.Worlds(len(self._numbers))

    def fact(self, function: Callable[[W], T]) -> Fact[W, T]:
        """Give the fact whose value in each world is ``function(world)``."""
        return Fact(self, tuple(function(world) for world in self._list))

    def list(self, facts: Iterable[Fact[W, T]]) -> Fact[W, tuple[T, ...]]:
        """Give the fact whose value is the tuple of these facts' values."""
        columns = [self._own(fact)._values for fact in facts]
        return Fact(self, tuple(zip(*columns, strict=True)) if columns else ((),) * len(self))

    def _number(self, world: W) -> int:
        if world not in self._numbers:
            raise InputError(f"{world!r} is not one of the worlds")
        return self._numbers[world]

    def _own(self, thing: Any) -> Any:
        if getattr(thing, "_worlds", None) is not self:
            raise InputError(f"expected a fact or knowledge about the same Worlds, not {thing!r}")
        return thing

    def __iter__(self) -> Iterator[W]:
        return iter(self._list)

    def __len__(self) -> int:
        return len(self._list)

    def __reduce__(self) -> tuple[Any, ...]:
        return Worlds, (self._list,)

    def __repr__(self) -> str:
        return f"<{len(self):,} worlds>"


@dataclass(frozen=True, eq=False, repr=False)
class Fact(Generic[W, T]):
    """A function of the world, which `Worlds.fact` makes. ``&``, ``|`` and ``~`` combine truths."""

    _worlds: Worlds[W]
    _values: tuple[T, ...]

    def at(self, world: W) -> T:
        """Give its value in a world."""
        return self._values[self._worlds._number(world)]

    def map(self, function: Callable[[T], U]) -> Fact[W, U]:
        """Give the fact that is a function of this one."""
        return Fact(self._worlds, tuple(function(value) for value in self._values))

    def zip_with(self, other: Fact[W, U], function: Callable[[T, U], V]) -> Fact[W, V]:
        """Give the fact that is a function of this one and another."""
        pairs = zip(self._values, self._worlds._own(other)._values, strict=True)
        return Fact(self._worlds, tuple(function(*pair) for pair in pairs))

    def worlds(self) -> list[W]:
        """Give the worlds in which it holds."""
        return [world for world, holds in zip(self._worlds, self._values, strict=True) if holds]

    def __and__(self, other: Fact[W, Any]) -> Fact[W, bool]:
        return self.zip_with(other, lambda one, two: bool(one and two))

    def __or__(self, other: Fact[W, Any]) -> Fact[W, bool]:
        return self.zip_with(other, lambda one, two: bool(one or two))

    def __invert__(self) -> Fact[W, bool]:
        return self.map(lambda holds: not holds)

    def __bool__(self) -> NoReturn:
        raise TypeError("a fact holds in some worlds and not in others: use `&`, `|`, `~` or `at(world)`")

    def __repr__(self) -> str:
        return f"<a fact about {len(self._worlds):,} worlds>"


@dataclass(frozen=True, eq=False, repr=False)
class Knowledge(Generic[W]):
    """For each world that might be the true one, the worlds that would still seem possible.

    `about` and `is_true` make it, and ``&`` puts two pieces together.
    """

    _worlds: Worlds[W]
    _native: _native.Knowledge

    def possible(self, world: W) -> list[W]:
        """Give the worlds that seem possible if this one is the true one."""
        return [self._worlds._list[number] for number in self._native.possible(self._worlds._number(world))]

    def __and__(self, other: Knowledge[W]) -> Knowledge[W]:
        return Knowledge(self._worlds, self._native.both(_piece(self._worlds, other)))

    def __repr__(self) -> str:
        return f"<knowledge about {len(self._worlds):,} worlds>"


def _piece(worlds: Worlds[W], knowledge: Knowledge[W]) -> _native.Knowledge:
    if not isinstance(knowledge, Knowledge):
        raise TypeError(f"expected knowledge, such as `about(fact)` or `is_true(fact)`, not {knowledge!r}")
    worlds._own(knowledge)
    return knowledge._native


def about(fact: Fact[W, Any]) -> Knowledge[W]:
    """Give the knowledge of a fact's value, which must be hashable."""
    numbers: dict[Hashable, int] = {}
    values = [numbers.setdefault(value, len(numbers)) for value in fact._values]
    return Knowledge(fact._worlds, fact._worlds._native.about(values))


def is_true(fact: Fact[W, Any]) -> Knowledge[W]:
    """Give the knowledge that a fact holds."""
    return Knowledge(fact._worlds, fact._worlds._native.is_true([bool(value) for value in fact._values]))


def implies(first: Knowledge[W], second: Knowledge[W]) -> Fact[W, bool]:
    """Give the fact that anyone who has the first knowledge has the second too."""
    worlds = first._worlds
    return Fact(worlds, tuple(_piece(worlds, first).implies(_piece(worlds, second))))


@dataclass(frozen=True)
class Agent(Generic[W]):
    """Someone who has some `knowledge`, and wants the knowledge that is their `goal`."""

    knowledge: Knowledge[W]
    goal: Knowledge[W]

    def insight(self) -> Fact[W, bool]:
        """Give the fact that they have reached their goal."""
        return implies(self.knowledge, self.goal)

    def knows(self, fact: Fact[W, Any]) -> Fact[W, bool]:
        """Give the fact that they know that a fact holds."""
        return implies(self.knowledge, is_true(fact))

    def knows_value(self, fact: Fact[W, Any]) -> Fact[W, bool]:
        """Give the fact that they know a fact's value."""
        return implies(self.knowledge, about(fact))


class Model(Generic[W]):
    """Some agents, numbered from 0, and what they have been told. Announcements change it."""

    def __init__(self, worlds: Worlds[W], agents: Iterable[Agent[W]]) -> None:
        agents = list(agents)
        self._worlds, self._goals = worlds, [agent.goal for agent in agents]
        pieces = [(_piece(worlds, agent.knowledge), _piece(worlds, agent.goal)) for agent in agents]
        self._native = _native.Model(worlds._native, pieces)

    def _group(self, group: Iterable[int]) -> list[int]:
        numbers = list(group)
        if strangers := [number for number in numbers if number not in range(len(self._goals))]:
            raise InputError(
                f"there is no agent {strangers[0]!r}: the {len(self._goals)} are numbered from 0"
            )
        return numbers

    def agent(self, number: int) -> Agent[W]:
        """Give an agent with all that they know now."""
        knowledge = self._native.knowledge(*self._group([number]))
        return Agent(Knowledge(self._worlds, knowledge), self._goals[number])

    def worlds(self) -> list[W]:
        """Give the worlds that no public announcement has ruled out."""
        return [self._worlds._list[number] for number in self._native.worlds()]

    def announce(self, news: Knowledge[W]) -> None:
        """Tell everyone the news, so that each sees that all the others learn it."""
        self._native.announce(_piece(self._worlds, news))

    def announce_to(self, group: Iterable[int], news: Knowledge[W]) -> None:
        """Tell only a group. The others see that the group is told something, but not what."""
        self._native.announce_to(self._group(group), _piece(self._worlds, news))

    def common(self, group: Iterable[int], goal: Knowledge[W]) -> Fact[W, bool]:
        """Give the fact that `goal` is common knowledge in a group."""
        return Fact(self._worlds, tuple(self._native.common(self._group(group), _piece(self._worlds, goal))))

    def distributed(self, group: Iterable[int]) -> Knowledge[W]:
        """Give what a group would know if they pooled their knowledge."""
        return Knowledge(self._worlds, self._native.distributed(self._group(group)))

    def votes(self) -> Fact[W, tuple[bool, ...]]:
        """Give the fact that says, of each agent, whether they have reached their goal."""
        return Fact(self._worlds, tuple(map(tuple, self._native.votes())))

    def round(self) -> Fact[W, tuple[bool, ...]]:
        """Let everyone vote and learn the votes, and give those."""
        votes = self.votes()
        self.announce(about(votes))
        return votes

    def rounds(self, world: W) -> list[tuple[bool, ...]]:
        """Hold rounds in the true `world` until one tells nobody anything, and give each one's votes."""
        return [tuple(votes) for votes in self._native.rounds(self._worlds._number(world))]


class Questions(HiddenGame):
    """Someone who wants the knowledge `goal`, and may ask for the value of one of the `facts` in each round.

    It is a puzzle whose actions are the facts' names, so `strategic.solve` finds the fewest questions, and
    `strategic.decision_tree` the tree of them. Values with the same `str` are the same answer.
    """

    monotone = True

    def __init__(self, goal: Knowledge[W], facts: Mapping[str, Fact[W, Any]]) -> None:
        self._worlds = worlds = goal._worlds
        self._answers = {name: worlds._own(fact)._values for name, fact in facts.items()}
        #: For each world that the goal does not rule out, the first that it does not tell from that one.
        self._classes: dict[int, int] = {}
        self._largest = 0
        for world in range(len(worlds)):
            if world not in self._classes and (alike := _piece(worlds, goal).possible(world)):
                self._classes |= dict.fromkeys(alike, alike[0])
                self._largest = max(self._largest, len(alike))

    def states(self) -> Iterable[int]:
        """Give the numbers of the worlds."""
        return range(len(self._worlds))

    def actions(self, known: Sequence[int]) -> Iterable[str]:
        """Give the names of the facts."""
        return self._answers

    def step(self, state: int, action: str) -> list[tuple[Any, int]]:
        """Give a fact's value in a world."""
        return [(self._answers[action][state], state)]

    def done(self, known: Sequence[int]) -> bool:
        """Say whether the goal is reached. It reads the worlds only if their number does not say."""
        if len(known) > self._largest:
            return False
        if len(known) == 1 and len(self._classes) == len(self._worlds):
            return True
        classes = {self._classes.get(world) for world in known}
        return len(classes) == 1 and None not in classes

    def show(self, state: int) -> str:
        """Give a world as text."""
        return str(self._worlds._list[state])
