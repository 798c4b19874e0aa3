"""The game of triangles.lua as a class."""

import strategic


class Triangles(strategic.Game):
    impartial = True

    def start(self) -> int:
        return 20_000

    def moves(self, heap: int) -> list[int]:
        moves, side = [], 1
        while side * (side + 1) // 2 <= heap:
            moves.append(side * (side + 1) // 2)
            side += 1
        return moves

    def play(self, heap: int, taken: int) -> int:
        return heap - taken


print("nimber", strategic.solve(Triangles()).nimber)
