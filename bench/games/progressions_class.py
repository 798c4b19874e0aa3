"""The game of progressions.lua as a class."""

import sys

import strategic

SIZE, TERMS = map(int, sys.argv[1:])
PROGRESSIONS = [
    sum(1 << (first + term * step) for term in range(TERMS))
    for step in range(1, SIZE + 1)
    for first in range(SIZE - (TERMS - 1) * step)
]

#: Maker's numbers, Breaker's, and whether Maker is to move.
Position = tuple[int, int, bool]


def has_won(maker: int) -> bool:
    for progression in PROGRESSIONS:  # noqa: SIM110 (the same loop as in the function that it races)
        if maker & progression == progression:
            return True
    return False


class Progressions(strategic.Game):
    def start(self) -> Position:
        return 0, 0, True

    def moves(self, position: Position) -> list[int]:
        maker, breaker, _ = position
        return [] if has_won(maker) else [i for i in range(SIZE) if not (maker | breaker) >> i & 1]

    def play(self, position: Position, i: int) -> Position:
        maker, breaker, is_makers_turn = position
        return (maker | 1 << i, breaker, False) if is_makers_turn else (maker, breaker | 1 << i, True)

    def score(self, position: Position) -> int:
        return 1 if has_won(position[0]) == position[2] else -1


print("outcome", strategic.solve(Progressions(), outcome_only=True).outcome)
