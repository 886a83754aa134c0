"""The Littlestone dimension of a set of hypotheses, each of which is one bit of an integer."""

from collections.abc import Collection

from olgame.core.errors import OlgameError

# The dimension can take exponential time, so one question may try only this many splits.
SPLIT_LIMIT = 20_000_000


class Littlestone:
    """`instances` holds, for each, the hypotheses that say 1 on it.

    >>> Littlestone([0b001, 0b011]).dimension(0b111)
    1
    """

    def __init__(self, instances: Collection[int]) -> None:
        self.instances = instances
        self._known: dict[tuple[int, int], bool] = {}
        self._splits_left = SPLIT_LIMIT

    def dimension(self, space: int) -> int:
        """The mistakes that can be forced on every deterministic learner: −1 if it is empty."""
        self._splits_left = SPLIT_LIMIT
        depth = space.bit_count().bit_length() - 1  # it is at most log₂ of the size
        while not self._shatters(space, depth, self.instances):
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
