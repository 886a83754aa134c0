"""The words that go with an exercise of any kind."""

from dataclasses import dataclass
from typing import NamedTuple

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
