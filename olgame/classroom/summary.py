"""How a class did on each exercise, and where it went wrong."""

from collections import Counter
from typing import NamedTuple

from olgame.classroom.grading import Gradebook
from olgame.exercises.base import AnyExercise


class Spread(NamedTuple):
    exercise: AnyExercise
    scores: list[float]  # of the legal games handed in, lowest first
    stars: list[int]  # how many games earned 0, 1, 2 and 3
    common_slip: tuple[int, int] | None  # the round, and how many lost par in it


def class_summary(book: Gradebook) -> list[Spread]:
    spreads = []
    for name, source in book.sources.items():
        results = [row.results[name] for row in book.players.values() if name in row.results]
        results = [result for result in results if not result.problem]
        stars = Counter(result.exercise.stars(result.score) for result in results)
        slips = [book.coach.slip(each.exercise, each.moves, each.score) for each in results]
        commonest = Counter(sorted(filter(None, slips))).most_common(1)
        scores = sorted(result.score for result in results)
        common = commonest[0] if commonest else None
        spreads.append(Spread(source.exercise, scores, [stars[n] for n in range(4)], common))
    return spreads
