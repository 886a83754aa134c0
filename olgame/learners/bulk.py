"""Many votes at once, in NumPy. Property tests hold these equal to the learners' own."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from olgame.core.advice import Advice, Mistakes
from olgame.learners.multiplicative import Multiplicative

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger]
Bools = NDArray[np.bool_]
_UNDERFLOW = -746  # e to this power is 0.0


def powers(factor: float, gaps: Ints) -> Floats:
    """factor^gaps. A look-up is several times quicker than a power."""
    widest = int(gaps.max())
    if widest <= 64:  # products are exact wherever they can be, which np.power does not promise
        return np.take(np.cumprod([1.0] + [factor] * widest), gaps, mode="clip")
    if factor < 1:  # past this every power is 0, so a longer table would add nothing
        widest = min(widest, 2 + int(_UNDERFLOW / math.log(factor)) if factor else 1)
    if widest > gaps.size:
        return np.power(factor, gaps, dtype=np.float64)
    return np.take(factor ** np.arange(widest + 1.0), gaps, mode="clip")


def running_sums(first: NDArray[Any], rows: NDArray[Any]) -> NDArray[Any]:
    """`first`, and then it plus the rows so far.

    NumPy's cumsum goes down one column at a time. Adding whole rows, in several stretches at once,
    is some times quicker.
    """
    count, width = rows.shape
    length = math.isqrt(count) + 1
    sums = np.zeros((-(-(count + 1) // length) * length, width), first.dtype)
    sums[0], sums[1 : count + 1] = first, rows
    stretches = sums.reshape(-1, length, width)
    for row in range(1, length):
        stretches[:, row] += stretches[:, row - 1]
    stretches[1:] += stretches[:-1, -1].cumsum(axis=0, dtype=first.dtype)[:, None]
    return sums[: count + 1]


def decide(
    learner: Multiplicative,
    ones: Floats,
    total: Floats,
    gaps: Ints,
    case: Callable[..., tuple[Mistakes, Advice]],
) -> Floats:
    """Each p_one, from the weight that says 1 and the weight that voted.

    The weights were powers of `gaps`. A deterministic vote too close for floats goes back to
    the learner, with the mistakes and advice that `case` gives for its index.
    """
    if learner.randomized or learner.beta is None:
        return np.divide(ones, total, out=np.ones_like(ones), where=total > 0).clip(max=1)
    margin = 2 * ones - total
    says_one = (margin >= 0).astype(np.float64)
    experts, widest = gaps.shape[-1], int(gaps.max())
    denominator = learner.beta.denominator
    bits = (denominator.bit_length() - 1) * widest + experts.bit_length()
    if denominator.bit_count() > 1 or bits > 52:  # otherwise every float above was exact
        rounding = 1e-15 * (experts + widest) * total
        for index in np.argwhere(np.abs(margin) <= rounding).tolist():
            says_one[tuple(index)] = learner.predict(*case(*index))
    return says_one
