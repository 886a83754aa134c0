"""States that a user's learner could change in place, such as lists and NumPy arrays."""

from collections import deque
from collections.abc import Hashable
from copy import deepcopy
from functools import cached_property
from typing import Any


class Sealed:
    """A private copy of a state, which a search can compare and which no call can change."""

    def __init__(self, state: Any) -> None:
        self._state = deepcopy(state)

    def copy(self) -> Any:
        return deepcopy(self._state)

    @cached_property
    def key(self) -> Any:
        return contents(self._state)

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sealed) and self.key == other.key


def can_change(state: Any) -> bool:
    try:
        hash(state)
    except TypeError:
        return True
    if not isinstance(state, tuple | frozenset):
        return _is_plain_object(state)
    if set(map(type, state)) <= {int, float, bool, str}:  # the usual case, and quick to see
        return False
    return any(map(can_change, state))


def contents(state: Any) -> Any:
    """Equal for two states that hold the same things."""
    if isinstance(state, Sealed):
        return state.key
    if isinstance(state, float):
        return state if state == state else "nan"
    if isinstance(state, list | tuple | deque | bytearray):
        return type(state), *map(contents, state)
    if isinstance(state, dict):
        return type(state), *map(contents, state.items())
    if isinstance(state, set):
        return frozenset(state)
    if hasattr(state, "__array__") and hasattr(state, "tolist"):
        return type(state), str(getattr(state, "dtype", "")), contents(state.tolist())
    if _is_plain_object(state) or not isinstance(state, Hashable):
        return type(state), contents(state.__reduce_ex__(4)[1:3])  # what a copy is made from
    return state


def _is_plain_object(value: Any) -> bool:
    """An instance of the user's own class, which Python would compare by identity alone."""
    kind = type(value)
    if getattr(kind, "__hash__", None) is not object.__hash__ or kind.__module__ == "builtins":
        return False
    # One that holds nothing is a marker, to be compared with `is`, and a copy would not be it.
    return not isinstance(value, type) and getattr(value, "__dict__", None) != {}
