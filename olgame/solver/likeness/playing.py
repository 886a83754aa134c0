"""Playing a user's class straight through a game, so that it may keep its state in any way."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from olgame.core.advice import Advice, write_advice
from olgame.core.errors import LearnerError, quoted
from olgame.core.learner import Learner
from olgame.core.user_code import Stuck, call_user_code
from olgame.solver.likeness.games import CLOSE, Rounds, Trial


class Difference(NamedTuple):
    """A game in whose last round the class goes wrong."""

    rounds: Rounds
    expected: float | None  # the built-in learner's prediction; for a claim, the claim's figure
    got: float | None  # None if it failed
    mistakes: float  # the class's own, in that game
    error: str = ""

    @property
    def moves(self) -> list[str]:
        return [f"{write_advice(advice)}:{label}" for advice, label in self.rounds]


class Player:
    def __init__(self, learner: Learner, experts: int) -> None:
        self.learner, self.mistakes = learner, 0.0
        self.state = self._call(learner.start, experts)

    def predict(self, advice: Advice) -> float:
        answer = self._call(self.learner.predict, self.state, advice)
        try:
            p_one = math.nan if isinstance(answer, str) else float(answer)
        except (TypeError, ValueError, OverflowError):
            p_one = math.nan
        if not -CLOSE <= p_one <= 1 + CLOSE:
            raise LearnerError(f"predict returned {quoted(answer)}, not a number from 0 to 1")
        return int(p_one) if p_one in (0, 1) else p_one

    def learn(self, advice: Advice, label: int, p_one: float) -> None:
        self.mistakes += abs(label - p_one)
        after = self._call(self.learner.update, self.state, advice, label)
        if after is None and self.state is not None:
            raise LearnerError("update returned nothing, but it must return the new state")
        self.state = after

    def _call(self, method: Callable[..., Any], *arguments: object) -> Any:
        code = getattr(method, "__code__", None)
        return call_user_code(code.co_filename if code else "", method, *arguments)


def first_difference(learner: Learner, trial: Trial) -> Difference | None:
    """If it fails on the way, that counts at the next thing that it is asked."""
    player, error = None, ""
    for played in range(len(trial.rounds) + 1):
        questions = trial.asked.get(played, [])
        advice, expected = questions[0] if questions else ((), 0.0)
        got: float | None = None
        try:
            if not error:
                player = player or Player(learner, trial.experts)
                if played:
                    before, label = trial.rounds[played - 1]
                    player.learn(before, label, player.predict(before))
                for advice, expected in questions:
                    if abs((got := player.predict(advice)) - expected) > CLOSE:
                        break
                else:
                    continue
        except Stuck:
            raise
        except LearnerError as failure:
            got, error = None, str(failure)
        if questions:
            label = int(expected >= 0.5)
            mistakes = (player.mistakes if player else 0) + (0 if got is None else abs(label - got))
            rounds = (*trial.rounds[:played], (advice, label))
            return Difference(rounds, expected, got, mistakes, error)
    return None
