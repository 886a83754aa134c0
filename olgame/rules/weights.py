"""The experts' weights, exactly. The screen, the working and the proofs all read them here."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import MIN_EMIN, Decimal, localcontext
from fractions import Fraction
from functools import cached_property, lru_cache, total_ordering
from itertools import compress, repeat
from operator import eq, itemgetter
from typing import Any

from olgame.common.words import large_number, plural
from olgame.formulas import Number, arithmetic
from olgame.rules.advice import Advice

Exponents = tuple[int, ...]
Levels = list[tuple[int, int]]  # a sum of terms count·β^k, as (k, count) with the least k first
_FEW = 16  # weights, which are quicker to add than to count
_HIGHEST_WRITTEN = 60  # a higher power of β is no help as a fraction


class Weights:
    """
    >>> Weights([3, 3, 1]).on_each_side(advice=(1, 0, 1))
    [3, 4]
    """

    def __init__(self, each: Sequence[Number]) -> None:
        self.each = each

    def of(self, expert: int) -> Number:
        return self.each[expert]

    def total(self, experts: Iterable[int] | None = None) -> Number:
        """Of these experts together, or else of them all."""
        return arithmetic.total(self.each if experts is None else [self.each[i] for i in experts])

    def relative(self) -> list[float]:
        """As floats, measured against the heaviest so that none that matters underflows."""
        heaviest = max(self.each) or 1
        return [arithmetic.ratio(weight, heaviest) for weight in self.each]

    def on_each_side(self, advice: Advice) -> list[Any]:
        """The weight that says 0, and the weight that says 1. The two compare exactly."""
        sides = ([i for i, said in enumerate(advice) if said == label] for label in (0, 1))
        for_0, for_1 = map(self.total, sides)
        return [for_0, for_1 if arithmetic.compare(for_0, for_1) else for_0]

    def vote(self, advice: Advice, tie: float, randomized: bool) -> float:
        """The chance of 1, if an expert is drawn by weight. Otherwise the heavier side."""
        for_0, for_1 = self.on_each_side(advice)
        if randomized and (for_0 or for_1):
            return arithmetic.ratio(for_1, arithmetic.add(for_0, for_1))
        return tie if for_0 == for_1 else int(for_1 > for_0)

    def captions(self, advice: Advice) -> list[str] | None:
        """Those two in words, if they are easy to read."""
        sides = self.on_each_side(advice)
        if set(self.each) <= {0, 1}:
            return [f"has {plural(votes, 'vote')}" for votes in sides]
        texts = list(map(_short, sides))
        return [f"has weight {text}" for text in texts] if all(texts) else None

    def written(self, expert: int, width: int) -> str:
        """As a student would write it, or "" if that does not fit."""
        weight = self.each[expert]
        texts = arithmetic.written(weight, 3), arithmetic.in_digits(weight, 3).lstrip("0")
        return next((text for text in texts if len(text) <= width), "")

    def written_total(self) -> str:
        """The sum, term by term, or "" if that would be no help."""
        return ""


class Powers(Weights):
    """Each weight is β^k. Only k is kept, so that no weight underflows and no tie is rounded.

    >>> for_0, for_1 = Powers(Fraction(1, 2), (0, 0, 5000)).on_each_side(advice=(1, 0, 0))
    >>> for_1 >= for_0, for_0 >= for_1
    (False, True)
    """

    def __init__(self, beta: Fraction | float, exponents: Exponents) -> None:
        self.beta, self.exponents = beta, exponents

    def of(self, expert: int) -> Number:
        return arithmetic.power(arithmetic.as_number(self.beta), self.exponents[expert])

    def total(self, experts: Iterable[int] | None = None) -> Number:
        chosen = self.exponents if experts is None else [self.exponents[i] for i in experts]
        beta = arithmetic.as_number(self.beta)
        powers = {k: arithmetic.power(beta, k) for k in set(chosen)}
        if len(chosen) <= _FEW:
            return arithmetic.total([powers[k] for k in chosen])
        levels = Counter(chosen).items()
        return arithmetic.total([arithmetic.multiply(count, powers[k]) for k, count in levels])

    def relative(self) -> list[float]:
        beta, unit = float(self.beta), min(self.exponents, default=0) if self.beta else 0
        return [beta ** (k - unit) for k in self.exponents]

    def share_saying_one(self, advice: Advice) -> float:
        """Of the weight that voted. It is 1 if none did."""
        if None in advice:
            voted = [said is not None for said in advice]
            voters = Powers(self.beta, tuple(compress(self.exponents, voted)))
            return voters.share_saying_one(tuple(compress(advice, voted)))
        weights = self.relative()
        total = sum(weights)
        return sum(compress(weights, advice)) / total if total else 1.0

    def on_each_side(self, advice: Advice) -> list[Any]:
        zeros = compress(self.exponents, map(eq, advice, repeat(0)))  # a blank says neither
        ones = compress(self.exponents, advice)
        power = _table_of_powers(float(self.beta))
        try:
            weights = itemgetter(*self.exponents)(power) if len(self.exponents) > 1 else ()
        except KeyError:  # as in a very long game
            weights = ()
        if not weights or None in advice:
            return [PowerSum(self.beta, zeros), PowerSum(self.beta, ones)]
        for_one = sum(compress(weights, advice))
        for_zero = sum(weights) - for_one
        return [PowerSum(self.beta, zeros, for_zero), PowerSum(self.beta, ones, for_one)]

    def captions(self, advice: Advice) -> list[str] | None:
        if not self.beta:
            return Weights([int(k == 0) for k in self.exponents]).captions(advice)
        if isinstance(self.beta, float) or max(self.exponents) > _HIGHEST_WRITTEN:
            return None
        texts = [_short(side.exact()) for side in self.on_each_side(advice)]
        return [f"has weight {text}" for text in texts] if all(texts) else None

    def written(self, expert: int, width: int) -> str:
        k = self.exponents[expert]
        if isinstance(self.beta, float):
            return ""
        if k <= _HIGHEST_WRITTEN or self.beta in (0, 1):
            exact = self.beta**k
            decimal = f"{float(exact):.{max(width - 1, 1)}f}".strip("0")
            for text in (str(exact), decimal if exact * 100 >= 1 else ""):
                if 0 < len(text) <= width:
                    return text
        return f"β^{k}"

    def written_total(self) -> str:
        if isinstance(self.beta, float):
            return ""
        terms = []
        for k, count in sorted(Counter(self.exponents).items()):
            weight = self.written(self.exponents.index(k), 7)
            terms.append(" + ".join([weight] * count) if count <= 2 else f"{count}×{weight}")
            if len(terms) > 4 or (len(" + ".join(terms)) > 42 and terms[1:]):
                return " + ".join([*terms[:-1], "…"])
        return " + ".join(terms)


@total_ordering
class PowerSum:
    """The sum of some powers of β."""

    def __init__(self, beta: Fraction | float, exponents: Iterable[int], rough: float = 0) -> None:
        """`rough` is its value as a float, if that is known. Most votes need nothing more."""
        self.beta, self._exponents, self.rough = beta, exponents, rough

    @cached_property
    def counts(self) -> Counter[int]:
        return Counter(self._exponents)

    def _plainly_differs_from(self, other: "PowerSum") -> bool:
        return abs(self.rough - other.rough) > 1e-9 * (self.rough + other.rough) + 1e-290

    def __ge__(self, other: "PowerSum") -> bool:
        if self._plainly_differs_from(other):
            return self.rough > other.rough
        if not self.beta:
            return self.counts[0] >= other.counts[0]
        # Experts with equal exponents weigh the same, so those on opposite sides cancel.
        ours, theirs = self.counts.get, other.counts.get
        exponents = sorted(self.counts.keys() | other.counts.keys())
        levels = [(k, net) for k in exponents if (net := ours(k, 0) - theirs(k, 0))]
        return not levels or _at_least_zero(Fraction(self.beta), levels)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PowerSum) or self._plainly_differs_from(other):
            return False
        return self >= other and other >= self

    def __gt__(self, other: "PowerSum") -> bool:
        return not other >= self

    def exact(self, unit: int = 0) -> Fraction:
        """As a fraction, in units of β^unit."""
        terms = (count * Fraction(self.beta) ** (k - unit) for k, count in self.counts.items())
        return sum(terms, Fraction(0))


@lru_cache(maxsize=32)
def _table_of_powers(beta: float) -> dict[int, float]:
    return {k: beta**k for k in range(1000)}


def _short(weight: Number) -> str:
    """The exact value, if it is easy to read."""
    if isinstance(weight, Decimal) or (weight.denominator > 1 and weight > 10**6):
        return ""
    if weight.denominator == 1:
        return large_number(int(weight))
    if weight.denominator <= 4 or weight.denominator in (8, 16, 32, 64):
        return str(weight)
    return f"{float(weight):.7g}" if 100 % weight.denominator == 0 else ""


def ln(x: Fraction) -> float:
    """The natural logarithm, precise near 1 too, with ln 0 = −∞."""
    if not x:
        return -math.inf
    return math.log1p(x - 1) if x > 0.5 else math.log(x)


def _at_least_zero(beta: Fraction, levels: Levels) -> bool:
    """Try floats, then long decimals, then whole numbers: each is slower than the one before."""
    least = levels[0][0]
    roundings = levels[-1][0] - least + len(levels) + 10
    factor = float(beta)
    terms = [count * factor ** (k - least) for k, count in levels]
    if abs(estimate := sum(terms)) > 1e-15 * roundings * sum(map(abs, terms)):
        return estimate > 0

    if beta.denominator > 100:
        for digits in (60, 600):
            with localcontext(prec=digits, Emin=MIN_EMIN):
                close = Decimal(beta.numerator) / beta.denominator
                parts = [count * close ** (k - least) for k, count in levels]
                total, size = sum(parts, Decimal()), sum(part.copy_abs() for part in parts)
                if abs(total) > Decimal(roundings).scaleb(2 - digits) * size:
                    return total > 0

    margin, last = 0, least  # the sum so far, times the denominator of its last power of β
    for k, count in levels:
        if not margin:
            least = last = k  # everything heavier cancelled, so keep the powers small
        margin = margin * beta.denominator ** (k - last) + count * beta.numerator ** (k - least)
        last = k
    return margin >= 0
