"""What a theorem is told about a game, and what it answers."""

from dataclasses import dataclass
from typing import NamedTuple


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


NO_PERFECT_EXPERT = "no expert is perfect any more"
PEEKING = "the adversary sees the coin first"
