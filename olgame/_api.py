"""The public functions. Each imports what it needs when called, so `import olgame` is quick."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from olgame.core.errors import located
from olgame.core.game import Game
from olgame.core.learner import Learner
from olgame.core.puzzle import Puzzle

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from olgame.data.run import ArrayRun
    from olgame.exercises.sheet import Sheet
    from olgame.solver.results import Solution


def load(
    puzzle: str | os.PathLike[str], *, learner: Learner | None = None, student: str | None = None
) -> Game:
    """A file or a built-in exercise, after the moves that it holds, if any.

    A proof or questions give a sheet, which has a game's `play`, `moves`, `score` and `over`.
    """
    from olgame.files.pack import find_exercise
    from olgame.files.puzzle_reader import Override

    source, _ = find_exercise(os.fspath(puzzle), Override(learner))
    with located(source.file):
        game: Game = source.exercise_for(student).start().play(*source.moves)
    return game


def save(game: "Game | Puzzle | Sheet", path: str | os.PathLike[str]) -> None:
    """Write a game or a sheet as a scenario file, or a puzzle as a puzzle file."""
    from olgame.exercises.kinds import exercise_of
    from olgame.files.disk import write_whole
    from olgame.files.exercise_writer import exercise_text, scenario_text

    exercise = exercise_of(game)
    text = exercise_text(exercise) if isinstance(game, Puzzle) else scenario_text(exercise, game)
    write_whole(Path(path), text)


def solve(game: "Game | Puzzle | Sheet", *, time_limit: float = 60) -> "Solution":
    """The best way to play a puzzle, or to go on from a game or a sheet."""
    from olgame.exercises.kinds import exercise_of

    return exercise_of(game).solve(time_limit, None if isinstance(game, Puzzle) else game)


def run(learner: Learner, advice: "ArrayLike", labels: "ArrayLike") -> "ArrayRun":
    """Run a learner over advice of shape (rounds, experts). Cells are 0, 1, or NaN for blank."""
    from olgame.data.run import ArrayRun

    return ArrayRun(learner, advice, labels)
