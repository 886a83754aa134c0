"""An upper bound on a game's score that needs no search."""

import math

from olgame.core.advice import as_mask
from olgame.core.bounds import Tally
from olgame.core.game import Game
from olgame.learners.weight_bound import limited_by_weight


def ceiling(game: Game) -> float:
    """The most that the rounds left, and the learner's theorems, allow a game to score."""
    puzzle, learner = game.puzzle, game.puzzle.algorithm
    most_loss = game.mistakes + min(puzzle.rounds - game.rounds_played, _halvings_left(game))
    least = game.best_expert_mistakes
    most = least + puzzle.rounds - game.rounds_played
    most = most if puzzle.budget is None else min(most, puzzle.budget)
    top = game.score
    # Bounds grow with m, so for mistakes only the largest m matters.
    for m in range(least if puzzle.score == "regret" else most, most + 1):
        tally = Tally(puzzle.panel.size, m, puzzle.rounds, puzzle.peek)
        bounds = learner.bounds(tally).values() if learner.built_in else ()
        limits = [bound.value or 0 for bound in bounds if bound.applies]
        loss = min([most_loss, *(limit * (1 + 1e-12) for limit in limits)])
        loss = loss if learner.randomized else math.floor(loss + 1e-6)
        top = max(top, puzzle.rules.score_of(loss, m))
    return top


def _halvings_left(game: Game) -> float:
    """Halving's next mistake leaves some instance's minority, and minorities only shrink.

    Without this, a pool such as the singletons would be searched through all its subsets.
    """
    learner, panel = limited_by_weight(game.algorithm, game.puzzle.budget), game.puzzle.panel
    if not (learner and learner.drops_experts and panel.masks):
        return math.inf
    space = as_mask(tuple(int(not m) for m in game.expert_mistakes))
    ones = ((space & instance).bit_count() for instance in panel.masks)
    return max(min(count, space.bit_count() - count) for count in ones).bit_length()
