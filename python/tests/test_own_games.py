"""Games that are written in Python."""

import pytest
from support import (
    Dawson,
    Domineering,
    Squares,
    Tangle,
    TangleWithPoints,
    expected,
    naive_nimber,
    naive_value,
)

import strategic


def test_nimbers_are_the_naive_ones():
    nimber = naive_nimber(Squares())
    assert [strategic.solve(Squares(n)).nimber for n in range(60)] == list(map(nimber, range(60)))
    assert all(it.nimber == nimber(it.position) for it in strategic.positions(Squares(50)))


def test_hooks_give_the_published_nimbers():
    published = {row["game"]: int(row["nimber"]) for row in expected("nimbers.tsv")}
    for size in range(40):
        assert strategic.solve(Dawson(size)).nimber == published[f"kayles-prime:{size}"]
    assert strategic.count(Dawson(9)) == strategic.count("kayles-prime:9")
    assert strategic.check(Dawson(9)).is_whole


@pytest.mark.parametrize("kind", [Tangle, TangleWithPoints])
@pytest.mark.parametrize("seed", range(25))
def test_scores_are_the_naive_ones_and_prove(kind, seed):
    game = kind(seed)
    value, start, solution = naive_value(game), game.start(), strategic.solve(game, moves=True)
    assert solution.value == value(start)
    assert [(it.move, it.value) for it in solution.moves] == [
        (move, game.points(start, move) - value(move)) for move in game.moves(start)
    ]
    verified = strategic.verify(strategic.prove(game), game)
    assert verified.outcome == solution.outcome
    assert verified.value == solution.value or (kind, abs(solution.value)) == (Tangle, 1)
    assert strategic.solve(strategic.export(game)).value == solution.value


def test_endless_play_is_a_draw():
    class Circle(Squares):
        impartial = False

        def moves(self, n):
            return [0, 1] if n else []

    assert strategic.solve(Circle(2)).outcome == "draw"
    assert strategic.verify(strategic.prove(Circle(2))).outcome == "draw"
    Circle.impartial = True
    with pytest.raises(strategic.Error):
        strategic.solve(Circle(2), timeout=10)


def test_a_partizan_game_has_the_published_values():
    # From Berlekamp, Conway and Guy's Winning Ways.
    for size, text in {(2, 2): "{1|-1}", (2, 3): "{2|-1/2}", (3, 3): "{1|-1}", (2, 5): "1/2"}.items():
        game, value = Domineering(*size), strategic.Value(text)
        assert strategic.value(game) == -strategic.value(-game) == value
        assert strategic.verify(strategic.prove(game, "values"), game).canonical == value
    assert strategic.solve(Domineering(2, 1)).best_move == ((0, 0), (1, 0))
    assert strategic.solve(strategic.right(Domineering(2, 1))).outcome == "loss"
    assert strategic.value(Domineering(2, 3) + "neg(domineering:2x3)") == 0


def test_a_broken_hook_is_found():
    class Careless(Dawson):
        def canonical(self, rows):
            return len(rows)

    with pytest.raises(strategic.BrokenLaw):
        strategic.check(Careless(7))


def test_a_proof_is_checked_against_the_class(tmp_path):
    class Cubes(Squares):
        def moves(self, n):
            return [k**3 for k in range(1, n + 1) if k**3 <= n]

        def name(self):
            return "Squares"

    path = tmp_path / "squares.ron"
    strategic.prove(Squares(21)).save(path)
    assert strategic.verify(path, Squares(21)).outcome == "win"
    for other in [Squares(20), Cubes(21)]:
        with pytest.raises(strategic.InvalidProof):
            strategic.verify(path, other)
    with pytest.raises(strategic.InputError, match="game="):
        strategic.verify(path)


def test_an_exported_game_has_a_proof_that_stands_alone(tmp_path):
    graph = strategic.export(Squares(21), tmp_path / "rules.ron")
    strategic.prove(graph).save(tmp_path / "proof.ron.zst")
    assert strategic.verify(tmp_path / "proof.ron.zst").outcome == "win"
    assert strategic.count(f"@{tmp_path}/rules.ron") == strategic.count(Squares(21))


def test_moves_with_the_same_text_stay_apart():
    class Mute:
        def __init__(self, taken):
            self.taken = taken

        def __eq__(self, other):
            return self.taken == other.taken

        def __str__(self):
            return "move"

    class Quiet(Squares):
        def moves(self, n):
            return map(Mute, super().moves(n))

        def play(self, n, move):
            return n - move.taken

    assert strategic.solve(Quiet(4)).best_move.taken == 4
    assert strategic.verify(strategic.prove(Quiet(11))).outcome == "win"
    assert strategic.solve(strategic.after(Quiet(4), Mute(4))).nimber == 0


def test_moves_need_neither_text_nor_equality():
    class Take:
        def __init__(self, taken):
            self.taken = taken

    class Bare(Squares):
        def moves(self, n):
            return map(Take, super().moves(n))

        def play(self, n, move):
            return n - move.taken

    for form in ["tree", "graph", "nimbers"]:
        assert strategic.verify(strategic.prove(Bare(29), form)).outcome == "win"


def test_a_game_may_ask_the_solver_and_be_deep():
    class Asking(Squares):
        def moves(self, n):
            return [1] * (strategic.solve(Squares(n)).outcome == "win")

    class Line(Squares):
        def moves(self, n):
            return [1] * (n > 0)

    assert strategic.solve(Asking(4)).outcome == "loss"
    assert strategic.solve(Line(200_001)).nimber == 1


def test_a_proof_holds_no_address_and_a_position_need_not_show():
    class Acts(Squares):
        def moves(self, n):
            return [lambda n: n - 1] if n else []

        def play(self, n, move):
            return move(n)

        def show(self, n):
            return None if n else "end"

    proof = strategic.prove(Acts(3))
    assert "0x" not in str(proof)
    assert strategic.verify(proof).outcome == "win"


def test_a_long_game_is_played_move_by_move():
    game = Squares(100)
    for _ in range(99):
        game = strategic.after(game, 1)
    assert next(strategic.positions(game)).position == 1
