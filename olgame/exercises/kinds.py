"""The kinds of exercise. A new one is registered here.

Each is imported when it is first needed, so that a game opens without loading the others.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from olgame.common.errors import unknown
from olgame.exercises.schema import Document
from olgame.exercises.sections import Override
from olgame.play.exercise import AnyExercise
from olgame.play.paper import Part
from olgame.play.session import Narrator, Session, Summary
from olgame.rules.game import Game
from olgame.rules.learner_seat import LearnerPuzzle
from olgame.rules.puzzle import About, Puzzle

if TYPE_CHECKING:
    from olgame.exercises.sheet import Sheet


class Kind(NamedTuple):
    read: Callable[[Document, About, Override], list[AnyExercise]]  # a file's variants
    session: type[Session[Any]]
    narrator: type[Narrator[Any]]
    on_paper: Callable[[Any, bool], Iterable[Part]]  # with room to work, or else as the key


def _adversary() -> Kind:
    from olgame.exercises.adversary import exercise, plain, session

    return Kind(
        exercise.read_adversary, session.AdversarySession, plain.AdversaryNarrator, plain.on_paper
    )


def _learner() -> Kind:
    from olgame.exercises.learner import exercise, plain, session

    return Kind(
        exercise.read_learners_seat, session.LearnerSession, plain.LearnerNarrator, plain.on_paper
    )


def _proof() -> Kind:
    from olgame.exercises.proof import exercise, reader, session
    from olgame.exercises.sheet_session import SheetNarrator

    return Kind(
        reader.read_proof, session.ProofSession, SheetNarrator, exercise.ProofExercise.on_paper
    )


def _questions() -> Kind:
    from olgame.exercises.questions import exercise, reader, session
    from olgame.exercises.sheet_session import SheetNarrator

    return Kind(
        reader.read_questions, session.QuestionsSession, SheetNarrator, exercise.Questions.on_paper
    )


def _claim() -> Kind:
    from olgame.exercises.adversary.claim import ClaimSession

    return _adversary()._replace(session=ClaimSession)


def _duel() -> Kind:
    from olgame.exercises.learner.duel import DuelSession

    return _learner()._replace(session=DuelSession)


_SEATS = {"adversary": _adversary, "learner": _learner}  # which a file names in [rules]
_BY_SECTION = {"proof": _proof, "ask": _questions}
# No file can hold a claim or a duel.
_KINDS = {**_SEATS, "proof": _proof, "questions": _questions, "claim": _claim, "duel": _duel}


def kind_in(written: Document) -> Kind:
    for section, kind in _BY_SECTION.items():
        if getattr(written, section):
            return kind()
    seat = written.rules.seat.strip().lower()
    if seat not in _SEATS:
        raise unknown("seat", seat, list(_SEATS)).at("[rules]")
    return _SEATS[seat]()


def kind_of(exercise: AnyExercise) -> Kind:
    return _KINDS[exercise.kind]()


def summary_of(exercise: AnyExercise) -> Summary:
    return kind_of(exercise).session.summary_of(exercise)


def exercise_of(played: "Puzzle | Game | Sheet") -> AnyExercise:
    from olgame.exercises.adversary.exercise import Adversary
    from olgame.exercises.learner.exercise import LearnerSeat

    if not isinstance(played, Puzzle | Game):
        return played.exercise
    puzzle = played.puzzle if isinstance(played, Game) else played
    return LearnerSeat(puzzle) if isinstance(puzzle, LearnerPuzzle) else Adversary(puzzle)
