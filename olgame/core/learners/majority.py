"""Halving, Weighted Majority and Randomized Weighted Majority, with their bounds.

Source: Littlestone and Warmuth, "The Weighted Majority Algorithm" (1994).
The state of each is the tuple of the experts' mistakes, and a weight is β^mistakes.
"""

from fractions import Fraction
from math import log, log2

from olgame.core.advice import Advice, Mistakes
from olgame.core.bounds import NO_PERFECT_EXPERT, PEEKING, Bound, Tally
from olgame.core.learners.base import Multiplicative
from olgame.core.weights import ln, ones_win, relative_weights, share_of_ones


class BetaWeighted(Multiplicative):
    """What the three share: the weights, and a proof that squeezes their total, W."""

    ln_shrink: float  # each unit of the learner's loss lowers ln W by at least this much

    def __init__(self, beta: Fraction = Fraction(1, 2)) -> None:
        self.beta = beta
        self.epsilon = 1 - beta
        self.forgiving = beta > 0
        self.ln_penalty = -ln(beta)  # ln(1/β)

    def factor(self, experts: int, round_number: int) -> float:
        return float(self.beta)

    def weights(self, state: Mistakes) -> list[float]:
        return relative_weights(float(self.beta), state, min(state) if self.forgiving else 0)

    def squeeze(self, tally: Tally, formula: str, reason: str = "") -> Bound:
        """Floor β^m ≤ W ≤ ceiling N·exp(−M·ln_shrink), solved for M."""
        if not self.ln_shrink:
            return Bound(None, formula, "at β = 1 no weight ever falls")
        if tally.m and not self.forgiving:
            return Bound(None, formula, NO_PERFECT_EXPERT)
        floor_depth = tally.m * self.ln_penalty if tally.m else 0
        return Bound((log(tally.N) + floor_depth) / self.ln_shrink, formula, reason)

    def settings(self) -> dict[str, str | int | float]:
        return {"beta": str(self.beta)}

    def __str__(self) -> str:
        return f"{self.title}, β = {self.beta}" if self.takes else self.title


class WeightedMajority(BetaWeighted):
    """Says what the heavier side says.

    >>> learner = WeightedMajority()
    >>> learner.predict((0, 1, 2), (0, 1, 1))  # weight 1 against 1/2 + 1/4
    0
    >>> round(learner.bounds(Tally(N=4, m=1, t=4))["wm"].value, 6)
    7.228263
    """

    name = "wm"
    title = "Weighted Majority"
    takes: tuple[str, ...] = ("beta", "epsilon")
    pseudocode: tuple[str, ...] = (
        "give every expert weight 1",
        "each round:",
        "    add up the weight that says 0 and the weight that says 1",
        "    predict the heavier side (a tie says 1)",
        "    multiply the weight of each wrong expert by β",
    )
    theorem = "For β < 1, M ≤ (ln N + m ln(1/β)) / ln(2/(1+β)). At β = 1/2: 2.41 (m + log₂ N)."

    def __init__(self, beta: Fraction = Fraction(1, 2)) -> None:
        super().__init__(beta)
        # When it errs, at least half of the weight was wrong and is multiplied by β.
        self.shrink = (1 + beta) / 2
        self.ln_shrink = -ln(self.shrink)

    def predict(self, state: Mistakes, advice: Advice) -> int:
        return int(ones_win(self.beta, state, advice))

    def bounds(self, tally: Tally) -> dict[str, Bound]:
        return {
            "wm": self.squeeze(tally, "(ln N + m ln(1/β)) / ln(2/(1+β))"),
            "wm_simple": self._simple_bound(tally),
        }

    def _simple_bound(self, tally: Tally) -> Bound:
        formula, epsilon = "2 ln N / ε + 2(1+ε) m", float(self.epsilon)
        if not epsilon:
            return Bound(None, formula, "at ε = 0 no weight ever falls")
        value = 2 * log(tally.N) / epsilon + 2 * (1 + epsilon) * tally.m
        proved = self.ln_penalty <= epsilon + epsilon**2
        return Bound(value, formula, "" if proved else "it needs ε = 1 − β up to about 0.68")


class Halving(WeightedMajority):
    """Weighted Majority with β = 0: only the experts with no mistake vote.

    >>> Halving().bounds(Tally(N=8, m=0, t=0))["halving"].value
    3.0
    """

    name = "halving"
    title = "Halving"
    takes = ()
    pseudocode = (
        "put every expert in the version space",
        "each round:",
        "    let the version space vote",
        "    predict its majority (a tie says 1)",
        "    remove each wrong expert, even if the prediction was right",
    )
    theorem = "If some expert is never wrong, M ≤ log₂ N."

    def __init__(self) -> None:
        super().__init__(beta=Fraction(0))

    def bounds(self, tally: Tally) -> dict[str, Bound]:
        return {"halving": Bound(log2(tally.N), "log₂ N", NO_PERFECT_EXPERT if tally.m else "")}

    def settings(self) -> dict[str, str | int | float]:
        return {}


class RandomizedWeightedMajority(BetaWeighted):
    """Says 1 with the probability that is the share of the weight that says 1.

    >>> RandomizedWeightedMajority().predict((0, 1, 1), (1, 0, 1))
    0.75
    """

    name = "rwm"
    title = "Randomized Weighted Majority"
    takes = ("beta", "epsilon", "seed")
    randomized = True
    pseudocode = (
        "give every expert weight 1",
        "each round:",
        "    p = the share of the weight that says 1",
        "    predict 1 with probability p",
        "    multiply the weight of each wrong expert by β",
    )
    theorem = "For β < 1 and a hidden coin, M ≤ (ln N + m ln(1/β)) / ε, where ε = 1 − β."

    def __init__(self, beta: Fraction = Fraction(1, 2), seed: int = 0) -> None:
        super().__init__(beta)
        self.seed = seed
        # A loss F is the share of the weight that was wrong, so W becomes W(1 − εF) ≤ W e^(−εF).
        self.ln_shrink = float(self.epsilon)

    def predict(self, state: Mistakes, advice: Advice) -> float:
        return share_of_ones(float(self.beta), state, advice, self.forgiving)

    def bounds(self, tally: Tally) -> dict[str, Bound]:
        return {"rwm": self.squeeze(tally, "(ln N + m ln(1/β)) / ε", PEEKING if tally.peek else "")}

    def settings(self) -> dict[str, str | int | float]:
        return {**super().settings(), "seed": self.seed}
