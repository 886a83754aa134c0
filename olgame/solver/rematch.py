"""A game's advice and labels, played again against other learners and other values of β."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from fractions import Fraction
from typing import Any, NamedTuple

from olgame.core.bounds import Bound
from olgame.core.errors import OlgameError
from olgame.core.game import Game
from olgame.core.learner import Algorithm
from olgame.core.puzzle import Puzzle
from olgame.core.value import value_of
from olgame.learners import LEARNERS, make_learner

BETAS = [Fraction(tenths, 10) for tenths in range(1, 10)]
_STEPS_FOR_VALUE = 1_000_000


class Outcome(NamedTuple):
    learner: str
    mistakes: float
    regret: float
    bound: Bound


class Rematch(NamedTuple):
    learners: list[Outcome]  # the puzzle's own comes first
    by_beta: dict[str, list[Outcome]]  # for wm and rwm, at each of BETAS


def rematch(puzzle: Puzzle, moves: Sequence[str]) -> Rematch:
    def against(learner: Algorithm) -> Outcome:
        game = Game(puzzle.against(learner)).play(*moves)
        return Outcome(str(learner), game.mistakes, game.regret, game.bound)

    own = puzzle.algorithm
    outcomes = [against(own)]
    for name, kind in LEARNERS.items():
        shared: dict[str, Any] = {k: v for k, v in own.settings().items() if k in kind.takes}
        if name != own.name:
            # Some learners cannot play on every panel, and a value can take too long to find.
            with suppress(OlgameError), _briefly(kind, puzzle):
                outcomes.append(against(make_learner(name, **shared)))
    by_beta = {
        "wm": [against(make_learner("wm", beta=beta)) for beta in BETAS],
        "rwm": [against(make_learner("rwm", beta=beta, seed=own.seed)) for beta in BETAS],
    }
    return Rematch(outcomes, by_beta)


def _briefly(kind: type[Algorithm], puzzle: Puzzle) -> AbstractContextManager[None]:
    if not kind.perfect:
        return nullcontext()
    return value_of(puzzle.rules, None if kind.randomized else 1).effort.allowing(_STEPS_FOR_VALUE)
