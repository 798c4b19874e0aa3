"""Who wins a two-player game, by which strategies, and a proof that a small checker verifies.

A game is text in the notation, such as ``"nim:2,3,5"``, or an object of your own subclass of `Game`:

>>> solve("nim:2,3,5").best_move
'h3=1'

Each function that searches takes the same limits. ``timeout`` is in seconds and ``memory`` in bytes, and
past either the function raises `LimitError`. ``threads`` is all cores by default. ``progress`` is `True`,
`False`, or a function of the seconds and the positions so far. By default, progress is shown in a terminal
or a notebook.
"""

from . import _native, knowledge, tree
from ._answers import Counts, Estimate, MoveValue, Position, Solution, count, is_nimber, positions, solve
from ._compounds import after, draw, export, misere, parse, right
from ._errors import BrokenLaw, Error, InputError, InvalidProof, LimitError
from ._games import Game, PartizanGame, Side
from ._graphs import arc_kayles, col, node_kayles, snort
from ._hidden import DecisionTree, HiddenGame, decision_tree, within
from ._laws import Checked, check
from ._openspiel import openspiel
from ._proofs import Proof, Verified, prove, verify
from ._rules import AnyGame
from ._strategies import Strategies, Strategy, strategies
from ._tables import Table, table
from ._values import Thermograph, Value, compare, value
from .tree import Strategic, choose, fail, guard, log, pure, recursive, respond

__version__: str = _native.VERSION

__all__ = [
    "AnyGame",
    "BrokenLaw",
    "Checked",
    "Counts",
    "DecisionTree",
    "Error",
    "Estimate",
    "Game",
    "HiddenGame",
    "InputError",
    "InvalidProof",
    "LimitError",
    "MoveValue",
    "PartizanGame",
    "Position",
    "Proof",
    "Side",
    "Solution",
    "Strategic",
    "Strategies",
    "Strategy",
    "Table",
    "Thermograph",
    "Value",
    "Verified",
    "after",
    "arc_kayles",
    "check",
    "choose",
    "col",
    "compare",
    "count",
    "decision_tree",
    "draw",
    "export",
    "fail",
    "guard",
    "is_nimber",
    "knowledge",
    "log",
    "misere",
    "node_kayles",
    "openspiel",
    "parse",
    "positions",
    "prove",
    "pure",
    "recursive",
    "respond",
    "right",
    "snort",
    "solve",
    "strategies",
    "table",
    "tree",
    "value",
    "verify",
    "within",
]
