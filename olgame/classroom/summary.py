"""How a class did on each puzzle, and where it went wrong."""

from collections import Counter
from collections.abc import Hashable
from itertools import islice
from typing import NamedTuple

from olgame.classroom.grading import Gradebook, Result
from olgame.core.bounds import TOLERANCE
from olgame.exercises.base import AnyExercise, Attempt
from olgame.solver.results import Solution

_SECONDS_A_POSITION = 2.0


class Coach:
    """Finds where games lost par. A class shares most of its positions, so each is solved once."""

    def __init__(self, gives_solutions: bool = False) -> None:
        self.gives_solutions = gives_solutions
        self._plans: dict[Hashable, Solution] = {}
        self._slips: dict[Hashable, int | None] = {}

    def slip(self, result: Result) -> int | None:
        """The round that put par out of reach; the one after the last if the player stopped."""
        if result.exercise.par is None or result.exercise.reaches_goal(result.score):
            return None
        key = result.exercise, result.moves
        if key not in self._slips:
            self._slips[key] = self._find_slip(result)
        return self._slips[key]

    def solution(self, exercise: AnyExercise) -> tuple[str, ...]:
        if exercise.solution:
            return exercise.solution
        plan = self._plan(exercise, exercise.start())
        return plan.moves if exercise.reaches_goal(plan.best) else ()

    def _find_slip(self, result: Result) -> int | None:
        exercise = result.exercise
        for attempt in islice(exercise.replay(result.moves), 1, None):
            plan = self._plan(exercise, attempt)
            if not exercise.reaches_goal(plan.best):
                return None if exercise.reaches_goal(plan.limit) else int(attempt.rounds_played)
        return len(result.moves) + 1

    def _plan(self, exercise: AnyExercise, attempt: Attempt) -> Solution:
        key = exercise, exercise.situation(attempt)
        if key not in self._plans:
            enough = (exercise.goal or 0) - TOLERANCE
            self._plans[key] = exercise.solve(_SECONDS_A_POSITION, attempt, enough).uninterrupted()
        return self._plans[key]


class Spread(NamedTuple):
    exercise: AnyExercise
    scores: list[float]  # of the legal games handed in, lowest first
    stars: list[int]  # how many games earned 0, 1, 2 and 3
    common_slip: tuple[int, int] | None  # the round, and how many lost par in it


def class_summary(book: Gradebook, coach: Coach) -> list[Spread]:
    spreads, students = [], book.students
    for name, source in book.sources.items():
        results = [row.results[name] for row in students if name in row.results]
        results = [result for result in results if not result.problem]
        stars = Counter(result.exercise.stars(result.score) for result in results)
        slips = Counter(sorted(filter(None, map(coach.slip, results)))).most_common(1)
        scores = sorted(result.score for result in results)
        common = slips[0] if slips else None
        spreads.append(Spread(source.exercise, scores, [stars[n] for n in range(4)], common))
    return spreads
