"""A player's strategies in a game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from . import _native
from ._answers import Player, brief
from ._limits import Limits, Progress
from ._numbered import Numbered
from ._rules import AnyGame, as_game, read, spell

Goal = Literal["win", "not lose", "any"]


class Strategies(Numbered["Strategy"]):
    """One player's strategies that reach a goal, numbered from 0 in the order of the game's moves.

    Iterate over them, or take one by its number. Each is found only when it is asked for.
    """

    def __init__(self, game: AnyGame, player: Player, goal: Goal, limits: Limits) -> None:
        self._arguments = game, player, goal, limits
        ignores_payoffs = goal == "any"
        self._keep(
            lambda: _native.Strategies(_native.Search(read(game, limits, ignores_payoffs)), player, goal)
        )

    def _strategy(self, index: int) -> Strategy:
        return Strategy(self, index)

    def __reduce__(self) -> tuple[Any, ...]:
        game, player, goal, limits = self._arguments
        return Strategies, (game, player, goal, limits._replace(progress=None))

    def __repr__(self) -> str:
        game, player, goal, _ = self._arguments
        return f"strategies({game!r}, {player!r}, {goal!r})"


@dataclass(frozen=True, repr=False)
class Strategy:
    """A move for one player after every history that the player's own earlier moves allow.

    `index` is its number among its `Strategies`. A notebook shows its first plays as a tree of positions.
    """

    _among: Strategies
    index: int

    @property
    def _game(self) -> AnyGame:
        return self._among._arguments[0]

    def plays(self) -> Iterator[tuple[Any, ...]]:
        """Give each way that the opponent can play against it, as both players' moves in order."""
        return (tuple(self._game._move(*move) for move in play) for play in self._among._plays(self.index))

    def move_after(self, history: Iterable[Any] = ()) -> Any:
        """Give its move after both players' moves so far, or `None` if the game is then over."""
        labels = spell(self._game, history)
        with self._among._kept.use() as native:
            move = native.move_after(self.index, labels)
        return move and self._game._move(*move)

    def _repr_svg_(self) -> str:
        with self._among._kept.use() as native:
            return str(native.draw(self.index))

    def __repr__(self) -> str:
        return f"{self._among!r}[{brief(self.index)}]"


def strategies(
    game: AnyGame | str,
    player: Player = "first",
    goal: Goal = "win",
    *,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Strategies:
    """Give a player's strategies that ``"win"``, that do ``"not lose"``, or ``"any"`` at all.

    They share one search. The time limit applies to each later question about them.
    """
    return Strategies(as_game(game), player, goal, Limits(timeout, memory, threads, progress))
