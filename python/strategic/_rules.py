"""What all games share, and how one is handed to the engine."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from . import _native
from ._limits import Limits

#: What the engine needs of each game that is written in Python, in the order of their numbers.
Guests = list[dict[str, Any]]


class AnyGame(ABC):
    """Any game as an object. `parse` makes one from the notation.

    ``g + h`` is the sum, ``g * h`` plays ``g`` and then ``h``, ``-g`` swaps the sides, and ``g - h`` is
    ``g + -h``. One operand may be text.
    A move in a sum or a sequence is a pair: the operand's number from 1, and its own move.
    A notebook shows a game as the picture of its start.
    """

    @abstractmethod
    def _notation(self, guests: Guests) -> str:
        """Spell the game. One in Python adds itself to `guests`, and is spelled by its number there."""

    def _move(self, label: str, own: Any) -> Any:
        """Give the move with this label. `own` is the move itself, if its game is in Python."""
        return label

    def _label(self, move: Any) -> str:
        return str(move)

    def _position(self, data: Any) -> Any:
        """Give the position that the engine describes so."""
        return data

    def __add__(self, other: AnyGame | str) -> AnyGame:
        return _joined("+", self, other) if isinstance(other, AnyGame | str) else NotImplemented

    def __radd__(self, other: str) -> AnyGame:
        return _joined("+", other, self) if isinstance(other, str) else NotImplemented

    def __mul__(self, other: AnyGame | str) -> AnyGame:
        return _joined("*", self, other) if isinstance(other, AnyGame | str) else NotImplemented

    def __rmul__(self, other: str) -> AnyGame:
        return _joined("*", other, self) if isinstance(other, str) else NotImplemented

    def __sub__(self, other: AnyGame | str) -> AnyGame:
        return self + -as_game(other) if isinstance(other, AnyGame | str) else NotImplemented

    def __neg__(self) -> AnyGame:
        return Variant("neg", self)

    def _repr_svg_(self) -> str:
        return read(self).draw("svg")


def as_game(game: AnyGame | str) -> AnyGame:
    """Take text or a game as a game."""
    if isinstance(game, str):
        return Notation(game)
    if isinstance(game, AnyGame):
        return game
    if isinstance(game, type) and issubclass(game, AnyGame):
        raise TypeError(f"expected a game, and got its class: write `{game.__name__}()`")
    ways = {"new_initial_state": "openspiel", "get_game": "openspiel", "is_directed": "node_kayles"}
    advice = next(
        (f": write `strategic.{way}(...)`" for sign, way in ways.items() if hasattr(game, sign)), ""
    )
    raise TypeError(f"expected a game or text in the notation, not {type(game).__name__}{advice}")


def read(game: AnyGame, limits: Limits | None = None, ignores_payoffs: bool = False) -> _native.Rules:
    """Hand a game to the engine, for work within these limits."""
    guests: Guests = []
    text, is_typed = game._notation(guests), isinstance(game, Notation)
    return _native.Rules(text, guests, (limits or Limits()).start(), ignores_payoffs, is_typed)


def continued(game: AnyGame, labels: tuple[str, ...]) -> AnyGame:
    """Give the game after the moves with these labels."""
    if isinstance(game, Variant) and game.function == "after":
        return continued(game.game, game.labels + labels)
    return Variant("after", game, labels) if labels else game


def spell(game: AnyGame, moves: Iterable[Any]) -> tuple[str, ...]:
    """Give the labels of some moves from the start. In a game in Python, two moves may have the same text."""
    guests: Guests = []
    game._notation(guests)
    labels: tuple[str, ...] = ()
    for move in moves:
        legal = read(continued(game, labels)).moves() if guests else []
        labels += (next((it[0] for it in legal if game._move(*it) == move), game._label(move)),)
    return labels


@dataclass(frozen=True, repr=False)
class Notation(AnyGame):
    """A game in the notation."""

    text: str

    def _notation(self, guests: Guests) -> str:
        return self.text

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"parse({self.text!r})"


@dataclass(frozen=True, repr=False)
class Compound(AnyGame):
    """A sum or a sequence."""

    operator: str
    operands: tuple[AnyGame, ...]

    def _notation(self, guests: Guests) -> str:
        return f" {self.operator} ".join(f"({game._notation(guests)})" for game in self.operands)

    def _move(self, label: str, own: Any) -> Any:
        number, _, rest = label.partition(":")
        return int(number), self.operands[int(number) - 1]._move(rest, own)

    def _label(self, move: Any) -> str:
        match move:
            case (int(number), inner) if 1 <= number <= len(self.operands):
                return f"{number}:{self.operands[number - 1]._label(inner)}"
        return str(move)

    def _position(self, data: Any) -> Any:
        if self.operator == "*":
            return data["game"], self.operands[data["game"] - 1]._position(data["position"])
        return tuple(game._position(own) for game, own in zip(self.operands, data, strict=True))

    def __repr__(self) -> str:
        return "(" + f" {self.operator} ".join(map(repr, self.operands)) + ")"


def _joined(operator: str, first: AnyGame | str, second: AnyGame | str) -> AnyGame:
    """Join two games. As in the notation, ``a + b + c`` has three operands."""
    first = as_game(first)
    is_chain = isinstance(first, Compound) and first.operator == operator
    earlier = first.operands if isinstance(first, Compound) and is_chain else (first,)
    return Compound(operator, (*earlier, as_game(second)))


@dataclass(frozen=True, repr=False)
class Variant(AnyGame):
    """A game under `misere`, `neg`, `right` or `after`. Its moves and positions are the game's own."""

    function: str
    game: AnyGame
    labels: tuple[str, ...] = ()

    def _notation(self, guests: Guests) -> str:
        return (
            f"{self.function}({'; '.join([self.game._notation(guests), *map(_native.quoted, self.labels)])})"
        )

    def _move(self, label: str, own: Any) -> Any:
        return self.game._move(label, own)

    def _label(self, move: Any) -> str:
        return self.game._label(move)

    def _position(self, data: Any) -> Any:
        return self.game._position(data)

    def __repr__(self) -> str:
        function = "-" if self.function == "neg" else self.function
        return f"{function}({', '.join(map(repr, [self.game, *self.labels]))})"
