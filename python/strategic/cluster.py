"""Proofs, tables and batches on the workers of a Dask ``Client``.

Each worker needs this package, and no shared disk. ``memory`` and ``threads`` are for each worker. By default
a worker uses its own threads, and half of the memory that Dask has given it. A worker that is caught lying
is reported to the logger ``strategic.cluster``.
"""

import dataclasses
import functools
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Literal

from . import _answers, _dask, _native, _tables
from ._answers import Solution
from ._errors import InputError, LimitError
from ._limits import Limits, Progress, whole
from ._proofs import Proof, Verified, as_verified
from ._rules import AnyGame, Guests, as_game, read
from ._tables import Table

__all__ = ["prove", "solve", "table"]


def _farm(client: Any, limits: Limits) -> tuple[_dask.Farm, Limits]:
    """Give the way to a client's workers, and limits whose progress counts its jobs."""
    if not hasattr(client, "get_executor"):
        raise TypeError(f"expected a Client of Dask, not {type(client).__name__}")
    counts = [0, 0, 0]

    def note(*latest: int) -> None:
        counts[:] = latest

    def describe() -> str:
        return ", jobs: {} done, {} running, {} waiting".format(*counts)

    return _dask.Farm(client, note), limits._replace(describe=describe)


def prove(
    game: AnyGame | str,
    folder: str | os.PathLike[str],
    client: Any,
    *,
    form: Literal["graph", "nimbers"] | None = None,
    outcome_only: bool = False,
    is_nimber: int | None = None,
    slice: float = 10,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Verified:
    """Write ``proof.ron`` and its lemmas into a folder, and give what the checker finds there.

    Each lemma is saved as it comes, and a later call goes on from those. A worker searches for `slice`
    seconds before it hands a question back. The game must be in the notation, or on a graph.
    """
    game, options = as_game(game), (form, outcome_only, whole("is_nimber", is_nimber))
    guests: Guests = []
    game._notation(guests)
    if guests:
        raise InputError(
            "a cluster cannot prove a game in Python: write it in Lua, or `export` it if it is small"
        )
    farm, limits = _farm(client, Limits(timeout, memory, threads, progress))
    found = _native.cluster_prove(read(game, limits), farm, folder, options, slice)
    return as_verified(Proof.load(Path(folder, "proof.ron")), found)


def table(
    template: str,
    client: Any,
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
    """Give what `strategic.table` does for a template, with each term solved by a worker, who is trusted."""
    if not isinstance(template, str):
        raise TypeError(f"expected a template, not {type(template).__name__}: give other games to `solve`")
    limits = Limits(timeout, memory, threads, progress)
    question = _tables.question(template, ranges, outcome_only, values, moves, limits)
    return Table(dataclasses.replace(question, connect=functools.partial(_farm, client)))


def _solve(options: dict[str, Any], game: AnyGame | str) -> Solution | LimitError:
    memory, threads = _dask.share()
    try:
        return _answers.solve(game, **{"memory": memory, "threads": threads, "progress": False, **options})
    except LimitError as error:
        return error


def solve(
    games: Iterable[AnyGame | str],
    client: Any,
    *,
    outcome_only: bool = False,
    moves: bool = False,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
) -> Iterator[Solution | LimitError]:
    """Give what `strategic.solve` does for each game in order, or the `LimitError` that left it unknown.

    Each is solved by a worker, who is trusted. A game may be of your own class.
    """
    if isinstance(games, str):
        raise TypeError("expected several games, such as a list of them, not one text")
    given = {
        "outcome_only": outcome_only,
        "moves": moves,
        "timeout": timeout,
        "memory": memory,
        "threads": threads,
    }
    job: Callable[..., Any] = functools.partial(
        _solve, {name: it for name, it in given.items() if it is not None}
    )
    return iter(client.get_executor(pure=False).map(job, [as_game(game) for game in games]))
