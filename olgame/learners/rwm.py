"""Randomized Weighted Majority.

Source: Littlestone and Warmuth, "The Weighted Majority Algorithm" (1994).
"""

from olgame.core.advice import Advice
from olgame.core.bounds import PEEKING, Bound, Moment, ProofLine, Tally, conclusion
from olgame.core.learner import Pseudocode
from olgame.core.words import from_log, points
from olgame.learners.multiplicative import BetaWeighted
from olgame.learners.weights import Exponents, multiply_wrong_by_beta, share_saying_one


class RandomizedWeightedMajority(BetaWeighted):
    def start(self, experts: int) -> Exponents:
        # A weight β^k is kept as its exponent k, so that it never underflows. All start at 1.
        return (0,) * experts

    def predict(self, state: Exponents, advice: Advice) -> float:
        # The answer is the chance of saying 1. The game tosses the coin.
        return share_saying_one(self.beta, state, advice)

    def update(self, state: Exponents, advice: Advice, label: int) -> Exponents:
        # Each wrong expert's weight goes from β^k to β^(k+1), whatever the coin said.
        return multiply_wrong_by_beta(state, advice, label)

    theorem = "For β < 1 and a hidden coin, M ≤ (ln N + m ln(1/β)) / ε, where ε = 1 − β."

    def bounds(self, tally: Tally) -> dict[str, Bound]:
        """At β = 1/2, weights 1 and 1/2 out of 2 say 1, and the bound is 1.39 m + 2 ln N.

        >>> RandomizedWeightedMajority().predict((0, 1, 1), advice=(1, 0, 1))
        0.75
        >>> round(RandomizedWeightedMajority().bounds(Tally(N=4, m=1, t=4))["rwm"].value, 6)
        4.158883
        """
        reason = PEEKING if tally.peek else ""
        return {"rwm": self.solved_for_loss(tally, "(ln N + m ln(1/β)) / ε", reason)}

    def proof(self, now: Moment) -> list[ProofLine]:
        ceiling = self.squeeze(now).ceiling
        return [
            self.weight_line(now),
            seen_coin_line("W ≤ N e^(−εM)")
            if ceiling is None
            else ProofLine(
                "Ceiling",
                f"W ≤ N e^(−εM) = {now.tally.N}·e^(−{self.epsilon} × {points(now.M)}) "
                f"= {from_log(ceiling)}",
                "A round's loss F is the share of W that was wrong, so it multiplies W by "
                "1 − εF ≤ e^(−εF), where ε = 1 − β; the Fs add up to M.",
            ),
            self.floor_line(now),
            conclusion(
                self.main_bound(now.tally),
                "Floor ≤ ceiling says β^m ≤ N e^(−εM); take logs and solve for M.",
            ),
        ]

    # How the game shows it.

    name = "rwm"
    title = "Randomized Weighted Majority"
    takes = ("beta", "epsilon", "seed")
    randomized = True
    pseudocode = Pseudocode(
        start="give every expert weight 1",
        vote="p = the share of the weight that says 1",
        predict="predict 1 with probability p",
        update="multiply each wrong expert's weight by β",
    )


def seen_coin_line(claim: str) -> ProofLine:
    return ProofLine(
        "Ceiling",
        claim,
        "This needs the loss to be the share of W that was wrong; once you see "
        "the coin, the loss can be 1 however little of W is wrong.",
        holds=False,
    )
