"""Weighted Majority. Source: Littlestone and Warmuth, "The Weighted Majority Algorithm" (1994)."""

from fractions import Fraction
from math import log
from typing import ClassVar

from olgame.learners.shared import (
    BETA,
    EPSILON,
    TIE,
    UPDATE,
    WEIGHT_FIGURES,
    majority_path,
    weight_bound,
)
from olgame.rules.advice import Advice
from olgame.rules.bounds import Bound, Tally
from olgame.rules.fast_path import FastPath
from olgame.rules.learner import Algorithm, Pseudocode, Setting
from olgame.rules.weights import Exponents, Powers, ln


class WeightedMajority(Algorithm):
    """At β = 1/2, weight 1 outvotes 1/2 + 1/4.

    >>> WeightedMajority().predict((0, 1, 2), advice=(0, 1, 1))
    0
    """

    def start(self, experts: int) -> Exponents:
        # A weight β^k is kept as its exponent k, so that it stays exact. Each starts at β^0 = 1.
        return (0,) * experts

    def predict(self, state: Exponents, advice: Advice) -> float:
        weight_for_0, weight_for_1 = Powers(self.beta, state).on_each_side(advice)
        if weight_for_1 == weight_for_0:
            return self.tie  # which is 1, unless a course says otherwise
        return 1 if weight_for_1 > weight_for_0 else 0

    def update(self, state: Exponents, advice: Advice, label: int) -> Exponents:
        if self.on_mistake and self.predict(state, advice) == label:
            return state  # some courses change the weights only after a mistake
        # A wrong expert's weight goes from β^k to β^(k+1).
        return tuple([k if said == label else k + 1 for k, said in zip(state, advice, strict=True)])

    theorem = "For β < 1, M ≤ (ln N + m ln(1/β)) / ln(2/(1+β)). At β = 1/2: 2.41 (m + log₂ N)."
    proof = "wm"

    def bounds(self, tally: Tally) -> dict[str, Bound]:
        """At β = 1/2, the bound is 2.41 (1 + log₂ 4) here.

        >>> round(WeightedMajority().bounds(Tally(N=4, m=1, t=4))["wm"].value, 6)
        7.228263
        """
        return {"wm": majority_bound(self.beta, tally), "wm_simple": simple_bound(self.beta, tally)}

    # How the game shows it and searches it.

    name = "wm"
    title = "Weighted Majority"
    takes: ClassVar[tuple[Setting, ...]] = (BETA, EPSILON, TIE, UPDATE)
    beta: Fraction
    symmetric = True
    figures = WEIGHT_FIGURES
    pseudocode = Pseudocode(
        start="give every expert weight 1",
        vote="add up the weight that says 0, and that says 1",
        predict="predict the heavier side (a tie says 1)",
        update="multiply each wrong expert's weight by β",
    )

    def weigh(self, state: Exponents) -> Powers:
        return Powers(self.beta, state)

    def fast_path(self) -> FastPath:
        return majority_path(self.beta, self.tie, self.on_mistake)


def majority_bound(beta: Fraction, tally: Tally) -> Bound:
    return weight_bound(beta, -ln((1 + beta) / 2), tally, "(ln N + m ln(1/β)) / ln(2/(1+β))")


def simple_bound(beta: Fraction, tally: Tally) -> Bound:
    """A looser form of the same bound. Its proof is in wm_simple.toml."""
    formula, epsilon = "(2 ln N)/ε + 2(1+ε) m", float(1 - beta)
    if not epsilon:
        return Bound(None, formula, "at ε = 0 no weight ever falls")
    value = 2 * log(tally.N) / epsilon + 2 * (1 + epsilon) * tally.m
    proved = -ln(beta) <= epsilon + epsilon**2
    reason = "" if proved else "its usual proof needs ε = 1 − β ≤ 0.68"
    return Bound(value, formula, reason)
