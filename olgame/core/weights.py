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
    mistakes, advice = _voters(mistakes, advice)
    if not beta:
        return 2 * list(compress(mistakes, advice)).count(0) >= mistakes.count(0)
    # Experts with equal mistakes weigh the same, so opposite votes among them cancel.
    ones = Counter(compress(mistakes, advice))
    net_votes = [(m, 2 * ones.get(m, 0) - count) for m, count in Counter(mistakes).items()]
    levels = sorted([level for level in net_votes if level[1]])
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
    mistakes, advice = _voters(mistakes, advice)
    weights = relative_weights(factor, mistakes, min(mistakes, default=0) if forgiving else 0)
    total = sum(weights)
    return sum(compress(weights, advice)) / total if total else 1.0


def _voters(mistakes: Mistakes, advice: Advice) -> tuple[Mistakes, Advice]:
    if None not in advice:
        return mistakes, advice
    voted = [said is not None for said in advice]
    return tuple(compress(mistakes, voted)), tuple(compress(advice, voted))


def ln(x: Fraction) -> float:
    """The natural logarithm, precise near 1 too, with ln 0 = −∞."""
    if not x:
        return -math.inf
    return math.log1p(x - 1) if x > 0.5 else math.log(x)


def exact_total(beta: Fraction, mistakes: Sequence[int], best: int = 0) -> Fraction:
    """The total weight, in units of β^best."""
    levels = Counter(mistakes).items()
    return sum((count * beta ** (m - best) for m, count in levels), Fraction(0))
