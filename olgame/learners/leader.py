"""Follow the Leader: the obvious learner, and the one that the others are measured against."""

from copy import copy
from typing import ClassVar

from olgame.rules.advice import Advice, Mistakes, count_mistakes
from olgame.rules.bounds import Bound, Moment, Tally
from olgame.rules.fast_path import ByLeader
from olgame.rules.learner import Algorithm, Figure, Pseudocode, Side
from olgame.rules.position import Rules


class Leader(Algorithm):
    def start(self, experts: int) -> Mistakes:
        return (0,) * experts

    def predict(self, state: Mistakes, advice: Advice) -> int:
        # Copy the first expert with the fewest mistakes, of those who give advice.
        votes = [(m, said) for m, said in zip(state, advice, strict=True) if said is not None]
        _, said = min(votes, key=lambda vote: vote[0], default=(0, 1))
        return said

    def update(self, state: Mistakes, advice: Advice, label: int) -> Mistakes:
        return count_mistakes(state, advice, label)

    theorem = "M ≤ N (m+1) − 1: each mistake may cost just one expert one mistake."
    proof = "leader"
    has_a_perfect_expert = False  # do the rules promise one?

    def bounds(self, tally: Tally) -> dict[str, Bound]:
        """The second expert leads. With four experts and m = 1, it may err seven times.

        >>> Leader().predict((1, 0, 0), advice=(1, 0, 1))
        0
        >>> Leader().bounds(Tally(N=4, m=1, t=9))["leader"].value
        7
        """
        formula = "N − 1" if self.has_a_perfect_expert else "N (m+1) − 1"
        return {"leader": Bound(tally.N * (tally.m + 1) - 1, formula)}

    def capped_mistakes(self, now: Moment) -> int:
        return sum(min(mistakes, now.tally.m + 1) for mistakes in now.expert_mistakes)

    # How the game shows it.

    name = "leader"
    title = "Follow the Leader"
    figures: ClassVar = {
        "C": Figure(
            "the experts' mistakes added up, counting at most m+1 for any one expert",
            capped_mistakes,
            whole=True,
        ),
        "V": Figure(
            "the size of the version space",
            lambda leader, now: now.expert_mistakes.count(0),
            whole=True,
        ),
    }
    pseudocode = Pseudocode(
        start="give every expert 0 mistakes",
        vote="find the first expert with the fewest",
        predict="predict what that expert says",
        update="add a mistake to each wrong expert",
    )

    def facing(self, rules: Rules) -> "Leader":
        """With a perfect expert, there is a simpler proof."""
        told = copy(self)
        told.has_a_perfect_expert = rules.budget == 0
        told.proof = "consistent" if told.has_a_perfect_expert else "leader"
        return told

    def fast_path(self) -> ByLeader:
        return ByLeader()

    def weights(self, state: Mistakes) -> list[float]:
        leader = state.index(min(state))
        return [float(expert == leader) for expert in range(len(state))]

    def sides(self, state: Mistakes, advice: Advice) -> tuple[Side, Side]:
        followed, ignored = Side(1, "has the leader's vote"), Side(0, "has no vote")
        return (ignored, followed) if self.predict(state, advice) else (followed, ignored)
