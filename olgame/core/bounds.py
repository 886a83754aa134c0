"""What a theorem is told about a game, and what it answers."""

from dataclasses import dataclass
from typing import NamedTuple

TOLERANCE = 1e-6  # two scores this close are the same score


class Tally(NamedTuple):
    """All that a bound depends on, in the letters that the theorems use."""

    N: int  # experts
    m: int  # mistakes of the best expert
    t: int  # rounds played
    peek: bool = False


@dataclass(frozen=True, slots=True)
class Bound:
    """A limit on the learner's mistakes. With a `reason`, its premise fails for that reason."""

    value: float | None
    formula: str
    reason: str = ""

    @property
    def applies(self) -> bool:
        return not self.reason

    @property
    def in_force(self) -> float | None:
        """The value, if the bound applies."""
        return self.value if self.applies else None

    def passed_by(self, mistakes: float) -> bool:
        return self.value is not None and mistakes > self.value + TOLERANCE


NO_PERFECT_EXPERT = "no expert is perfect any more"
PEEKING = "the adversary sees the coin first"
