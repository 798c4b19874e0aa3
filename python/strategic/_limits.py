"""The limits of long work, and the line that shows its progress."""

import atexit
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, NamedTuple, TypeVar

from . import _native
from ._errors import InputError

T = TypeVar("T")

Progress = bool | Callable[[float, int], object] | None

_LARGEST_BATCH = 4096

atexit.register(_native.stop_others)


class _Line:
    """Progress on standard error, as one line that is written over and in the end erased."""

    def __init__(self, describe: Callable[[], str]) -> None:
        self.width, self.describe = 0, describe

    def show(self, seconds: float, positions: int) -> None:
        stored = f", {positions:,} positions stored" if positions else ""
        self.write(f"working: {int(seconds) // 60}:{int(seconds) % 60:02}{stored}{self.describe()}")

    def clear(self) -> None:
        self.write("")
        self.write("")

    def write(self, text: str) -> None:
        print(f"\r{text:{self.width}}", end="", file=sys.stderr, flush=True)
        self.width = len(text)


class _Calls(NamedTuple):
    """Progress for a user's function."""

    show: Callable[[float, int], object]

    def clear(self) -> None:
        pass


def _is_watched() -> bool:
    is_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    return is_notebook or (sys.stderr is not None and sys.stderr.isatty())


def whole(name: str, number: Any, least: int = 0) -> Any:
    """Give an argument as an int from `least` up that the engine can take, unless it is `None`."""
    if number is None:
        return None
    if hasattr(number, "__int__") and least <= number < 2**64 and number == int(number):
        return int(number)
    raise InputError(f"`{name}` must be a whole number from {least} to 2**64 - 1, not {number!r}")


class Limits(NamedTuple):
    """The keyword arguments that every search takes."""

    timeout: float | None = None
    memory: int | None = None
    threads: int | None = None
    progress: Progress = None
    #: What a cluster adds to the line of progress.
    describe: Callable[[], str] = str

    def keywords(self) -> dict[str, Any]:
        """Give them as a user would."""
        return {
            "timeout": self.timeout,
            "memory": self.memory,
            "threads": self.threads,
            "progress": self.progress,
        }

    def start(self) -> _native.Limits:
        """Begin a piece of work. Its memory counts from now."""
        memory, threads = whole("memory", self.memory, 1), whole("threads", self.threads, 1)
        display: _Calls | _Line | None = None
        if callable(self.progress):
            display = _Calls(self.progress)
        elif self.progress or (self.progress is None and _is_watched()):
            display = _Line(self.describe)
        return _native.Limits(self.timeout, memory, threads, display)


class Kept(Generic[T]):
    """Native work that serves many calls, one at a time. After a failure it is begun anew."""

    def __init__(self, begin: Callable[[], T]) -> None:
        self._begin, self._work, self._lock, self._is_busy = begin, begin(), threading.RLock(), False
        self._has_failed = False

    @contextmanager
    def use(self) -> Iterator[T]:
        """Lend the work."""
        with self._lock:
            if self._is_busy:
                raise InputError("a game or a program cannot ask about its own strategies as they are sought")
            if self._has_failed:
                self._work = self._begin()
            self._is_busy = self._has_failed = True
            try:
                yield self._work
                self._has_failed = False
            finally:
                self._is_busy = False


def batches(take: Callable[[int], list[T]]) -> Iterator[T]:
    """Give all that `take` gives. The batches grow, so that the first items come at once."""
    size = 1
    while batch := take(size):
        yield from batch
        size = min(2 * size, _LARGEST_BATCH)
