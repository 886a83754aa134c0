"""A user's own learner, wrapped so that its faults become messages with a line number."""

import math
import traceback
from collections.abc import Callable, Sequence
from numbers import Real
from pathlib import PurePath
from typing import Any

from olgame.core.advice import Advice
from olgame.core.bounds import Bound, Tally
from olgame.core.errors import LearnerError, quoted
from olgame.core.learners.base import Learner, Player, State
from olgame.core.panels import Panel


def describe_fault(error: BaseException, filename: str) -> str:
    """The exception, after the last line of `filename` that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == filename]
    if isinstance(error, SyntaxError) and error.filename == filename:
        lines, error = [error.lineno], SyntaxError(error.msg)
    place = f" line {lines[-1]}" if lines else ""
    return f"{PurePath(filename).name}{place}: {type(error).__name__}: {error}"


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) or type(value).__name__ == "bool"  # NumPy has its own bool


class Custom(Player):
    name = "custom"
    proven = False

    def __init__(self, learner: Learner) -> None:
        self.learner = learner
        self.title = type(learner).__name__
        self.randomized, self.seed = bool(learner.randomized), learner.seed
        # An inherited promise of symmetry was made about other code.
        self.symmetric = bool(vars(type(learner)).get("symmetric"))
        self._experts = 0

    def start(self, experts: int) -> State:
        self._experts = experts
        return self._checked_state(self.learner.start, experts)

    def predict(self, state: State, advice: Advice) -> float:
        p_one = self._call(self.learner.predict, state, advice)
        if not _is_number(p_one) or not 0 <= p_one <= 1:
            raise self._bad_answer(self.learner.predict, p_one, "a number from 0 to 1")
        if not self.randomized and p_one not in (0, 1):
            wanted = "0 or 1 (set randomized = True to answer with a probability)"
            raise self._bad_answer(self.learner.predict, p_one, wanted)
        return float(p_one) if self.randomized else int(p_one)

    def update(self, state: State, advice: Advice, label: int) -> State:
        return self._checked_state(self.learner.update, state, advice, label)

    def weights(self, state: State) -> Sequence[float] | None:
        answer = self._call(self.learner.weights, state)
        if answer is None:
            return None
        try:
            weights = [float(weight) for weight in answer]
        except (TypeError, ValueError, OverflowError):
            weights = []
        if not weights or min(weights) < 0 or not math.isfinite(sum(weights)):
            raise self._bad_answer(self.learner.weights, answer, "numbers of 0 or more")
        if len(weights) != self._experts:
            raise self._bad_answer(self.learner.weights, answer, "one weight for each expert")
        return weights

    def bounds(self, tally: Tally) -> dict[str, Bound]:
        value = self._call(self.learner.claim, tally.N, tally.m, tally.t)
        if value is None or value == math.inf:
            return {"claim": Bound(None, "its own claim", "it makes no claim here")}
        if not _is_number(value) or not abs(value) < 1e300:
            raise self._bad_answer(self.learner.claim, value, "a number or None")
        return {"claim": Bound(float(value), "its own claim")}

    def facing(self, panel: Panel, budget: int | None) -> "Custom":
        return Custom(self.learner)  # it remembers the size of its panel

    def _call(self, method: Callable[..., Any], *arguments: object) -> Any:
        try:
            return method(*arguments)
        except (Exception, SystemExit) as error:
            raise LearnerError(describe_fault(error, self._source(method)[0])) from error

    def _checked_state(self, method: Callable[..., Any], *arguments: object) -> State:
        state = self._call(method, *arguments)
        try:
            hash(state)
        except TypeError:
            raise self._bad_answer(method, state, "a hashable state, such as a tuple") from None
        if state is None and method == self.learner.update and arguments[0] is not None:
            raise self._bad_answer(method, state, "the new state")
        if self.symmetric and not (isinstance(state, tuple) and len(state) == self._experts):
            raise self._bad_answer(method, state, "one item for each expert, as symmetric promises")
        return state

    def _source(self, method: Callable[..., Any]) -> tuple[str, int]:
        code = getattr(method, "__code__", None)
        return (code.co_filename, code.co_firstlineno) if code else (self.title, 1)

    def _bad_answer(self, method: Callable[..., Any], answer: object, wanted: str) -> LearnerError:
        filename, line = self._source(method)
        return LearnerError(
            f"{PurePath(filename).name} line {line}: {getattr(method, '__name__', 'it')} "
            f"returned {quoted(answer)}, but it must return {wanted}"
        )
