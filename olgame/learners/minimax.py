"""The minimax learner, the best of all that say 0 or 1.

Source: Cesa-Bianchi, Freund, Helmbold and Warmuth, "On-line Prediction and Conversion
Strategies" (1996).
"""

from olgame.learners.by_value import (
    VALUE_FIGURES,
    told_the_rules,
    value_as_bound,
    value_for,
    values_left,
)
from olgame.rules.advice import Advice
from olgame.rules.bounds import Bound, Tally
from olgame.rules.fast_path import ByValue
from olgame.rules.learner import Algorithm, Pseudocode, Side
from olgame.rules.position import Position, Rules


class Minimax(Algorithm):
    def start(self, experts: int) -> Position:
        # It needs all of the position: the rules, the experts' mistakes and the round.
        return self.rules.start()

    def predict(self, state: Position, advice: Advice) -> int:
        # A mistake costs 1, on top of the value that is left after it. So never be wrong
        # about the label that leaves more.
        stakes = value_for(self).stakes(state, advice)
        return 1 if stakes.cost(1) <= stakes.cost(0) else 0

    def update(self, state: Position, advice: Advice, label: int) -> Position:
        return state.after(advice, label)

    theorem = "M ≤ the game's value, and no deterministic learner can promise less."
    proof = "minimax"

    def bounds(self, tally: Tally) -> dict[str, Bound]:
        """Weighted Majority can be made to err 6 times here.

        >>> from olgame import Free, Puzzle
        >>> learner = Puzzle(Minimax(), Free(5), rounds=7, budget=1).algorithm
        >>> learner.bounds(Tally(N=5, m=0, t=0))["minimax"].value
        4
        """
        return {"minimax": value_as_bound(self, tally)}

    # How the game shows it and sets it up.

    name = "minimax"
    title = "Minimax"
    needs_puzzle = True
    figures = VALUE_FIGURES
    pseudocode = Pseudocode(
        start="learn the rules, the rounds and the budget",
        vote="work out the value that each label would leave",
        predict="predict the label that leaves more (a tie says 1)",
        update="add a mistake to each wrong expert",
    )

    rules: Rules

    def facing(self, rules: Rules) -> Algorithm:
        return told_the_rules(self, rules)

    def sides(self, state: Position, advice: Advice) -> tuple[Side, Side]:
        return values_left(self, state, advice)

    def fast_path(self) -> ByValue:
        return ByValue()

    def ties(self, state: Position, advice: Advice) -> bool:
        return len(set(value_for(self).stakes(state, advice).after)) == 1
