"""Questions about games in the notation."""

import itertools
from fractions import Fraction

import pandas as pd
import pytest
from support import ROOT, Squares, expected, naive_nimber

import strategic


@pytest.mark.parametrize("row", expected("counts.tsv"), ids=lambda row: row["game"])
def test_counts_are_those_of_a_naive_program(row):
    counts = strategic.count(row["game"])
    assert strategic.solve(row["game"]).outcome == row["outcome"]
    for name in ["winning", "plays", "strategies"]:
        assert not row[name].isdigit() or getattr(counts, name) == int(row[name])


def test_a_count_past_pythons_limit_on_digits_is_an_int_that_shows():
    counts = strategic.count("kayles-prime:22")
    assert counts.strategies > 10**4300
    assert "bits>" in repr(counts)


def test_each_move_has_its_worth():
    moves = strategic.solve("nim:1,2", moves=True).moves
    assert [(it.move, it.outcome, it.nimber) for it in moves] == [
        ("h1=0", "loss", 2),
        ("h2=0", "loss", 1),
        ("h2=1", "win", 0),
    ]
    assert [strategic.is_nimber("nim:1,2", nimber) for nimber in range(5)] == [0, 0, 0, 1, 0]


def test_a_fractional_payoff_is_a_fraction(tmp_path):
    tree = 'EFG 2 R "" { "A" "B" }\np "" 1 1 "" { "l" "r" } 0\nt "" 1 "" { 1/3 -1/3 }\nt "" 2 "" { 0 0 }\n'
    (tmp_path / "third.efg").write_text(tree)
    game = f"@{tmp_path}/third.efg"
    assert strategic.solve(game).value == strategic.verify(strategic.prove(game)).value == Fraction(1, 3)


def test_positions_come_lazily_and_by_outcome():
    lost = {tuple(it.position) for it in strategic.positions("wythoff:10,10", "loss")}
    assert lost == {pair for a, b in [(0, 0), (1, 2), (3, 5), (4, 7), (6, 10)] for pair in [(a, b), (b, a)]}
    first = list(itertools.islice(strategic.positions("nim:900,900,900,900"), 3))
    assert [it.nimber for it in first] == [0, 900, 901]


def test_strategies_are_numbered_and_win_every_play():
    winning = strategic.strategies("kayles-prime:6")
    assert winning.count() == len(list(winning)) == 12
    assert all(len(play) % 2 == 1 for strategy in winning for play in strategy.plays())
    for play in winning[5].plays():
        assert all(winning[5].move_after(play[:at]) == play[at] for at in range(0, len(play), 2))
    assert [it.index for it in winning.sample(9, seed=1)] == [it.index for it in winning.sample(9, seed=1)]
    assert len(list(winning.smallest().plays())) == 3
    assert not strategic.strategies("nim:1,1")
    with pytest.raises(IndexError):
        winning[12]


def test_a_table_goes_to_pandas():
    frame = pd.DataFrame(strategic.table("nim:{a},{b}", a=range(4), b=range(6)))
    assert len(frame) == 24
    assert list(frame.nimber) == list(frame.a ^ frame.b)


def test_numbers_may_come_from_pandas():
    nimber = pd.DataFrame(strategic.table("nim:{n}", n=[3])).nimber[0]
    assert strategic.is_nimber("nim:3", nimber, memory=1e9, timeout=float("inf"))


def test_a_table_takes_a_function_or_a_script():
    nimbers = list(map(naive_nimber(Squares()), range(30)))
    for family in [lambda n: Squares(n), f"@{ROOT}/examples/squares.lua:{{n}}"]:
        assert [row["nimber"] for row in strategic.table(family, n=range(30))] == nimbers


@pytest.mark.parametrize("family", ["cram:{n}x{n}", lambda n: f"cram:{n}x{n}"])
def test_a_term_out_of_reach_is_unknown(family):
    rows = list(strategic.table(family, n=[2, 11], timeout=0.5))
    assert [row["outcome"] for row in rows] == ["loss", "unknown"]
    assert "time" in rows[1]["error"]


def test_compounds_are_those_of_the_notation():
    game = strategic.parse("nim:2") + "nim:3" + Squares(4)
    assert strategic.solve(game).nimber == 2 ^ 3 ^ 2
    assert strategic.solve(strategic.after(game, (3, 4), (1, "h1=0"))).nimber == 3
    assert strategic.solve(strategic.after(game, strategic.solve(game).best_move)).nimber == 0
    assert strategic.solve(strategic.misere("nim:1,1,1")).outcome == "loss"
    assert strategic.solve("nim:1" * Squares(1)).outcome == "loss"
    assert next(strategic.positions(game)).position == ([2], [3], 4)


@pytest.mark.parametrize(
    "call",
    [
        lambda: strategic.solve("nmi:3"),
        lambda: strategic.solve("%0"),
        lambda: strategic.solve("@no-such-file.lua"),
        lambda: strategic.solve("nim:3", timeout=-1),
        lambda: strategic.solve("nim:3", timeout=float("nan")),
        lambda: strategic.solve("nim:3", memory="1G"),
        lambda: strategic.solve("nim:3", threads=0),
        lambda: strategic.count("nim:3", "third"),
        lambda: strategic.prove("nim:3", "forest"),
        lambda: strategic.prove("nim:3", nth=-1),
        lambda: strategic.is_nimber("nim:3", -1),
        lambda: strategic.verify(strategic.prove("nim:3"), budget=-1),
        lambda: strategic.check("nim:3", budget=-1),
        lambda: strategic.solve(strategic.after("nim:3", "h9=0")),
        lambda: strategic.table("nim:{n}"),
        lambda: strategic.table("nim:{n}", m=[1]),
        lambda: strategic.value("tic-tac-toe"),
        lambda: strategic.verify("no-such-file.ron"),
    ],
)
def test_bad_input_is_a_value_error(call):
    with pytest.raises(strategic.InputError) as raised:
        call()
    assert isinstance(raised.value, ValueError)
