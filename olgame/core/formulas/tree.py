"""A formula once it is read: its value, and how it is written back."""

import math
import operator
from collections.abc import Callable, Mapping
from typing import NamedTuple

Values = Mapping[str, float]
_NUDGE = 1e-9  # so that floor(ln 8 / ln 2) is 3

FUNCTIONS: dict[str, Callable[..., float]] = {
    "ln": math.log,
    "log₂": math.log2,
    "exp": math.exp,
    "√": math.sqrt,
    "floor": lambda x: float(math.floor(x + _NUDGE)),
    "ceil": lambda x: float(math.ceil(x - _NUDGE)),
    "min": min,
    "max": max,
}
_OPERATIONS: dict[str, Callable[..., float]] = {
    **FUNCTIONS,
    "+": operator.add,
    "−": operator.sub,
    "·": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
    "minus": operator.neg,
}
_BINDING = {"+": 1, "−": 1, "minus": 2, "·": 3, "/": 3, "^": 4}  # the higher, the tighter


class Formula(NamedTuple):
    """An operation on its parts, or else a name or a number, which has none."""

    head: str
    parts: tuple["Formula", ...] = ()
    number: float | None = None

    @property
    def names(self) -> frozenset[str]:
        if not self.parts:
            return frozenset([self.head] if self.number is None else [])
        return frozenset().union(*(part.names for part in self.parts))

    def value(self, values: Values) -> float:
        """NaN where it has none, as for ln 0, or where it is too large for a float."""
        try:
            return self._value(values)
        except (ArithmeticError, ValueError):
            return math.nan

    def _value(self, values: Values) -> float:
        head, parts, number = self
        if not parts:
            return float(values[head]) if number is None else number
        result: float = _OPERATIONS[head](*[part._value(values) for part in parts])
        if math.isinf(result):
            raise OverflowError
        return result

    def __str__(self) -> str:
        """With every product marked, and every bracket that a reader could want."""
        head, parts, _ = self
        if not parts:
            return head
        if head in FUNCTIONS:
            return f"{head}({', '.join(map(str, parts))})"
        if head == "minus":
            return f"−{parts[0]._within(3)}"
        left, right = parts
        if head == "^":
            return f"{left._within(5)}^{right._within(5)}"
        if head in "+−":
            return f"{left} {head} {right._within(3)}"
        after_division = left.head == "/"  # (1/2)·m
        return f"{left._within(4 if after_division else 3)}{head}{right._within(4)}"

    def _within(self, binding: int) -> str:
        return f"({self})" if self.parts and _BINDING.get(self.head, 5) < binding else str(self)
