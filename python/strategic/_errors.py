"""Why there is no answer."""


class Error(Exception):
    """The base of this package's errors.

    Attributes:
        line: The line of the file or the notation that the error is on, if any.
        play: The labels of the moves that lead to the trouble, if it is at a position.
        known: What a search had found when it reached a limit, in words.
    """

    __module__ = "strategic"

    def __init__(
        self, message: str, line: int | None = None, play: list[str] | None = None, known: str | None = None
    ) -> None:
        super().__init__(message)
        self.line, self.play, self.known = line, play, known


class InputError(Error, ValueError):
    """An argument, a piece of notation, a file or a game's rules cannot be used."""

    __module__ = "strategic"


class LimitError(Error):
    """A limit was reached, so the answer is unknown."""

    __module__ = "strategic"


class InvalidProof(Error):
    """A proof is wrong or damaged."""

    __module__ = "strategic"


class BrokenLaw(Error):
    """`check` has found a hook that disagrees with its game's rules."""

    __module__ = "strategic"
