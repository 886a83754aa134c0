"""The one way in which play finds a par that a file does not store."""

from functools import partial

from olgame.files.record import Record
from olgame.play.replies import Note, Wait
from olgame.solver.results import Solution


def par_search(record: Record, seconds: float) -> Wait | None:
    """None if the goal is known. A par that is proved is remembered with the record."""
    if record.exercise.goal is not None or not record.exercise.has_par:
        return None

    def solved(solution: Solution) -> Note:
        if solution.exact and record.exercise.goal is None:
            record.learn_par(solution.best)
        return Note()

    return Wait("", partial(record.exercise.solve, seconds), solved)


def find_par_now(record: Record, seconds: float) -> None:
    if search := par_search(record, seconds):
        search.then(search.job().uninterrupted())
