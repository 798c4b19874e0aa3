"""The fewest guesses for Mastermind 4x6, by a naive memoised search with the counting bound."""

from collections import Counter, defaultdict
from functools import cache
from itertools import product

CODES = list(product(range(6), repeat=4))
COLOURS = [Counter(code) for code in CODES]


def answer(guess: int, secret: int) -> tuple[int, int]:
    placed = sum(a == b for a, b in zip(CODES[guess], CODES[secret], strict=True))
    return placed, (COLOURS[guess] & COLOURS[secret]).total() - placed


ALL = range(len(CODES))
ANSWERS = [[answer(guess, secret) for secret in ALL] for guess in ALL]
#: The answers that do not win.
WAYS = len({it for row in ANSWERS for it in row}) - 1


def capacity(guesses: int) -> int:
    return sum(WAYS**earlier for earlier in range(guesses))


@cache
def wins(known: tuple[int, ...], guesses: int) -> bool:
    if len(known) == 1 or len(known) > capacity(guesses):
        return len(known) <= capacity(guesses)
    splits = []
    for guess, row in enumerate(ANSWERS):
        parts = defaultdict(list)
        for secret in known:
            if secret != guess:
                parts[row[secret]].append(secret)
        splits.append(sorted(parts.values(), key=len, reverse=True))
    splits.sort(key=lambda parts: len(parts[0]))
    return any(all(wins(tuple(part), guesses - 1) for part in parts) for parts in splits)


print("rounds", next(guesses for guesses in range(1, 9) if wins(tuple(ALL), guesses)))
