"""Follow the Leader: the obvious learner, and the one that the others are measured against."""

from olgame.core.advice import Advice, Mistakes
from olgame.core.bounds import Bound, Tally
from olgame.core.learners.base import Player


class Leader(Player):
    """Says what the first of the experts with the fewest mistakes says.

    >>> Leader().predict((1, 0, 0), (1, 0, 1))
    0
    """

    name = "leader"
    title = "Follow the Leader"
    pseudocode = (
        "count each expert's mistakes",
        "each round:",
        "    find the first expert with the fewest",
        "    predict what that expert says",
        "    add a mistake to each wrong expert",
    )
    theorem = "M ≤ N (m+1) − 1: each mistake may cost just one expert one mistake."

    def predict(self, state: Mistakes, advice: Advice) -> int:
        votes = [(m, said) for m, said in zip(state, advice, strict=True) if said is not None]
        return min(votes, key=lambda vote: vote[0], default=(0, 1))[1]

    def weights(self, state: Mistakes) -> list[float]:
        leader = state.index(min(state))
        return [float(expert == leader) for expert in range(len(state))]

    def bounds(self, tally: Tally) -> dict[str, Bound]:
        return {"leader": Bound(tally.N * (tally.m + 1) - 1, "N (m+1) − 1")}
