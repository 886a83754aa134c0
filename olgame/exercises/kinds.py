"""Which kind of exercise a puzzle, a game or a sheet belongs to."""

from olgame.core.game import Game
from olgame.core.learner_seat import LearnerPuzzle
from olgame.core.puzzle import Puzzle
from olgame.exercises.adversary import Adversary
from olgame.exercises.base import AnyExercise
from olgame.exercises.learner import LearnerSeat
from olgame.exercises.sheet import Sheet


def exercise_of(played: Puzzle | Game | Sheet) -> AnyExercise:
    if isinstance(played, Sheet):
        return played.exercise
    puzzle = played.puzzle if isinstance(played, Game) else played
    return LearnerSeat(puzzle) if isinstance(puzzle, LearnerPuzzle) else Adversary(puzzle)
