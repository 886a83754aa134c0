"""The Standard Optimal Algorithm.

Source: Littlestone, "Learning Quickly When Irrelevant Attributes Abound" (1988).
The state is the version space, as a set of bits.
"""

from collections.abc import Collection

from olgame.core.advice import Advice, as_mask
from olgame.core.bounds import NO_PERFECT_EXPERT, Bound, Tally
from olgame.core.errors import OlgameError
from olgame.core.learners.base import Player
from olgame.core.panels import Panel, Pool

# The dimension can take exponential time, so one question may try only this many splits.
SPLIT_LIMIT = 20_000_000


class StandardOptimal(Player):
    """Says the label that leaves the adversary with less if it turns out to be wrong.

    >>> StandardOptimal().facing(Pool(["100", "010", "001"]), budget=0).dimension(0b111)
    1
    """

    name = "soa"
    title = "Standard Optimal Algorithm"
    pseudocode = (
        "put every hypothesis in the version space",
        "each round:",
        "    split the version space by what it says on the instance",
        "    predict the part with the larger Littlestone dimension (a tie says 1)",
        "    keep the part that was right",
    )
    theorem = "If some hypothesis is never wrong, M ≤ the pool's Littlestone dimension."

    def __init__(self, instances: Collection[int] = (), experts: int = 0) -> None:
        self._instances, self._experts = instances, experts
        self._known: dict[tuple[int, int], bool] = {}
        self._splits_left = SPLIT_LIMIT

    def facing(self, panel: Panel, budget: int | None) -> "StandardOptimal":
        if not isinstance(panel, Pool) or budget != 0:
            raise OlgameError(
                "soa plays only on a pool with budget 0: it must know every instance "
                "in advance, and that some expert is never wrong"
            )
        if self._instances is panel.masks:
            return self
        learner = StandardOptimal(panel.masks, panel.size)
        learner.dimension(learner.start(panel.size))  # refuse too hard a pool now, not mid-game
        return learner

    def start(self, experts: int) -> int:
        return (1 << experts) - 1

    def predict(self, state: int, advice: Advice) -> int:
        if_zero, if_one = self.dimensions(state, advice)
        return int(if_one >= if_zero)

    def dimensions(self, state: int, advice: Advice) -> tuple[int, int]:
        """Of the part that says 0, and of the part that says 1."""
        ones = state & as_mask(advice)
        return self.dimension(state ^ ones), self.dimension(ones)

    def update(self, state: int, advice: Advice, label: int) -> int:
        return state & as_mask(advice) if label else state & ~as_mask(advice)

    def weights(self, state: int) -> list[float]:
        return [float(state >> expert & 1) for expert in range(self._experts)]

    def bounds(self, tally: Tally) -> dict[str, Bound]:
        value = self.dimension(self.start(tally.N))
        return {"soa": Bound(value, "Littlestone dim.", NO_PERFECT_EXPERT if tally.m else "")}

    def dimension(self, space: int) -> int:
        """The mistakes that can be forced on every deterministic learner: −1 if it is empty."""
        self._splits_left = SPLIT_LIMIT
        depth = space.bit_count().bit_length() - 1  # it is at most log₂ of the size
        while not self._shatters(space, depth, self._instances):
            depth -= 1
        return depth

    def _shatters(self, space: int, depth: int, instances: Collection[int]) -> bool:
        """Is there a tree of questions, `depth` deep, in which both answers stay possible?"""
        if depth <= 0:
            return True
        if (space, depth) not in self._known:
            self._splits_left -= len(instances)
            if self._splits_left < 0:
                raise OlgameError(
                    f"this pool's Littlestone dimension is past the limit of {SPLIT_LIMIT:,} steps"
                )
            splits = {space & instance for instance in instances} - {0, space}
            parts = [sorted((ones, space ^ ones), key=int.bit_count) for ones in splits]
            parts.sort(key=lambda pair: -pair[0].bit_count())  # even splits first
            self._known[space, depth] = any(
                self._shatters(small, depth - 1, splits)
                and self._shatters(large, depth - 1, splits)
                for small, large in parts
                if small.bit_count() >= 2 ** (depth - 1)
            )
        return self._known[space, depth]
