"""Binomial Weights.

Source: Cesa-Bianchi, Freund, Helmbold and Warmuth, "On-line Prediction and Conversion
Strategies" (1996).
"""

from typing import ClassVar

from olgame.common import limits
from olgame.common.errors import OlgameError
from olgame.rules.advice import Advice, Mistakes, count_mistakes
from olgame.rules.bounds import Bound, Tally
from olgame.rules.learner import Algorithm, Figure, Pseudocode
from olgame.rules.position import Rules
from olgame.rules.value.volume import binomials, spares_of, volume_bound
from olgame.rules.weights import Weights


class Binomial(Algorithm):
    def start(self, experts: int) -> Mistakes:
        return (0,) * experts

    def predict(self, state: Mistakes, advice: Advice) -> int:
        weight_for_0, weight_for_1 = self.weigh(state).on_each_side(advice)
        return 1 if weight_for_1 >= weight_for_0 else 0

    def update(self, state: Mistakes, advice: Advice, label: int) -> Mistakes:
        return count_mistakes(state, advice, label)

    def weigh(self, state: Mistakes) -> Weights:
        # q is the most mistakes that the volume still allows. With k to spare, weigh C(q, k).
        choose = binomials(self.q(state), self.budget)
        return Weights([choose[self.budget - m] if m <= self.budget else 0 for m in state])

    theorem = "With budget b, M ≤ the largest q for which N · (C(q, 0) + … + C(q, b)) ≥ 2^q."
    proof = "binomial"

    def bounds(self, tally: Tally) -> dict[str, Bound]:
        """At q = 3, one expert with a mistake to spare outweighs two with none.

        >>> Binomial(budget=1).weigh((0, 0, 1, 2)).each
        [3, 3, 1, 0]
        >>> Binomial(budget=1).bounds(Tally(N=16, m=0, t=0))["binomial"].value
        7
        """
        return {"binomial": Bound(self.q(self.start(tally.N)), "q at the start")}

    # How the game shows it and sets it up.

    name = "binomial"
    title = "Binomial Weights"
    symmetric = needs_puzzle = True
    figures: ClassVar = {
        "q": Figure("the largest j with V(j) ≥ 2^j", lambda learner, now: learner.q(now.state)),
        "Q": Figure("q at the start", lambda learner, now: learner.q(learner.start(now.tally.N))),
    }
    pseudocode = Pseudocode(
        start="give every expert the whole budget to spare",
        vote="with q from the volume, weigh k to spare as C(q, k)",
        predict="predict the heavier side (a tie says 1)",
        update="take one from what each wrong expert has to spare",
    )

    def __init__(self, budget: int = 0) -> None:
        self.budget = budget

    def facing(self, rules: Rules) -> "Binomial":
        if rules.budget is None:
            raise OlgameError("binomial needs a budget: it weighs the mistakes left to spare")
        limits.check_count(rules.budget, limits.BINOMIAL_BUDGET, "mistakes in binomial's budget")
        return Binomial(rules.budget)

    def q(self, state: Mistakes) -> int:
        return volume_bound(spares_of(state, self.budget))

    def most_to_come(self, state: Mistakes) -> int:
        return self.q(state)
