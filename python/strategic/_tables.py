"""Families of games, with a row for each."""

import dataclasses
import itertools
import json
import math
import operator
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import Any

from . import _native
from ._answers import as_score, given, solve
from ._errors import InputError, LimitError
from ._limits import Kept, Limits, Progress
from ._rules import AnyGame, as_game, read
from ._values import Value, value

Row = dict[str, Any]

_SOLVED = ["outcome", "value", "nimber", "best_move"]
_PUZZLE = ["sure_win", "rounds", "best_move"]
_VALUED = ["canonical", "class", "temperature", "mean", "stops"]
#: A notebook plots a table only if it has at most so many rows.
_MOST_PLOTTED = 20_000


def _valued(found: Value) -> Row:
    return dict(
        zip(_VALUED, [found, found.outcome_class, found.temperature, found.mean, found.stops], strict=True)
    )


@dataclasses.dataclass(frozen=True)
class _Question:
    """All that `table` was given."""

    family: str | Callable[..., AnyGame | str]
    ranges: dict[str, tuple[int, ...]]
    outcome_only: bool
    values: bool
    moves: bool
    limits: Limits
    #: On a cluster, it gives the way to the workers, and the limits to use with that.
    connect: Callable[[Limits], tuple[object, Limits]] | None = None

    def points(self) -> Iterator[Row]:
        return (dict(zip(self.ranges, it, strict=True)) for it in itertools.product(*self.ranges.values()))

    def rows(self, skipped: int) -> Iterator[Row]:
        family = self.family
        if isinstance(family, str):
            ranges = [f"{name}={','.join(map(str, numbers))}" for name, numbers in self.ranges.items()]
            farm, limits = self.connect(self.limits) if self.connect else (None, self.limits)
            rows = _native.Rows(
                family, ranges, limits.start(), (self.outcome_only, self.values, self.moves), farm
            )
            return itertools.islice(itertools.starmap(self.read_row, iter(rows.next, None)), skipped, None)
        return (
            self.solve(it, as_game(family(**it))) for it in itertools.islice(self.points(), skipped, None)
        )

    def read_row(self, line: str, form: _native.Value | None) -> Row:
        row: Row = json.loads(line)
        for valued in [row, *row.get("moves", [])]:
            if isinstance(valued.get("value"), str):
                valued["value"] = as_score(valued["value"])
        return row if form is None else row | _valued(Value._of(form))

    def solve(self, point: Row, game: AnyGame) -> Row:
        rules, limits = read(game, self.limits), self.limits.keywords()
        row, names = point | {"game": rules.name()}, _PUZZLE if rules.is_puzzle() else _SOLVED
        try:
            if self.values:
                return row | _valued(value(game, **limits))
            solution = solve(game, outcome_only=self.outcome_only, moves=self.moves, **limits)
        except LimitError as error:
            names = _VALUED if self.values else names
            return row | {it: "unknown" if it == "outcome" else None for it in names} | {"error": str(error)}
        row |= {name: getattr(solution, name) for name in names}
        return row if solution.moves is None else row | {"moves": [given(move) for move in solution.moves]}


def question(
    family: str | Callable[..., AnyGame | str],
    ranges: dict[str, Iterable[int]],
    outcome_only: bool,
    values: bool,
    moves: bool,
    limits: Limits,
) -> _Question:
    """Check the arguments of a table."""
    numbers = {name: tuple(map(operator.index, each)) for name, each in ranges.items()}
    if not numbers or not all(numbers.values()):
        raise InputError("a table needs some numbers for each variable, as in `n=range(10)`")
    if taken := numbers.keys() & {"game", "error", *_SOLVED, *_VALUED}:
        raise InputError(f"`{min(taken)}` is a field of each row, so it cannot name a variable")
    if values and (outcome_only or moves):
        raise InputError("`values` cannot be asked for with `outcome_only` or `moves`")
    return _Question(family, numbers, outcome_only, values, moves, limits)


class Table:
    """The rows of a `table`. Iterate over it, or give it to ``pandas.DataFrame``.

    Each row is a dict, with the variables and then the fields of the command's JSON. It is solved when it is
    first asked for, and then kept. A notebook shows a table of one variable or two as a plot.
    """

    def __init__(self, question: _Question) -> None:
        self._question = question
        self._rows: list[Row] = []
        self._kept = Kept(lambda: question.rows(len(self._rows)))

    def __iter__(self) -> Iterator[Row]:
        for number in range(len(self)):
            if number == len(self._rows):
                with self._kept.use() as rest:
                    self._rows.extend(itertools.islice(rest, number + 1 - len(self._rows)))
            yield dict(self._rows[number])

    def __len__(self) -> int:
        return math.prod(map(len, self._question.ranges.values()))

    def svg(self) -> str:
        """Plot each term's nimber or score: as dots for one variable, and as a map of who wins for two."""
        question = self._question
        if question.values or len(question.ranges) > 2:
            raise InputError("a plot needs one variable or two, and whole numbers in place of values")
        rows, signs = list(self), {"win": 1, "draw": 0, "loss": -1}
        if "sure_win" in rows[0]:
            return self._plot_puzzles(rows)
        quantity = "nimber" if any(row["nimber"] is not None for row in rows) else "value"
        quantity = "outcome" if question.outcome_only else quantity
        numbers = [signs.get(row[quantity]) if question.outcome_only else row[quantity] for row in rows]
        if any(isinstance(number, Fraction) for number in numbers):
            raise InputError("a plot needs whole numbers, and some score is a fraction")
        return self._plot(
            rows, quantity, [row["outcome"] if row["outcome"] in signs else None for row in rows], numbers
        )

    def _plot_puzzles(self, rows: list[Row]) -> str:
        outcomes = [{True: "win", False: "draw"}.get(row["sure_win"]) for row in rows]
        if self._question.outcome_only:
            return self._plot(rows, "sure win", outcomes, [row["sure_win"] for row in rows])
        return self._plot(
            rows, "rounds", outcomes, [-1 if row["sure_win"] is False else row["rounds"] for row in rows]
        )

    def _plot(self, rows: list[Row], quantity: str, outcomes: list[str | None], numbers: list[Any]) -> str:
        family, names = self._question.family, list(self._question.ranges)
        terms = list(zip(([row[name] for name in names] for row in rows), outcomes, numbers, strict=True))
        return _native.plot(family if isinstance(family, str) else rows[0]["game"], names, quantity, terms)

    def _repr_svg_(self) -> str | None:
        is_plotted = not self._question.values and len(self._question.ranges) <= 2
        return self.svg() if is_plotted and len(self) <= _MOST_PLOTTED else None

    def __repr__(self) -> str:
        return f"<a table of {len(self):,} rows in {' and '.join(self._question.ranges)}>"

    def __getstate__(self) -> tuple[Any, ...]:
        # Once all its rows are solved, a table no longer needs its function, which may not pickle.
        rows, question = list(self), self._question
        family = question.family if isinstance(question.family, str) else rows[0]["game"]
        return dataclasses.replace(question, family=family, limits=Limits(), connect=None), rows

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._question, self._rows = state


def table(
    family: str | Callable[..., AnyGame | str],
    /,
    *,
    outcome_only: bool = False,
    values: bool = False,
    moves: bool = False,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **ranges: Iterable[int],
) -> Table:
    """Solve a family of games, as in ``table("chomp:{m}x{n}", m=range(2, 5), n=range(2, 9))``.

    The family is a template, whose terms share one search where they can, or a function from the variables
    to a game. `values` gives each partizan game's value, and `moves` every move's worth. The time limit
    applies to each term. A term that reaches a limit has the outcome ``"unknown"``, and an ``"error"``.
    """
    return Table(
        question(family, ranges, outcome_only, values, moves, Limits(timeout, memory, threads, progress))
    )
