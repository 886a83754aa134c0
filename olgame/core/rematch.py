"""A finished game's advice and labels, played again against other learners."""

from fractions import Fraction
from typing import NamedTuple

from olgame.core.errors import OlgameError
from olgame.core.game import Game
from olgame.core.learners import LEARNERS, make_learner
from olgame.core.learners.base import Player

BETAS = [Fraction(twentieths, 20) for twentieths in range(1, 20)]


class Rematch(NamedTuple):
    learners: list[Game]
    by_beta: dict[str, list[Game]]  # for wm and rwm, a game at each of BETAS


def rematch(game: Game) -> Rematch:
    own, moves = game.puzzle.player, game.moves

    def against(learner: Player) -> Game:
        return Game(game.puzzle.against(learner)).play(*moves)

    games = [game]
    for name, kind in LEARNERS.items():
        if name != own.name:
            try:
                beta = own.settings().get("beta") if "beta" in kind.takes else None
                games.append(against(make_learner(name, beta=beta)))
            except OlgameError:
                continue  # this learner cannot play on this panel
    sweeps = {
        name: [against(make_learner(name, beta=beta)) for beta in BETAS] for name in ("wm", "rwm")
    }
    return Rematch(games, sweeps)
