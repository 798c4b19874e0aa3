"""OpenSpiel's games. Nothing here imports it."""

import math
from collections.abc import Callable, Hashable
from typing import Any

from ._errors import InputError
from ._games import Game
from ._rules import AnyGame

_PASS = "pass"


class _Turn:
    """A state, and the player whose turn it is when the two alternate."""

    __slots__ = ("key", "mover", "state")

    def __init__(self, state: Any, mover: int, key: Hashable) -> None:
        self.state, self.mover, self.key = state, mover, (mover, key)

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Turn) and self.key == other.key

    def __str__(self) -> str:
        return str(self.state)


class _OpenSpiel(Game):
    """A game from OpenSpiel. A move is the number of an action."""

    def __init__(self, state: Any, key: Callable[[Any], Hashable] | None, scale: int) -> None:
        game = state.get_game()
        self.state, self.key, self.scale = state, key, scale
        self.max_score = math.ceil((game.max_utility() - game.min_utility()) / 2 * scale)

    def name(self) -> str:
        return " ".join([f"OpenSpiel {self.state.get_game()}", *map(str, self.state.history())])

    def turn(self, state: Any, mover: int) -> _Turn:
        key = state.history_str() if self.key is None else (state.current_player(), self.key(state))
        return _Turn(state, mover, key)

    def start(self) -> _Turn:
        return self.turn(self.state, max(self.state.current_player(), 0))

    def moves(self, position: _Turn) -> list[int | str]:
        player = position.state.current_player()
        return position.state.legal_actions() if player == position.mover else [] if player < 0 else [_PASS]

    def play(self, position: _Turn, move: int | str) -> _Turn:
        return self.turn(position.state if move == _PASS else position.state.child(move), 1 - position.mover)

    def score(self, position: _Turn) -> int:
        returns = position.state.returns()
        score: float = (returns[position.mover] - returns[1 - position.mover]) / 2 * self.scale
        if not math.isclose(score, round(score)):
            raise InputError(
                f"the returns {returns} give no whole score: choose a `scale` that makes them whole"
            )
        return round(score)

    def _position(self, data: _Turn) -> Any:
        return data.state

    def __repr__(self) -> str:
        return f"<{self.name()}>"


def openspiel(game: Any, *, key: Callable[[Any], Hashable] | None = None, scale: int = 1) -> AnyGame:
    """Take a game of OpenSpiel, or one of its states, as a game.

    It must be for two players who take turns, and constant-sum, with no chance and no hidden information.
    A move is the number of an action. Where a player moves twice running, the other has the one move
    ``"pass"`` in between. A score is half the difference of the returns, times `scale`.

    States are told apart by their histories, which is always right. A `key` lets the search recognise a
    state that it reaches again. ``key=str`` is right for most games, but not where the text leaves something
    out, as in go and quoridor.
    """
    state = game.new_initial_state() if hasattr(game, "new_initial_state") else game
    if not hasattr(state, "get_game"):
        raise TypeError(f"expected a game or a state of OpenSpiel, not {type(game).__name__}")
    kind, players = state.get_game().get_type(), state.num_players()
    faults = {
        f"{players} player{'' if players == 1 else 's'}": players != 2,
        "moves that are not made in turn": kind.dynamics.name != "SEQUENTIAL",
        "chance": kind.chance_mode.name != "DETERMINISTIC",
        "hidden information": kind.information.name == "IMPERFECT_INFORMATION",
        "returns that are not constant-sum": kind.utility.name not in ("ZERO_SUM", "CONSTANT_SUM"),
    }
    if found := [fault for fault, is_there in faults.items() if is_there]:
        raise InputError(f"`{kind.short_name}` cannot be solved here, since it has {' and '.join(found)}")
    if not (isinstance(scale, int) and scale > 0):
        raise InputError(f"`scale` must be a positive int, not {scale!r}")
    return _OpenSpiel(state.clone(), key, scale)
