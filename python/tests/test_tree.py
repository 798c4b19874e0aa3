"""`Strategic` against a model of `ListT []`."""

import itertools
import json
import random

import pytest
from support import ROOT

import strategic
from strategic import choose, fail, guard, log, pure, recursive, respond


def bind(strategies, step):
    return [
        list(itertools.chain(*picks))
        for plays in strategies
        for picks in itertools.product(*map(step, plays))
    ]


def random_program(draw, depth):
    """Give a program and its lists."""
    if depth == 0:
        values = [draw.randrange(3) for _ in range(draw.choice([0, 1, 2, 2]))]
        return draw.choice([(choose(values), [[it] for it in values]), (respond(values), [values])])
    first, lists = random_program(draw, depth - 1)
    steps = [random_program(draw, draw.randrange(depth)) for _ in range(3)]
    return first.and_then(lambda x: steps[x][0]), bind(lists, lambda x: steps[x][1])


def as_set(lists):
    return sorted(map(tuple, lists))


@pytest.mark.parametrize("seed", range(60))
def test_a_program_has_the_strategies_of_the_model(seed):
    draw = random.Random(seed)
    (program, lists), (other, others) = random_program(draw, 2), random_program(draw, 1)
    assert program.count() == len(lists)
    assert as_set(program.to_lists()) == as_set(lists)
    pairs = bind(lists, lambda x: [[(x, y) for y in plays] for plays in others])
    assert (program * other).count() == len(pairs)
    assert as_set(program.guard(bool).to_lists()) == as_set(filter(all, lists))
    assert program.and_then(pure).to_lists() == program.to_lists()


def nim(heaps):
    def options(heaps):
        return [
            heaps[:at] + (size,) + heaps[at + 1 :] for at, most in enumerate(heaps) for size in range(most)
        ]

    def turn(recur, heaps):
        return (
            choose(options(heaps))
            .log(list)
            .and_then(lambda it: respond(options(it)).log(list))
            .and_then(recur)
        )

    return recursive(heaps, turn)


def test_nim_by_the_monad_has_the_counts_of_the_engine():
    for heaps in [(1, 2), (1, 2, 3), (2, 3, 5), (3, 4, 5)]:
        assert nim(heaps).count() == strategic.count(f"nim:{','.join(map(str, heaps))}").winning


def test_the_order_is_haskells():
    rows = map(json.loads, (ROOT / "fixtures/expected/listt.jsonl").read_text().splitlines())

    def options(heaps):
        return [
            heaps[:at] + [size] + heaps[at + 1 :] for at, most in enumerate(heaps) for size in range(most)
        ]

    def turn(heaps, play):
        def reply(heaps):
            replies = respond(options(heaps)).and_then(lambda it: turn(it, [*play, heaps, it]))
            return replies if any(heaps) else pure([*play, heaps])

        return choose(options(heaps)).and_then(reply)

    assert turn([2, 3, 3], []).to_lists() == [row["plays"] for row in rows if row["game"] == "nim:2,3,3"]


def test_nothing_runs_until_it_is_needed_and_a_key_runs_once():
    calls = []

    def body(recur, n):
        calls.append(n)
        return choose([n - 1, n - 1]).and_then(recur) if n else pure("end")

    program = recursive(200, body)
    assert not calls
    assert program.count() == 2**200
    assert sorted(calls) == list(range(201))
    assert list(program.strategies()[2**199]) == ["end"]


def test_a_long_chain_needs_no_deep_stack():
    assert recursive(100_000, lambda recur, n: recur(n - 1) if n else pure(0)).count() == 1
    program = pure(0)
    for _ in range(100_000):
        program = program.map(lambda n: n + 1)
    assert program.to_lists() == [[100_000]]


def test_a_play_has_its_history():
    program = log("start").and_then(lambda _: respond("ab").log(str.upper))
    [strategy] = program
    assert [(it.value, it.history) for it in strategy.plays()] == [
        ("a", ("start", "A")),
        ("b", ("start", "B")),
    ]
    assert (guard(False).count(), guard(True).count(), fail().count()) == (0, 1, 0)


@pytest.mark.parametrize(
    ("program", "error"),
    [
        (choose([1, 0]).map(lambda n: 1 / n), ZeroDivisionError),
        (pure(1).and_then(lambda n: n), TypeError),
        (recursive(1, lambda recur, n: recur([])), TypeError),
        (recursive(1, lambda recur, n: recur(n)), strategic.Error),
    ],
)
def test_an_error_in_a_step_comes_out_each_time(program, error):
    strategies = program.strategies(timeout=5)
    for ask in [strategies.count, strategies.count, lambda: [list(it) for it in strategies]]:
        with pytest.raises(error):
            ask()


def test_a_program_keeps_to_its_time():
    with pytest.raises(strategic.LimitError):
        recursive(0, lambda recur, n: choose([2 * n + 1, 2 * n + 2]).and_then(recur)).count(timeout=0.2)
