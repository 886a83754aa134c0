"""Mistake bounds, from the adversary's side. These names are the whole public API.

>>> game = Game(Puzzle(make_learner("halving"), Table(["0011", "0101"]), budget=0))
>>> solve(game).par
2
"""

from olgame._api import load, run, save, simulate, solve
from olgame.core.errors import IllegalMove, LearnerError, MalformedMove, OlgameError
from olgame.core.game import Game
from olgame.core.learner import Learner
from olgame.core.panels import Free, HypothesisClass, Pool, Table
from olgame.core.puzzle import Puzzle
from olgame.learners import make_learner

__all__ = [
    "Free",
    "Game",
    "HypothesisClass",
    "IllegalMove",
    "Learner",
    "LearnerError",
    "MalformedMove",
    "OlgameError",
    "Pool",
    "Puzzle",
    "Table",
    "load",
    "make_learner",
    "run",
    "save",
    "simulate",
    "solve",
]
