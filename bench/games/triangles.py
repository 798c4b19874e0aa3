"""The game of triangles.lua as a memoised function."""

from functools import cache


@cache
def nimber(heap: int) -> int:
    reached, side = set(), 1
    while side * (side + 1) // 2 <= heap:
        reached.add(nimber(heap - side * (side + 1) // 2))
        side += 1
    mex = 0
    while mex in reached:
        mex += 1
    return mex


# From the smallest heap up, the recursion stays shallow.
for smaller in range(20_000):
    nimber(smaller)
print("nimber", nimber(20_000))
