"""The words and marks that go with an exercise of any kind."""

from dataclasses import dataclass
from typing import NamedTuple

from olgame.core.bounds import TOLERANCE

TOUR_STOPS = ("goal", "experts", "vote", "chart", "choices")


class TourStop(NamedTuple):
    """What a teaching puzzle says in one round, and the part of the screen that it is about."""

    show: str
    say: str


@dataclass(frozen=True, eq=False, kw_only=True)
class About:
    id: str = ""
    title: str = ""
    marks: float = 1
    brief: str = ""
    hints: tuple[str, ...] = ()
    lesson: str = ""
    tour: tuple[TourStop, ...] = ()
    optional: bool = False  # is it a side trip, which Continue skips?
    exam: bool = False  # are help and verdicts held back until its last move?
    floor: float | None = None  # the score at which marks begin

    def marks_between(self, score: float, goal: float) -> float:
        """None at the floor and all at the goal, whichever of the two is higher.

        >>> About(marks=10, floor=3).marks_between(4, 5), About(floor=6).marks_between(7, 4)
        (5.0, 0)
        """
        floor = self.floor or 0
        gained = score - floor if goal > floor else floor - score
        if gained <= TOLERANCE:
            return 0
        span = abs(goal - floor)
        return self.marks * gained / span if gained < span else self.marks
