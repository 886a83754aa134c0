"""Hedge. Source: Cesa-Bianchi and Lugosi, "Prediction, Learning, and Games" (2006), chapter 2."""

from math import exp, log, sqrt

from olgame.core.advice import Advice, Mistakes, count_mistakes
from olgame.core.bounds import PEEKING, Bound, Tally
from olgame.core.learners.base import Multiplicative
from olgame.core.weights import relative_weights, share_of_ones

History = tuple[int, Mistakes]  # rounds played, and each expert's mistakes


class Hedge(Multiplicative):
    """Randomized Weighted Majority with weights exp(−η·mistakes). Without `eta`, η falls with t.

    >>> round(Hedge(eta=1).predict((2001, (1000, 1001)), (1, 0)), 6)
    0.731059
    """

    name = "hedge"
    title = "Hedge"
    takes = ("eta", "seed")
    randomized = True
    pseudocode = (
        "in round t:",
        "    use a fixed η, or (anytime) η = √(8 ln N / t)",
        "    weigh each expert by exp(−η · all its mistakes so far)",
        "    p = the share of the weight that says 1",
        "    predict 1 with probability p",
    )
    theorem = "M ≤ m + ln N / η + η t / 8. Anytime: M ≤ m + √(2 t ln N) + √(ln N / 8)."

    def __init__(self, eta: float | None = None, seed: int = 0) -> None:
        self.eta, self.seed = eta, seed

    def factor(self, experts: int, round_number: int) -> float:
        return exp(-(self.eta or sqrt(8 * log(experts) / round_number)))

    def start(self, experts: int) -> History:
        return 0, (0,) * experts

    def predict(self, state: History, advice: Advice) -> float:
        played, mistakes = state
        factor = self.factor(len(mistakes), played + 1)
        return share_of_ones(factor, mistakes, advice, forgiving=True)

    def update(self, state: History, advice: Advice, label: int) -> History:
        return state[0] + 1, count_mistakes(state[1], advice, label)

    def state_after(self, rounds: int, mistakes: Mistakes) -> History:
        return rounds, mistakes

    def weights(self, state: History) -> list[float]:
        played, mistakes = state
        return relative_weights(self.factor(len(mistakes), played + 1), mistakes, min(mistakes))

    def bounds(self, tally: Tally) -> dict[str, Bound]:
        N, m, t, peek = tally
        if self.eta:
            value, formula = m + log(N) / self.eta + self.eta * t / 8, "m + ln N / η + η t / 8"
        else:
            value = m + sqrt(2 * t * log(N)) + sqrt(log(N) / 8)
            formula = "m + √(2t ln N) + √(ln N / 8)"
        return {"hedge": Bound(value, formula, PEEKING if peek else "")}

    def settings(self) -> dict[str, str | int | float]:
        return {"eta": self.eta or "anytime", "seed": self.seed}

    def __str__(self) -> str:
        return f"Hedge, η = {self.eta:.4g}" if self.eta else "Hedge, anytime η"
