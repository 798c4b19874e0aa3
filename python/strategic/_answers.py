"""Who wins, how many strategies there are, and what each position is worth."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from fractions import Fraction
from typing import Any, Literal

from . import _native
from ._limits import Limits, Progress, batches, whole
from ._rules import AnyGame, as_game, read

Outcome = Literal["win", "loss", "draw"]
Player = Literal["first", "second"]
Score = int | Fraction


def as_score(text: str | None) -> Score | None:
    """Read a score as the engine writes it."""
    return None if text is None else Fraction(text) if "/" in text else int(text)


def given(answer: Any) -> dict[str, Any]:
    """Give the fields of an answer that apply to its game, which is a puzzle or is not."""
    absent = ["sure_win", "rounds"] if answer.sure_win is None else ["outcome", "value", "nimber"]
    return {it.name: getattr(answer, it.name) for it in fields(answer) if it.name not in absent}


def describe(answer: Any) -> str:
    """Give the `repr` of an answer, with only those fields."""
    return f"{type(answer).__name__}({', '.join(f'{name}={it!r}' for name, it in given(answer).items())})"


@dataclass(frozen=True)
class MoveValue:
    """A move from the start. `outcome` and `value` are its maker's, and `nimber` is of what it leaves.

    In a puzzle it has `sure_win` and `rounds` in place of those. Its own round counts.
    """

    move: Any
    outcome: Outcome | None
    value: Score | None
    nimber: int | None
    sure_win: bool | None = None
    rounds: int | None = None

    __repr__ = describe


@dataclass(frozen=True)
class Solution:
    """What a game is worth to the first player.

    Attributes:
        outcome: ``"win"``, ``"loss"`` or ``"draw"``. A puzzle of hidden information has none.
        value: The exact score, unless only the outcome was asked for and does not settle it.
        nimber: The nimber, if the game is impartial and that was asked for.
        best_move: A move that gets the value, or `None` if there is no move.
        moves: What every move is worth, if that was asked for.
        sure_win: Of a puzzle, whether some strategy is sure to win.
        rounds: The fewest rounds that are sure to win it, if any are and that was asked for.
    """

    outcome: Outcome | None
    value: Score | None
    nimber: int | None
    best_move: Any
    moves: tuple[MoveValue, ...] | None = None
    sure_win: bool | None = None
    rounds: int | None = None

    __repr__ = describe


def solve(
    game: AnyGame | str,
    *,
    outcome_only: bool = False,
    moves: bool = False,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Solution:
    """Say who wins, with the nimber or the exact score, and a best move.

    `outcome_only` skips the search for the nimber, the score or a puzzle's fewest rounds. `moves` gives
    every move's worth too.
    """
    game = as_game(game)
    rules = read(game, Limits(timeout, memory, threads, progress))
    search = _native.Search(rules)
    if rules.is_puzzle():
        standing, best, actions = _native.solve_puzzle(search, outcome_only, moves)
        valued = tuple(MoveValue(game._move(*move), None, None, None, *it) for move, it in actions or [])
        return Solution(None, None, None, best and game._move(*best), valued if moves else None, *standing)
    (outcome, value, nimber), best, each = search.solve(outcome_only, moves)
    valued = tuple(MoveValue(game._move(*move), it[0], as_score(it[1]), it[2]) for move, it in each or [])
    return Solution(outcome, as_score(value), nimber, best and game._move(*best), valued if moves else None)


def is_nimber(
    game: AnyGame | str,
    nimber: int,
    *,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> bool:
    """Say whether an impartial game has this nimber. A no can cost far less than finding the nimber."""
    nimber = whole("nimber", nimber)
    return _native.Search(read(as_game(game), Limits(timeout, memory, threads, progress))).is_nimber(nimber)


@dataclass(frozen=True)
class Estimate:
    """A count with over a million digits. `text` has the digits that are certain, as in ``1.2e8901234``."""

    text: str

    def __str__(self) -> str:
        return self.text


Count = int | Estimate


def as_count(count: int | str) -> Count:
    """Read a count as the engine gives it."""
    return Estimate(count) if isinstance(count, str) else count


def brief(number: object) -> str:
    """Give `repr`, or the size of an integer that is too long for that."""
    is_long = isinstance(number, int) and number.bit_length() > 10_000
    return (
        f"<an int of {number.bit_length():,} bits>" if isinstance(number, int) and is_long else repr(number)
    )


@dataclass(frozen=True, repr=False)
class Counts:
    """How many strategies one player has, and how many plays the game has.

    Each is an `int`, or an `Estimate` if it has over a million digits. `winning` and `non_losing` are `None`
    for a Gambit tree that is not constant-sum, and so is `non_losing` for a puzzle.
    """

    strategies: Count
    winning: Count | None
    non_losing: Count | None
    plays: Count

    def __repr__(self) -> str:
        return f"Counts({', '.join(f'{it.name}={brief(getattr(self, it.name))}' for it in fields(self))})"


def count(
    game: AnyGame | str,
    player: Player = "first",
    *,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Counts:
    """Count a player's strategies, and the game's complete plays, without listing them."""
    rules = read(as_game(game), Limits(timeout, memory, threads, progress), ignores_payoffs=True)
    counts: list[Any] = [None if it is None else as_count(it) for it in _native.Search(rules).counts(player)]
    return Counts(*counts)


@dataclass(frozen=True)
class Position:
    """A position, and what it is worth to the player to move. A notebook shows it as a picture.

    Attributes:
        position: Your own object, a graph's nodes, or for a built-in game its data as in the command's JSON.
        mover: Who is to move, if the sides differ.
        outcome: ``"win"``, ``"loss"`` or ``"draw"``.
        value: The exact score.
        nimber: The nimber, if the game is impartial.
    """

    position: Any
    mover: str | None
    outcome: Outcome
    value: Score | None
    nimber: int | None

    def __getstate__(self) -> dict[str, Any]:
        return {it.name: getattr(self, it.name) for it in fields(self)}

    def _repr_svg_(self) -> str | None:
        picture: _native.Picture | None = vars(self).get("_picture")
        return None if picture is None else picture.svg()


def positions(
    game: AnyGame | str,
    only: Outcome | None = None,
    *,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Iterator[Position]:
    """Give every position that a game can reach, the nearest first, from one search.

    `only` keeps those with that outcome for the player to move. The time limit counts from this call.
    """
    rules = as_game(game)
    search = _native.Search(read(rules, Limits(timeout, memory, threads, progress)))

    def found(row: tuple[Any, _native.Picture, str | None, "_native._Worth"]) -> Position:
        data, picture, mover, (outcome, value, nimber) = row
        position = Position(rules._position(data), mover, outcome, as_score(value), nimber)
        vars(position)["_picture"] = picture
        return position

    return map(found, batches(_native.Positions(search, only).take))
