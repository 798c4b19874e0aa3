"""Games from text and from other games, and a game as a figure or a file."""

import os
from typing import Any, Literal

from . import _native
from ._limits import Limits, Progress
from ._rules import AnyGame, Notation, Variant, as_game, continued, read, spell


def parse(text: str) -> AnyGame:
    """Read a game in the notation, such as ``"nim:2,3,5"`` or ``"@game.lua:7"``.

    `str` of the result is the canonical spelling, which holds the rules and names no file.
    """
    return Notation(read(Notation(text)).name())


def misere(game: AnyGame | str) -> AnyGame:
    """Flip the end of a game, so that whoever would have lost wins."""
    return Variant("misere", as_game(game))


def right(game: AnyGame | str) -> AnyGame:
    """Let Right start a partizan game."""
    return Variant("right", as_game(game))


def after(game: AnyGame | str, *moves: Any) -> AnyGame:
    """Give the game from the position after these moves, each as `solve` would return it."""
    game = as_game(game)
    return continued(game, spell(game, moves))


def draw(game: AnyGame | str, format: Literal["svg", "tikz"] = "svg") -> str:
    """Draw a game's start, and return the text of the figure."""
    return read(as_game(game)).draw(format)


def export(
    game: AnyGame | str,
    path: str | os.PathLike[str] | None = None,
    *,
    timeout: float | None = None,
    memory: int | None = None,
    progress: Progress = None,
) -> AnyGame:
    """List every position of a small game as a RON graph, and return that as a game.

    A proof of the result holds the graph, so it can be verified without Python. With a `path`, the graph
    is saved there too. The game may have 2,000,000 moves in all. A partizan game is listed as it is played
    by turns, so the result has its winner and not its value.
    """
    rules = read(as_game(game), Limits(timeout, memory, None, progress))
    return Notation("ron:" + _native.quoted(rules.export(path)))
