"""The game of progressions.lua as a memoised function, which stops at the first win."""

import sys
from functools import cache

SIZE, TERMS = map(int, sys.argv[1:])
PROGRESSIONS = [
    sum(1 << (first + term * step) for term in range(TERMS))
    for step in range(1, SIZE + 1)
    for first in range(SIZE - (TERMS - 1) * step)
]


@cache
def wins(maker: int, breaker: int, is_makers_turn: bool) -> bool:
    for progression in PROGRESSIONS:
        if maker & progression == progression:
            return is_makers_turn
    if maker | breaker == (1 << SIZE) - 1:
        return not is_makers_turn
    for i in range(SIZE):
        if (maker | breaker) >> i & 1:
            continue
        if is_makers_turn:
            if not wins(maker | 1 << i, breaker, False):
                return True
        elif not wins(maker, breaker | 1 << i, True):
            return True
    return False


print("outcome", "win" if wins(0, 0, True) else "loss")
