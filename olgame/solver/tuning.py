"""A learner's bound, and par against it, as functions of β."""

import math
from fractions import Fraction

from olgame.core.bounds import Tally
from olgame.core.game import Game
from olgame.core.puzzle import Puzzle
from olgame.learners import make_learner

CLOSE_ENOUGH = 1.01  # times the least bound
_SECONDS_EACH = 0.4


def bound_at(puzzle: Puzzle, beta: float) -> float:
    """With m at the budget. It is infinite where there is none."""
    if not 0 <= beta <= 1:
        return math.inf
    learner = make_learner(puzzle.algorithm.name, beta=Fraction(round(beta * 10**9), 10**9))
    bound = learner.main_bound(Tally(puzzle.panel.size, puzzle.budget or 0, puzzle.rounds)).in_force
    return math.inf if bound is None else bound


def best_beta(puzzle: Puzzle) -> float:
    """The bound falls and then rises, so a third of the range can be dropped again and again."""
    low, high = 0.0, 1.0
    for _ in range(45):
        left, right = (2 * low + high) / 3, (low + 2 * high) / 3
        low, high = (
            (low, right) if bound_at(puzzle, left) <= bound_at(puzzle, right) else (left, high)
        )
    return round(low, 6)


def pars_by_beta(puzzle: Puzzle, betas: list[Fraction]) -> dict[Fraction, float]:
    """Those that are quickly proved."""
    from olgame.solver.search import search  # it needs NumPy

    pars = {}
    for beta in betas:
        rival = puzzle.against(make_learner(puzzle.algorithm.name, beta=beta))
        if (par := search(Game(rival), _SECONDS_EACH).par) is not None:
            pars[beta] = par
    return pars
