"""What goes wrong in a user's code, or beside it, comes out as an exception."""

import itertools
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import Dawson, Domineering, Endless, Squares, TangleWithPoints, naive_nimber

import strategic

QUESTIONS = {
    "solve": lambda game: strategic.solve(game, moves=True),
    "count": strategic.count,
    "positions": lambda game: [it.outcome for it in strategic.positions(game)],
    "prove": lambda game: strategic.verify(strategic.prove(game, "graph")).outcome,
    "page": lambda game: strategic.prove(game).html(),
    "check": strategic.check,
    "export": strategic.export,
    "plays": lambda game: [
        list(it.plays()) for it in strategic.strategies(game, goal="any").sample(2, seed=0)
    ],
    "list": lambda game: [it.index for it in itertools.islice(strategic.strategies(game, goal="any"), 2)],
    "misere": lambda game: strategic.solve(
        game if hasattr(game, "scores") else strategic.misere(game + game)
    ),
}


class Oops(Exception):
    pass


def failing(kind, arguments, fatal_call, error):
    """Give a game that raises at that call of any of its methods, and the count of the calls."""
    calls = itertools.count()

    def counted(method):
        def call(*arguments):
            if next(calls) == fatal_call:
                raise error
            return method(*arguments)

        return call

    names = {name for base in kind.__mro__ if base.__module__ == "support" for name in vars(base)}
    methods = {it: counted(getattr(kind, it)) for it in names if it[0] != "_" and callable(getattr(kind, it))}
    return type(kind.__name__, (kind,), methods)(*arguments), calls


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize(
    ("kind", "arguments"), [(Dawson, [7]), (TangleWithPoints, [3]), (Domineering, [2, 3])]
)
def test_an_exception_at_any_call_comes_out_as_itself(question, kind, arguments):
    game, calls = failing(kind, arguments, -1, None)
    QUESTIONS[question](game)
    total = next(calls)
    for fatal_call in {*range(0, total, total // 25 + 1), total - 1}:
        error = [Oops(), KeyboardInterrupt(), StopIteration()][fatal_call % 3]
        with pytest.raises((type(error), RuntimeError)) as raised:
            QUESTIONS[question](failing(kind, arguments, fatal_call, error)[0])
        assert error in (raised.value, raised.value.__cause__)


@pytest.mark.parametrize(
    ("method", "returned"),
    [
        ("start", [1]),
        ("start", None),
        ("play", {}),
        ("play", ([],)),
        ("play", None),
        ("moves", None),
        ("moves", 3),
        ("score", "win"),
        ("score", 0.5),
        ("score", True),
        ("points", None),
        ("bounds", 1),
        ("canonical", []),
        ("candidates", None),
        ("name", 7),
    ],
)
def test_a_wrong_type_is_a_type_error(method, returned):
    game = type("Wrong", (TangleWithPoints,), {method: lambda *_: returned})(3)
    with pytest.raises(TypeError):
        strategic.solve(game)


def test_a_position_that_fails_to_compare_raises():
    class Touchy(int):
        def __hash__(self):
            return 0

        def __eq__(self, other):
            raise Oops

    with pytest.raises(Oops):
        strategic.solve(type("Game", (Squares,), {"play": lambda _, n, move: Touchy(n - move)})(9))


def test_endless_moves_and_endless_recursion_are_stopped():
    with pytest.raises(strategic.LimitError):
        strategic.solve(type("Game", (Squares,), {"moves": lambda _, n: itertools.count()})())
    with pytest.raises(RecursionError):
        strategic.solve(type("Game", (Squares,), {"moves": lambda game, n: game.moves(n)})())


LONG = {
    "built-in": lambda **limits: strategic.solve("cram:9x11", **limits),
    "own": lambda **limits: strategic.solve(Endless(), **limits),
    "count": lambda **limits: strategic.count("cram:7x7", **limits),
    "value": lambda **limits: strategic.value("domineering:8x8", **limits),
    "prove": lambda **limits: strategic.prove("connect4:8x8", **limits),
    "positions": lambda **limits: next(strategic.positions("cram:9x11", **limits)),
    "strategies": lambda **limits: strategic.strategies(Endless(), **limits).count(),
}


@pytest.mark.parametrize("work", LONG)
def test_a_limit_is_an_error_and_never_an_answer(work):
    with pytest.raises(strategic.LimitError, match="timeout="):
        LONG[work](timeout=0.2)


@pytest.mark.parametrize("work", ["own", "count"])
def test_memory_is_a_limit(work):
    with pytest.raises(strategic.LimitError, match="memory="):
        LONG[work](memory=30_000_000, timeout=60)


@pytest.mark.parametrize("work", [*LONG, "table"])
def test_ctrl_c_stops_a_search_while_other_threads_run(work):
    def table(**limits):
        return list(strategic.table("cram:9x{n}", n=[11, 13], **limits))

    timer = threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        LONG.get(work, table)(timeout=60)
    timer.join()
    assert strategic.solve("nim:1").outcome == "win"


@pytest.mark.parametrize("work", ["built-in", "own"])
def test_progress_is_shown(work, capsys):
    def stop(seconds, positions):
        raise Oops(seconds, positions)

    with pytest.raises(Oops) as raised:
        LONG[work](progress=stop, timeout=60)
    assert raised.value.args[0] > 0
    with pytest.raises(strategic.LimitError):
        LONG[work](progress=True, timeout=2)
    assert "working: 0:0" in capsys.readouterr().err


def test_threads_solve_at_once():
    shared, winning, nimber = Dawson(20), strategic.strategies("kayles-prime:13"), naive_nimber(Squares())

    def work(n):
        with pytest.raises(Oops):
            strategic.solve(failing(Dawson, [20], n, Oops())[0])
        found = [strategic.solve(game).nimber for game in [Squares(n), shared, f"nim:{n}", "cram:4x5"]]
        return found, all(len(play) % 2 for play in itertools.islice(winning[n].plays(), 50))

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(60))) == [([nimber(n), 0, n, 2], True) for n in range(60)]


def test_a_stop_iteration_never_passes_for_the_end():
    def stop(*_):
        return next(iter([]))

    worlds = strategic.knowledge.Worlds([1, 2])
    fact = worlds.fact(abs)
    for call in [
        strategic.choose([1, 2]).map(stop).to_lists,
        lambda: worlds.fact(stop),
        lambda: fact.map(stop),
        lambda: fact.zip_with(fact, stop),
        lambda: list(strategic.table(lambda n: stop(), n=[1])),
    ]:
        with pytest.raises(RuntimeError, match="StopIteration"):
            call()


@pytest.mark.parametrize(
    "work", ["solve(support.Endless())", "recursive(0, lambda at, n: at(n + 1)).count()"]
)
def test_a_program_may_end_while_a_daemon_thread_searches(work):
    code = f"threading.Thread(target=lambda: strategic.{work}, daemon=True).start(); time.sleep(0.3)"
    command = [sys.executable, "-Bc", f"import strategic, support, threading, time; {code}"]
    ended = subprocess.run(command, cwd=os.path.dirname(__file__), capture_output=True)
    assert (ended.returncode, ended.stderr) == (0, b"")
