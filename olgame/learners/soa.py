"""The Standard Optimal Algorithm.

Source: Littlestone, "Learning Quickly When Irrelevant Attributes Abound" (1988).
"""

from typing import ClassVar

from olgame.common.errors import OlgameError
from olgame.rules.advice import Advice, as_mask
from olgame.rules.bounds import NO_PERFECT_EXPERT, Bound, Tally
from olgame.rules.fast_path import ByValue
from olgame.rules.learner import Algorithm, Figure, Pseudocode, Side
from olgame.rules.position import Rules
from olgame.rules.value import value_of
from olgame.rules.value.effort import STEPS_TO_OPEN


class StandardOptimal(Algorithm):
    def start(self, experts: int) -> int:
        # The state is the version space, with one bit for each hypothesis.
        return (1 << experts) - 1

    def predict(self, state: int, advice: Advice) -> int:
        # If it is wrong, the other part is what remains. So side with the deeper part.
        if_0, if_1 = self._dimensions(state, advice)
        return 1 if if_1 >= if_0 else 0

    def _dimensions(self, state: int, advice: Advice) -> list[int]:
        """The Littlestone dimension of what each label would leave."""
        return [self.dimension(self.update(state, advice, label)) for label in (0, 1)]

    def update(self, state: int, advice: Advice, label: int) -> int:
        says_1 = as_mask(advice)
        return state & says_1 if label == 1 else state & ~says_1

    theorem = "If some hypothesis is never wrong, M ≤ the class's Littlestone dimension."
    proof = "soa"

    def bounds(self, tally: Tally) -> dict[str, Bound]:
        """Eight thresholds take three questions, but eight singletons only one mistake.

        >>> from olgame import HypothesisClass
        >>> for pool in (HypothesisClass("thresholds", 7), HypothesisClass("singletons", 8)):
        ...     learner = StandardOptimal().facing(Rules(pool, rounds=7, budget=0))
        ...     print(learner.bounds(Tally(N=8, m=0, t=0))["soa"].value)
        3
        1
        """
        value = self.dimension(self.start(tally.N))
        return {"soa": Bound(value, "Littlestone dim.", NO_PERFECT_EXPERT if tally.m else "")}

    # How the game shows it and sets it up.

    name = "soa"
    title = "Standard Optimal Algorithm"
    drops_experts = needs_puzzle = True
    votes_by_weight = False
    figures: ClassVar = {
        "D": Figure(
            "the version space's Littlestone dimension", lambda soa, now: soa.dimension(now.state)
        ),
        "d": Figure(
            "that of the whole class", lambda soa, now: soa.dimension(soa.start(now.tally.N))
        ),
    }
    pseudocode = Pseudocode(
        start="put every hypothesis in the version space",
        vote="split it by what each says on the instance",
        predict="follow the group of larger Littlestone dimension (a tie says 1)",
        update="keep the group that was right",
    )

    rules: Rules

    def dimension(self, space: int) -> int:
        return value_of(self.rules).dimension(space)

    def facing(self, rules: Rules) -> "StandardOptimal":
        panel = rules.panel
        if not panel.instances or rules.budget != 0:
            raise OlgameError(
                "soa plays only on a pool with budget 0: it must know every instance "
                "in advance, and that some expert is never wrong"
            )
        learner = StandardOptimal()
        learner.rules = rules
        with value_of(rules).effort.allowing(STEPS_TO_OPEN):  # refuse now, and not mid-game
            learner.dimension(learner.start(panel.size))
        return learner

    def fast_path(self) -> ByValue:
        return ByValue()

    def weights(self, state: int) -> list[float]:
        return [float(state >> expert & 1) for expert in range(self.rules.panel.size)]

    def sides(self, state: int, advice: Advice) -> tuple[Side, Side]:
        depths = self._dimensions(state, advice)
        total = sum(max(depth, 0) for depth in depths) or 1
        zeros, ones = (
            Side(depth / total, f"has dimension {depth}") if depth >= 0 else Side(0, "has nobody")
            for depth in depths
        )
        return zeros, ones

    def ties(self, state: int, advice: Advice) -> bool:
        if_0, if_1 = self._dimensions(state, advice)
        return if_0 == if_1
