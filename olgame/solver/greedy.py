"""A first good game against Weighted Majority, on a free panel too large to try all advice."""

import time

from olgame.core.game import Game
from olgame.core.panels import Move
from olgame.learners.weight_bound import limited_by_weight

_FEW_EXPERTS = 32  # up to here the search does as well by itself
_ROUNDING = 1e-13


def greedy_game(game: Game, deadline: float) -> Game:
    """Each round, barely half of the weight is wrong. It is `game` itself if that does not fit."""
    puzzle, panel = game.puzzle, game.puzzle.panel
    fits = panel.symmetric and panel.size > _FEW_EXPERTS and puzzle.score == "mistakes"
    if not (fits and limited_by_weight(game.algorithm, puzzle.budget)):
        return game
    while not game.over and time.monotonic() < deadline:
        advice = barely_half(game.weights, game.best_expert_mistakes == puzzle.budget)
        if game.p_one(advice) == 0 or 0 not in game.position.legal_labels(advice):
            break
        game = game.after(Move(panel.offer(advice), 0))
    return game


def barely_half(weights: list[float], spare_the_best: bool) -> tuple[int, ...]:
    """The heavy say 1 first, as long as they fit, and then the lightest tips the vote."""
    experts = sorted(range(len(weights)), key=lambda expert: -weights[expert])
    says, missing = [0] * len(weights), 0.5
    for expert in experts[1:] if spare_the_best else experts:
        if weights[expert] <= missing + _ROUNDING:
            says[expert], missing = 1, missing - weights[expert]
    if missing > _ROUNDING:
        says[next(expert for expert in reversed(experts) if not says[expert])] = 1
    return tuple(says)
