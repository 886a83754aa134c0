"""Grading: replay every hand-in's moves on the instructor's pack."""

from dataclasses import dataclass, field, replace

from olgame.classroom.check import proved
from olgame.classroom.uploads import uploader_of
from olgame.core import limits
from olgame.core.errors import OlgameError, located, quoted
from olgame.exercises.base import AnyExercise
from olgame.files.archive import Member
from olgame.files.hand_in import HandIn, is_placeholder, read_hand_in, student_key
from olgame.files.pack import Pack
from olgame.files.schema import Moves, read_moves

_PROBLEMS_SHOWN = 5  # for one file


@dataclass(frozen=True, slots=True)
class Result:
    """A student's best game of one puzzle."""

    exercise: AnyExercise
    moves: tuple[str, ...]
    score: float
    problem: str = ""

    @property
    def marks(self) -> float:
        return 0 if self.problem else self.exercise.marks_for(self.score)


@dataclass
class Row:
    """A row of the sheet: a student and all their files, or one file that could not count."""

    student: str
    files: list[str]
    results: dict[str, Result] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    @property
    def total(self) -> float:
        return sum(result.marks for result in self.results.values())

    @property
    def late_files(self) -> list[str]:
        return [file for file in self.files if (who := uploader_of(file)) and who.late]

    def marks(self, puzzle_id: str) -> float:
        return self.results[puzzle_id].marks if puzzle_id in self.results else 0


class Gradebook:
    def __init__(self, pack: Pack) -> None:
        pack.require_sound()
        self.pack, self.sources = pack, {}
        for source in pack.sources:
            with located(source.file):
                self.sources[source.exercise.id] = proved(source, trusting=True)
        self._by_lower_id = {name.lower(): source for name, source in self.sources.items()}
        self._students: dict[str, Row] = {}
        self.refused: list[Row] = []

    @property
    def students(self) -> list[Row]:
        return [self._students[key] for key in sorted(self._students)]

    @property
    def rows(self) -> list[Row]:
        return [*self.students, *self.refused]

    @property
    def full_marks(self) -> float:
        return sum(source.exercise.about.marks for source in self.sources.values())

    def add(self, member: Member) -> None:
        """Grade one file. Whatever is wrong with it becomes a row, never an error."""
        student = ""
        try:
            data = member.read(limits.HAND_IN_BYTES, "a hand-in")
            with located("not a hand-in"):
                hand_in = read_hand_in(data)
            student = hand_in.student
            if hand_in.pack and hand_in.pack.casefold() != self.pack.id.casefold():
                ours = quoted(self.pack.id) if self.pack.id else "this one"
                raise OlgameError(f"it is for the pack {quoted(hand_in.pack)}, not {ours}")
            if is_placeholder(student):
                raise OlgameError(
                    f"{quoted(student)} is nobody's id: put the sender's id in the file"
                )
        except OlgameError as error:
            self.refused.append(Row(student, [member.name], problems=[str(error)]))
            return
        row = self._students.setdefault(student_key(student), Row(student, []))
        row.files.append(member.name)
        problems = self._grade(hand_in, row)
        if ".." in member.name.split("/") or member.name.startswith("/"):
            problems.insert(0, "its path points outside the zip")
        if len(problems) > _PROBLEMS_SHOWN:
            problems[_PROBLEMS_SHOWN:] = [f"and {len(problems) - _PROBLEMS_SHOWN} more"]
        row.problems += [problem for problem in problems if problem not in row.problems]

    def _grade(self, hand_in: HandIn, row: Row) -> list[str]:
        problems = []
        for name, moves in hand_in.games.items():
            source = self.sources.get(name) or self._by_lower_id.get(name.lower())
            if source is None:
                problems.append(f"the pack has no puzzle {quoted(name)}")
                continue
            result = _replay(source.exercise_for(hand_in.student), moves)
            if result.problem:
                problems.append(f"{source.exercise.id}: {result.problem}")
            earlier = row.results.get(source.exercise.id)
            sealed = not self.pack.hints and result.exercise.without_verdicts().sealed
            if earlier and sealed and earlier.moves != result.moves and not result.problem:
                problems.append(f"{source.exercise.id}: two files differ, and the later one counts")
                earlier = None
            if earlier is None or earlier.problem or result.marks > earlier.marks:
                row.results[source.exercise.id] = result
        return problems


def _replay(exercise: AnyExercise, written: Moves | None) -> Result:
    nothing = Result(exercise, (), 0)
    if written is None:
        return replace(nothing, problem="the moves must be a list")
    moves = read_moves(written, exercise.split_moves)
    try:
        game = exercise.start().play(*moves)
    except OlgameError as error:
        return replace(nothing, problem=str(error))
    return Result(exercise, moves, game.score, exercise.why_uncounted(game))
