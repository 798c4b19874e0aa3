"""The values of partizan games."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from numbers import Rational
from typing import Any, Literal

from . import _native
from ._errors import InputError
from ._limits import Limits, Progress
from ._rules import AnyGame, as_game, read

Order = Literal["<", ">", "=", "||"]
Wall = tuple[tuple[Fraction, Fraction], ...]

_REPR_LENGTH = 2000


def _unlimited() -> _native.Limits:
    return Limits().start()


class Value:
    """The value of a partizan game, in canonical form.

    Make one from a number, or from text as CGSuite writes it, such as ``"{1|0} + ^*"``. Values have ``+``,
    ``-`` and the comparisons, also with ints and `Fraction`. The order is partial: for values that are
    confused, both ``a <= b`` and ``a >= b`` are false. `str` gives `canonical`.

    >>> Value("{1|0}") + Value("{1|0}") == 1
    True
    """

    _form: _native.Value

    def __init__(self, value: Value | str | int | Fraction) -> None:
        if not isinstance(value, Value | str | Rational):
            raise TypeError(f"a value is made from text, an int or a Fraction, not {type(value).__name__}")
        if isinstance(value, Rational) and int(value.denominator).bit_count() > 1:
            raise InputError(f"{value} is the value of no finite game: its denominator is not a power of two")
        if isinstance(value, Value):
            self._form = value._form
        else:
            self._form = _native.Value(
                value if isinstance(value, str) else str(Fraction(value)), _unlimited()
            )

    @classmethod
    def _of(cls, form: _native.Value) -> Value:
        value = cls.__new__(cls)
        value._form = form
        return value

    @classmethod
    def of_options(cls, left: Iterable[_Operand | str], right: Iterable[_Operand | str]) -> Value:
        """Give the value of the game in which Left and Right can move to these values."""
        lefts, rights = ([Value(option)._form for option in side] for side in (left, right))
        return cls._of(_native.Value.of_options(lefts, rights, _unlimited()))

    @property
    def canonical(self) -> str:
        """The canonical form as text. Past a million characters it is cut short with ``…``."""
        return self._form.text(None)

    @property
    def left_options(self) -> tuple[Value, ...]:
        """Left's options in the canonical form."""
        return tuple(map(Value._of, self._form.options(True)))

    @property
    def right_options(self) -> tuple[Value, ...]:
        """Right's options in the canonical form."""
        return tuple(map(Value._of, self._form.options(False)))

    @property
    def outcome_class(self) -> Literal["L", "R", "N", "P"]:
        """Who wins: Left or Right whoever starts, the Next player, or the Previous one."""
        classes: dict[Order, Literal["L", "R", "N", "P"]] = {">": "L", "<": "R", "||": "N", "=": "P"}
        return classes[self._form.compare(_ZERO._form, _unlimited())]

    @property
    def number(self) -> Fraction | None:
        """The value as a number, if it is one."""
        text = self._form.number()
        return None if text is None else Fraction(text)

    @cached_property
    def thermograph(self) -> Thermograph:
        """Its thermograph."""
        temperature, mean, *walls = self._form.thermograph(_unlimited())
        left, right = (tuple((Fraction(tax), Fraction(stop)) for tax, stop in wall) for wall in walls)
        return Thermograph(Fraction(temperature), Fraction(mean), left, right, self)

    @property
    def temperature(self) -> Fraction:
        """Its temperature. That of a number m/2^k is -1/2^k."""
        return self.thermograph.temperature

    @property
    def mean(self) -> Fraction:
        """Its mean."""
        return self.thermograph.mean

    @property
    def stops(self) -> tuple[Fraction, Fraction]:
        """Its left stop and its right stop."""
        return self.thermograph.left_wall[0][1], self.thermograph.right_wall[0][1]

    def cooled(self, tax: int | Fraction) -> Value:
        """Give the value cooled by a number that is not negative."""
        return Value._of(self._form.cooled(str(Fraction(tax)), _unlimited()))

    def reduced(self) -> Value:
        """Give the reduced canonical form: the simplest value that is infinitesimally close."""
        return Value._of(self._form.reduced(_unlimited()))

    def atomic_weight(self) -> Value | None:
        """Give the atomic weight, or `None` if the game is not all-small."""
        weight = self._form.atomic_weight(_unlimited())
        return None if weight is None else Value._of(weight)

    def _plus(self, other: object, is_minus: bool) -> Value:
        if not isinstance(other, Value | int | Fraction):
            return NotImplemented  # type: ignore[no-any-return]
        return Value._of(self._form.sum(Value(other)._form, is_minus, _unlimited()))

    def __add__(self, other: _Operand) -> Value:
        return self._plus(other, False)

    def __radd__(self, other: int | Fraction) -> Value:
        return self._plus(other, False)

    def __sub__(self, other: _Operand) -> Value:
        return self._plus(other, True)

    def __rsub__(self, other: int | Fraction) -> Value:
        return (-self)._plus(other, False)

    def __neg__(self) -> Value:
        return _ZERO - self

    def _is(self, other: object, *orders: Order) -> bool:
        if not isinstance(other, Value | int | Fraction):
            return NotImplemented  # type: ignore[no-any-return]
        return self._form.compare(Value(other)._form, _unlimited()) in orders

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Value):
            return self._form.equals(other._form)
        return self.number == other if isinstance(other, int | Fraction) else NotImplemented

    def __lt__(self, other: _Operand) -> bool:
        return self._is(other, "<")

    def __le__(self, other: _Operand) -> bool:
        return self._is(other, "<", "=")

    def __gt__(self, other: _Operand) -> bool:
        return self._is(other, ">")

    def __ge__(self, other: _Operand) -> bool:
        return self._is(other, ">", "=")

    def __bool__(self) -> bool:
        return self != _ZERO

    def __hash__(self) -> int:
        number = self.number
        return self._form.digest() if number is None else hash(number)

    def __str__(self) -> str:
        return self.canonical

    def __repr__(self) -> str:
        return f"Value({self._form.text(_REPR_LENGTH)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        # A form's text can be exponentially longer than the form, so a long one goes as a list of forms.
        forms: list[str | list[list[int]]] = []
        places: dict[Value, int] = {}
        waiting = [self]
        while waiting:
            value = waiting.pop()
            text = value._form.text(_REPR_LENGTH)
            is_long = text.startswith("{") and text.endswith("…")
            sides = [value.left_options, value.right_options] if is_long else []
            if missing := [option for side in sides for option in side if option not in places]:
                waiting += [value, *missing]
            elif places.setdefault(value, len(forms)) == len(forms):
                forms.append([[places[option] for option in side] for side in sides] or value.canonical)
        return _from_forms, (forms,)


_Operand = Value | int | Fraction
_ZERO = Value(0)


def _from_forms(forms: list[str | list[list[int]]]) -> Value:
    values: list[Value] = []
    for form in forms:
        if isinstance(form, str):
            values.append(Value(form))
        else:
            values.append(Value.of_options(*([values[place] for place in side] for side in form)))
    return values[-1]


@dataclass(frozen=True)
class Thermograph:
    """How a value's stops change as it is cooled. A notebook shows it as a picture.

    Each wall lists its corners from a tax of 0 up, as pairs of the tax and the stop.
    """

    temperature: Fraction
    mean: Fraction
    left_wall: Wall
    right_wall: Wall
    _value: Value = field(repr=False, compare=False)

    def svg(self) -> str:
        """Draw it."""
        return self._value._form.draw_thermograph(_unlimited())

    def _repr_svg_(self) -> str:
        return self.svg()


def value(
    game: AnyGame | str,
    *,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Value:
    """Find the value of a partizan or an impartial game, or of an expression such as ``"{1|0} + ^*"``."""
    limits = Limits(timeout, memory, threads, progress)
    if isinstance(game, str) and _native.is_expression(game):
        return Value._of(_native.Value(game, limits.start()))
    return Value._of(_native.Search(read(as_game(game), limits)).value())


def compare(
    first: AnyGame | str | _Operand,
    second: AnyGame | str | _Operand,
    *,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Order:
    """Compare two games or values for Left: ``"<"``, ``">"``, ``"="``, or ``"||"`` if they are confused.

    The time limit applies to each game's value, and then to the comparison.
    """
    limits = Limits(timeout, memory, threads, progress)
    one, other = (
        value(it, **limits.keywords()) if isinstance(it, AnyGame | str) else Value(it)
        for it in (first, second)
    )
    return one._form.compare(other._form, limits.start())
