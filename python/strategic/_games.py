"""The classes that a user's own games derive from."""

import inspect
from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Literal

from ._rules import AnyGame, Guests

#: One of the two players of a partizan game.
Side = Literal["left", "right"]

_SHARED = ["start", "moves", "play", "show", "parts", "weight"]


def play_all(play: Callable[[Any, Any], Hashable], position: Any, moves: Iterable[Any]) -> list[Hashable]:
    """Give the position after each move."""
    return [play(position, move) for move in moves]


class Own(AnyGame):
    """What every game that is written in Python shares."""

    def name(self) -> str:
        """Name the game in the header of a proof. By default that is the name of its class."""
        return type(self).__name__

    def _move(self, label: str, own: Any) -> Any:
        return own

    def _register(self, guests: Guests, base: type, hooks: list[str], **traits: Any) -> str:
        def overridden(name: str) -> Any:
            method = getattr(self, name)
            if not callable(method):
                raise TypeError(f"`{name}` is a hook, so it must be a method, not {type(method).__name__}")
            return None if getattr(method, "__func__", None) is getattr(base, name) else method

        methods = {hook: overridden(hook) for hook in hooks}
        name = self.name() if callable(self.name) else self.name
        if not isinstance(name, str):
            raise TypeError(f"`name` must return a str, not {type(name).__name__}")
        about = inspect.cleandoc(type(self).__doc__ or "").partition("\n\n")[0]
        guests.append({**methods, **traits, "name": name, "rules": " ".join(about.split())})
        return f"%{len(guests) - 1}"


class _OnPositions(Own):
    """What games by turns and partizan ones share."""

    @abstractmethod
    def start(self) -> Hashable:
        """Give the position before any move. A position is any hashable value but `None`."""

    def show(self, position: Any) -> str | None:
        """Give a position as one line of text, which a proof then writes beside each move."""
        return None

    def parts(self, position: Any) -> Iterable[Hashable]:
        """Split a position of an impartial or a partizan game into independent parts.

        Law: the position is worth the sum of the parts, and no part has a longer play than it has.
        """
        return [position]

    def weight(self, position: Any) -> int:
        """Hint at how hard a position is, such as its number of free cells. It changes no answer."""
        return 0


class Game(_OnPositions):
    """The rules of a game of perfect information in which two players take turns.

    Write `start`, `moves` and `play`. They must give the same answers each time. Every value is that of the
    player to move. A move is any object that ``==`` can compare, and a proof names it by its `str`. The other
    methods are hooks. One that breaks its law can give wrong answers, so test them with `check`.

    >>> class Squares(Game):
    ...     impartial = True
    ...     def start(self): return 20
    ...     def moves(self, n): return [k * k for k in range(1, n + 1) if k * k <= n]
    ...     def play(self, n, move): return n - move

    Attributes:
        impartial: Whether the game has nimbers: every play ends, and the player with no move loses.
        max_score: A bound that speeds the search. Law: no play gets either player more than this.
    """

    impartial: bool = False
    max_score: int | None = None

    @abstractmethod
    def moves(self, position: Any) -> Iterable[Any]:
        """Give the legal moves, always in the same order. There are none once the game is over."""

    @abstractmethod
    def play(self, position: Any, move: Any) -> Hashable:
        """Give the position after a legal move."""

    def score(self, position: Any) -> int:
        """Give the score of the player to move, where there is no move. By default that player loses."""
        return -1

    def points(self, position: Any, move: Any) -> int:
        """Give what the mover collects by a move. A value is then the difference in points plus the score."""
        return 0

    def canonical(self, position: Any) -> Hashable:
        """Give a key, or `None`. Law: positions with equal keys have the same game, up to its labels."""
        return None

    def bounds(self, position: Any) -> tuple[int, int] | None:
        """Give the least and the most that a position can be worth. Law: its value lies between them."""
        return None

    def candidates(self, position: Any) -> Iterable[Any]:
        """Give the moves to try, the likeliest first. Law: they are legal, and include a best move."""
        return self.moves(position)

    def _notation(self, guests: Guests) -> str:
        impartial, most = (it() if callable(it) else it for it in (self.impartial, self.max_score))
        if not isinstance(impartial, bool):
            raise TypeError(f"`impartial` must be a bool, not {type(impartial).__name__}")
        hooks = [*_SHARED, "canonical", "candidates", "score", "points", "bounds"]
        traits = {"impartial": impartial, "max_score": most, "play_all": play_all if impartial else None}
        return self._register(guests, Game, hooks, sides=None, **traits)


class PartizanGame(_OnPositions):
    """The rules of a game in which Left and Right have moves of their own. A player with no move loses.

    Write `start`, `moves` and `play`. A position does not say whose turn it is, and every sequence of moves
    must end, even if the sides do not alternate. Left starts, unless you ask for ``right(game)``.
    """

    @abstractmethod
    def moves(self, position: Any, side: Side) -> Iterable[Any]:
        """Give the legal moves of ``"left"`` or ``"right"``, always in the same order."""

    @abstractmethod
    def play(self, position: Any, side: Side, move: Any) -> Hashable:
        """Give the position after one of that side's legal moves."""

    def canonical(self, position: Any) -> tuple[Hashable, int] | None:
        """Give a key and a sign of 1 or -1, or `None`.

        Law: positions with equal keys have the same game, with the sides swapped if their signs differ.
        """
        return None

    def candidates(self, position: Any, side: Side) -> Iterable[Any]:
        """Give the moves to try. Law: they are legal, and no other move is better for that side."""
        return self.moves(position, side)

    def is_small(self, position: Any) -> bool:
        """Hint that a part's value is quick to find and has a small form. It changes no answer."""
        return False

    def _notation(self, guests: Guests) -> str:
        hooks = [*_SHARED, "canonical", "candidates", "is_small"]
        return self._register(guests, PartizanGame, hooks, sides=("left", "right"), play_all=None)
