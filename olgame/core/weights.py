"""Arithmetic on the weights β^mistakes that never underflows and never rounds a tie."""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import compress

from olgame.core.advice import Advice, Mistakes


def ones_win(beta: Fraction, mistakes: Mistakes, advice: Advice) -> bool:
    """Is the weight that says 1 at least the weight that says 0? The answer is exact.

    >>> ones_win(Fraction(1, 2), (0, 0, 60), (1, 0, 0))
    False
    """
    net_votes: dict[int, int] = {}
    for m, said in zip(mistakes, advice, strict=True):
        if said is not None:
            net_votes[m] = net_votes.get(m, 0) + (1 if said else -1)
    if not beta:
        return net_votes.get(0, 0) >= 0
    levels = sorted([level for level in net_votes.items() if level[1]])
    if not levels:
        return True

    # Floats settle any vote that is not close, and they are far quicker.
    base, factor = levels[0][0], float(beta)
    terms = [votes * factor ** (m - base) for m, votes in levels]
    if abs(estimate := sum(terms)) > 1e-6 * sum(map(abs, terms)):
        return estimate > 0

    margin = Fraction(0)
    for m, votes in levels:
        if not margin:
            base = m  # everything heavier cancelled, so keep the powers small
        margin += votes * beta ** (m - base)
    return margin >= 0


def relative_weights(factor: float, mistakes: Sequence[int], best: int) -> list[float]:
    """factor^mistakes, scaled so that an expert with `best` mistakes weighs 1."""
    return [factor ** (m - best) for m in mistakes]


def share_of_ones(factor: float, mistakes: Mistakes, advice: Advice, forgiving: bool) -> float:
    """(weight that says 1) / (weight that voted), or 1 if no weight voted."""
    if None in advice:
        voted = [said is not None for said in advice]
        mistakes, advice = tuple(compress(mistakes, voted)), tuple(compress(advice, voted))
    weights = relative_weights(factor, mistakes, min(mistakes, default=0) if forgiving else 0)
    total = sum(weights)
    return sum(compress(weights, advice)) / total if total else 1.0


def ln(x: Fraction) -> float:
    """The natural logarithm, precise near 1 too, with ln 0 = −∞."""
    if not x:
        return -math.inf
    return math.log1p(x - 1) if x > 0.5 else math.log(x)


def exact_total(beta: Fraction, mistakes: Sequence[int], best: int = 0) -> Fraction:
    """The total weight, in units of β^best."""
    levels = Counter(mistakes).items()
    return sum((count * beta ** (m - best) for m, count in levels), Fraction(0))
