"""Which kind of exercise a puzzle is."""

from typing import Any

from olgame.core.learner_seat import LearnerPuzzle
from olgame.core.puzzle import Puzzle
from olgame.exercises.adversary import Adversary
from olgame.exercises.game import GameExercise
from olgame.exercises.learner import LearnerSeat


def exercise_of(puzzle: Puzzle) -> GameExercise[Any]:
    return LearnerSeat(puzzle) if isinstance(puzzle, LearnerPuzzle) else Adversary(puzzle)
