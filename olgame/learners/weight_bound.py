"""How many more mistakes the squeeze leaves room for, once the budget limits the floor."""

import math

from olgame.core.game import Game
from olgame.core.learner import Algorithm
from olgame.learners.multiplicative import BetaWeighted
from olgame.learners.weights import Weight


def limited_by_weight(algorithm: Algorithm, budget: int | None) -> BetaWeighted | None:
    """The learner, if each mistake takes a fixed share of W and the budget keeps W above 0."""
    if not isinstance(algorithm, BetaWeighted) or algorithm.randomized or budget is None:
        return None
    return None if algorithm.beta == 1 or (budget and algorithm.drops_experts) else algorithm


def mistakes_left(game: Game) -> int | None:
    """The largest j with W·((1+β)/2)^j ≥ β^budget, or None if that sets no limit."""
    learner, budget = limited_by_weight(game.algorithm, game.puzzle.budget), game.puzzle.budget or 0
    if learner is None:
        return None
    depth = budget * learner.ln_penalty if budget else 0
    estimate = (learner.squeeze(game.moment).value + depth) / learner.ln_shrink
    if estimate > game.puzzle.rounds + 1 and estimate > 1000:
        return None  # the rounds run out long before the weight does
    nearest = round(estimate)
    if abs(estimate - nearest) > 1e-4:
        return math.floor(estimate)
    # Logarithms round the wrong way at equality, so a close call is made exactly.
    beta, best = learner.beta, game.best_expert_mistakes
    weight = Weight(beta, game.expert_mistakes).exact(unit=best)
    fits = weight * ((1 + beta) / 2) ** nearest >= beta ** (budget - best)
    return nearest if fits else nearest - 1
