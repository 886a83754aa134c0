"""The squeeze behind the bounds: floor ≤ total weight ≤ ceiling, for one moment of a game."""

import math
from typing import NamedTuple

from olgame.core.game import Game
from olgame.core.learners.majority import BetaWeighted, WeightedMajority
from olgame.core.weights import exact_total, relative_weights


class Squeeze(NamedTuple):
    """Natural logarithms, because a long game's weights are too small for a float."""

    floor: float
    weight: float
    ceiling: float | None  # None when peeking takes it away


def squeeze(game: Game) -> Squeeze | None:
    """None for a learner whose proof is not of this kind."""
    learner, best = game.puzzle.player, game.best_expert_mistakes
    if not isinstance(learner, BetaWeighted):
        return None
    floor = -best * learner.ln_penalty if best else 0.0
    above_floor = sum(relative_weights(float(learner.beta), game.expert_mistakes, best))
    ceiling = math.log(game.puzzle.panel.size) - game.mistakes * learner.ln_shrink
    return Squeeze(floor, floor + math.log(above_floor), None if game.puzzle.peek else ceiling)


def mistakes_left(game: Game) -> int | None:
    """The largest j with W·((1+β)/2)^j ≥ β^budget, or None if that sets no limit."""
    learner, budget, now = game.puzzle.player, game.puzzle.budget, squeeze(game)
    if not isinstance(learner, WeightedMajority) or budget is None or now is None:
        return None
    if learner.beta == 1 or (budget and not learner.forgiving):
        return None
    depth = budget * learner.ln_penalty if budget else 0
    estimate = (now.weight + depth) / learner.ln_shrink
    if estimate > game.puzzle.rounds + 1 and estimate > 1000:
        return None  # the rounds run out long before the weight does
    nearest = round(estimate)
    if abs(estimate - nearest) > 1e-4:
        return math.floor(estimate)
    # Logarithms round the wrong way at equality, so a close call is made exactly.
    best = game.best_expert_mistakes
    weight = exact_total(learner.beta, game.expert_mistakes, best)
    fits = weight * learner.shrink**nearest >= learner.beta ** (budget - best)
    return nearest if fits else nearest - 1
