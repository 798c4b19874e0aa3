"""The test of a game's hooks."""

from dataclasses import dataclass

from ._limits import Limits, Progress, whole
from ._rules import AnyGame, as_game, read


@dataclass(frozen=True)
class Checked:
    """How many `positions` were tested, how many of those were `solved`, and whether that `is_whole` game."""

    positions: int
    solved: int
    is_whole: bool


def check(
    game: AnyGame | str,
    *,
    budget: int | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    progress: Progress = None,
) -> Checked:
    """Test a game's hooks against its rules, and raise `BrokenLaw` with the smallest breach that is found.

    About `budget` moves are made, 300,000 by default.
    """
    budget = whole("budget", budget)
    return Checked(*read(as_game(game), Limits(timeout, memory, None, progress)).check(budget))
