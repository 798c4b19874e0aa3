"""Proofs, and their checker."""

from __future__ import annotations

import html
import os
from dataclasses import dataclass
from typing import Any, Literal

from . import _native
from ._answers import Outcome, Score, as_score, describe
from ._limits import Limits, Progress, whole
from ._rules import AnyGame, as_game, read
from ._values import Value

Form = Literal["tree", "graph", "nimbers", "theorem", "values", "rounds"]
Path = str | os.PathLike[str]

#: A larger proof is not shown in a notebook unasked. It is in bytes.
_LARGEST_SHOWN = 5_000_000
_SECONDS_TO_SHOW = 30


class Proof:
    """A proof, which `prove` writes and `Proof.load` reads. Its claim is not to be believed until `verify`.

    `str` gives it as RON. A notebook shows it as a page on which you play against it.

    Attributes:
        game: The name of the game that it is about.
        form: How it is laid out.
        outcome: The first player's outcome that it claims, if it claims one.
    """

    def __init__(self, text: str | bytes) -> None:
        """Take a proof from its text, or from the bytes of its file."""
        self._hold(_native.Proof(text.encode() if isinstance(text, str) else text))

    def _hold(self, native: _native.Proof, rules: AnyGame | None = None, budget: int | None = None) -> Proof:
        """Keep a proof. For one that was made here, also keep its game and the budget that it needs."""
        self._native, self._rules, self._budget = native, rules, budget
        self.game, self.form, outcome = native.header()
        self.outcome = None if self.form == "rounds" else outcome
        self._claim = self.outcome or {"win": "a sure win", "draw": "no sure win"}.get(
            outcome or "", "no outcome"
        )
        return self

    @classmethod
    def load(cls, path: Path) -> Proof:
        """Open a proof's file, plain or compressed. It is read as it is needed, so it must stay in place."""
        return cls.__new__(cls)._hold(_native.Proof.open(path))

    def save(self, path: Path) -> None:
        """Save it as RON, compressed if the name ends in ``.zst``. Any lemmas are not copied."""
        self._native.save(path)

    def html(
        self,
        game: AnyGame | str | None = None,
        *,
        budget: int | None = None,
        trust_hooks: bool = False,
        timeout: float | None = None,
        memory: int | None = None,
        progress: Progress = None,
    ) -> str:
        """Check it as `verify` does, and give the page to play through, as the text of one file."""
        limits = Limits(timeout, memory, None, progress)
        return self._native.html(*self._terms(game, budget, trust_hooks, limits))

    def _terms(
        self, game: AnyGame | str | None, budget: int | None, trust_hooks: bool, limits: Limits
    ) -> tuple[_native.Rules | None, _native.Limits, tuple[int | None, bool]]:
        budget = whole("budget", budget)
        rules = self._rules if game is None else as_game(game)
        terms = self._budget if budget is None else budget, trust_hooks
        return None if rules is None else read(rules, limits), limits.start(), terms

    def _repr_html_(self) -> str | None:
        if self._native.size() > _LARGEST_SHOWN:
            return None
        # The hooks of a game that was proved here are the user's own.
        page = html.escape(self.html(trust_hooks=self._rules is not None, timeout=_SECONDS_TO_SHOW))
        style = "width: 100%; height: 44rem; border: 0"
        return f'<iframe sandbox="allow-scripts" title="A proof" style="{style}" srcdoc="{page}"></iframe>'

    def __str__(self) -> str:
        return self._native.bytes().decode()

    def __repr__(self) -> str:
        name = self.game if len(self.game) < 80 else f"{self.game[:60]}…"
        return f"<a {self.form} proof about {name!r}, which claims: {self._claim}>"

    def __getstate__(self) -> tuple[Any, ...]:
        return self._native.bytes(), self._rules, self._budget

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._hold(_native.Proof(state[0]), *state[1:])


def prove(
    game: AnyGame | str,
    form: Form | None = None,
    *,
    outcome_only: bool = False,
    smallest: bool = False,
    nth: int | None = None,
    is_nimber: int | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Proof:
    """Write a proof of who wins, and of the exact score if the game has scores.

    By default it is a tree if that is small, and otherwise the most compact form. ``"nimbers"`` proves the
    nimber too, and ``"values"`` the value of a partizan game. `smallest` and `nth` choose the tree.
    `is_nimber` proves that the game has that nimber, or else only that it has not. A score of 1 or -1 is
    proved only as a win or a loss, unless the game has `points` or a `max_score` above 1. A puzzle of
    hidden information gets the form ``"rounds"``.
    """
    is_nimber = whole("is_nimber", is_nimber)
    game = as_game(game)
    search = _native.Search(read(game, Limits(timeout, memory, threads, progress)))
    native, budget = search.prove(form, outcome_only, smallest, nth, is_nimber)
    return Proof.__new__(Proof)._hold(native, game, budget)


@dataclass(frozen=True)
class Verified:
    """What a valid proof has established. A field is `None` where the proof leaves it open.

    Attributes:
        game: The name of the game. For a proof from someone else, look at this before you believe the rest.
        outcome: The first player's outcome.
        value: The first player's exact score.
        nimber: The nimber that the game has.
        not_nimber: A nimber that it has not.
        canonical: The value of a partizan game.
        form: The proof's form.
        records: How many records were checked.
        trusted: The game's methods and the theorems that the result rests on.
        sure_win: Of a puzzle of hidden information, whether some strategy is sure to win.
        rounds: The fewest rounds that are sure to win it.
    """

    game: str
    outcome: Outcome | None
    value: Score | None
    nimber: int | None
    not_nimber: int | None
    canonical: Value | None
    form: Form
    records: int
    trusted: tuple[str, ...]
    sure_win: bool | None = None
    rounds: int | None = None

    __repr__ = describe


def verify(
    proof: Proof | Path,
    game: AnyGame | str | None = None,
    *,
    budget: int | None = None,
    trust_hooks: bool = False,
    timeout: float | None = None,
    memory: int | None = None,
    progress: Progress = None,
) -> Verified:
    """Check a proof or its file against the rules, with no search, and raise `InvalidProof` if it is wrong.

    `game` is needed only for rules in Python. If it is given, the proof must be about it. `budget` is the
    moves that the checker may make beyond those in proportion to the proof. `trust_hooks` lets the proof
    rest on the hooks of a Lua script.
    """
    proof = proof if isinstance(proof, Proof) else Proof.load(proof)
    terms = proof._terms(game, budget, trust_hooks, Limits(timeout, memory, None, progress))
    return as_verified(proof, proof._native.verify(*terms))


def as_verified(proof: Proof, found: _native._Verified) -> Verified:
    """Read what the checker has found."""
    outcome, score, nimber, not_nimber, form, records, trusted, standing = found
    canonical = None if form is None else Value._of(form)
    return Verified(
        proof.game,
        outcome,
        as_score(score),
        nimber,
        not_nimber,
        canonical,
        proof.form,
        records,
        tuple(trusted),
        *standing,
    )
