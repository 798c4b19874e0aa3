"""Games for the tests, a naive solver, and the values in fixtures/expected."""

import csv
import functools
import random
from pathlib import Path

import strategic

ROOT = Path(__file__).parents[2]


def expected(name):
    lines = (ROOT / "fixtures/expected" / name).read_text().splitlines()
    return list(csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t"))


class Squares(strategic.Game):
    """Take a square number of counters."""

    impartial = True

    def __init__(self, size=20):
        self.size = size

    def start(self):
        return self.size

    def moves(self, n):
        return [k * k for k in range(1, n + 1) if k * k <= n]

    def play(self, n, move):
        return n - move


class Dawson(strategic.Game):
    """Kayles', as the lengths of its rows."""

    impartial = True

    def __init__(self, size):
        self.size = size

    def start(self):
        return (self.size,)

    def moves(self, rows):
        return ((row, at) for row, length in enumerate(rows) for at in range(length))

    def play(self, rows, move):
        row, at = move
        rest = (at - 1, rows[row] - at - 2)
        return rows[:row] + tuple(length for length in rest if length > 0) + rows[row + 1 :]

    def parts(self, rows):
        return [(length,) for length in rows]

    def canonical(self, rows):
        return tuple(sorted(rows))

    def weight(self, rows):
        return sum(rows)

    def show(self, rows):
        return "+".join(map(str, rows))


class Domineering(strategic.PartizanGame):
    def __init__(self, rows, columns):
        self.cells = frozenset((row, column) for row in range(rows) for column in range(columns))

    def start(self):
        return self.cells

    def moves(self, free, side):
        pairs = (((r, c), (r + 1, c) if side == "left" else (r, c + 1)) for r, c in sorted(free))
        return [pair for pair in pairs if pair[1] in free]

    def play(self, free, side, move):
        return free - set(move)


class Tangle(strategic.Game):
    """A random game with no cycles, which ends in scores."""

    def __init__(self, seed, size=14):
        draw = random.Random(seed)
        self.options = [draw.sample(range(at), min(at, draw.randrange(4))) for at in range(size)]
        self.scores = [draw.randint(-3, 3) for _ in range(size)]

    def start(self):
        return len(self.options) - 1

    def moves(self, at):
        return self.options[at]

    def play(self, at, move):
        return move

    def score(self, at):
        return self.scores[at]


class TangleWithPoints(Tangle):
    def points(self, at, move):
        return (at * move) % 5 - 1


class Endless(strategic.Game):
    """A game too large to solve."""

    impartial = True

    def start(self):
        return (30,) * 12

    def moves(self, heaps):
        return [(heap, size) for heap, most in enumerate(heaps) for size in range(most)]

    def play(self, heaps, move):
        return heaps[: move[0]] + (move[1],) + heaps[move[0] + 1 :]


def naive_value(game):
    @functools.cache
    def value(at):
        each = [game.points(at, move) - value(game.play(at, move)) for move in game.moves(at)]
        return max(each) if each else game.score(at)

    return value


def naive_nimber(game):
    @functools.cache
    def nimber(at):
        reached = {nimber(game.play(at, move)) for move in game.moves(at)}
        return min(set(range(len(reached) + 1)) - reached)

    return nimber
