"""A game's advice and labels, played again against other learners and other values of β."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from olgame.core.bounds import Bound
from olgame.core.errors import OlgameError
from olgame.core.game import Game
from olgame.core.learners import LEARNERS, make_learner
from olgame.core.learners.base import Player
from olgame.core.puzzle import Puzzle

BETAS = [Fraction(twentieths, 20) for twentieths in range(1, 20)]


class Outcome(NamedTuple):
    learner: str
    mistakes: float
    regret: float
    bound: Bound


class Rematch(NamedTuple):
    learners: list[Outcome]  # the puzzle's own comes first
    by_beta: dict[str, list[Outcome]]  # for wm and rwm, at each of BETAS


def rematch(puzzle: Puzzle, moves: Sequence[str]) -> Rematch:
    def against(learner: Player) -> Outcome:
        game = Game(puzzle.against(learner)).play(*moves)
        return Outcome(str(learner), game.mistakes, game.regret, game.bound)

    outcomes, settings = [against(puzzle.player)], puzzle.player.settings()
    seed = puzzle.player.seed
    for name, kind in LEARNERS.items():
        shared = {key: value for key, value in settings.items() if key in kind.takes}
        if name != puzzle.player.name:
            with suppress(OlgameError):  # soa cannot play on every panel
                outcomes.append(against(make_learner(name, **shared)))  # type: ignore[arg-type]
    by_beta = {
        "wm": [against(make_learner("wm", beta=beta)) for beta in BETAS],
        "rwm": [against(make_learner("rwm", beta=beta, seed=seed)) for beta in BETAS],
    }
    return Rematch(outcomes, by_beta)
