"""Grading: replay every hand-in's moves on the instructor's pack."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from olgame.classroom.check import proved
from olgame.classroom.coach import Coach
from olgame.classroom.marksheet import Item, Marksheet, Policy, Row
from olgame.classroom.uploads import other_kind, same_uploader
from olgame.core import limits
from olgame.core.errors import OlgameError, located, quoted
from olgame.exercises.base import AnyExercise
from olgame.files.archive import Member
from olgame.files.hand_in import HandIn, is_hand_in, is_placeholder, read_hand_in, student_key
from olgame.files.pack import Pack
from olgame.files.schema import Moves, read_moves

_PROBLEMS_SHOWN = 5  # for one file


class Result(NamedTuple):
    """The game of one puzzle that counts for a student."""

    exercise: AnyExercise
    moves: tuple[str, ...]
    file: str
    score: float = 0
    problem: str = ""

    @property
    def marks(self) -> float:
        return 0 if self.problem else self.exercise.marks_for(self.score)


@dataclass
class Games(Row):
    results: dict[str, Result] = field(default_factory=dict)
    mistyped: bool = False  # was some of it played under another id, and so on other variants?


class Gradebook(Marksheet):
    def __init__(
        self, pack: Pack, policy: Policy, coach: Coach, only_for: Sequence[str] | None = None
    ) -> None:
        """With `only_for`, a hand-in under any other id earns nothing."""
        pack.require_sound()
        self.pack, self.coach, self.only_for, self.sources = pack, coach, only_for, {}
        items = {}
        for source in pack.sources:
            exercise = source.exercise
            with located(source.file):
                self.sources[exercise.id] = proved(source, trusting=True)
            sealed = not pack.hints and exercise.without_verdicts().sealed
            items[exercise.id] = Item(exercise.about.title, exercise.about.marks, sealed)
        super().__init__(pack.title, items, policy)
        self._names = {name.lower(): name for name in items} | {name: name for name in items}
        self.players: dict[str, Games] = {}
        self.aliases: dict[str, str] = {}  # a mistyped id's key: the id that was meant

    @property
    def students(self) -> list[Row]:
        return [self.players[key] for key in sorted(self.players)]

    def wants(self, member: Member) -> bool:
        with suppress(OlgameError):
            return is_hand_in(member.read(limits.HAND_IN_BYTES, "a hand-in"))
        return False

    def add(self, member: Member) -> None:
        """Grade one file. Whatever is wrong with it becomes a row, never an error."""
        student, file = "", member.name
        try:
            hand_in = _read(member)
            student = hand_in.student
            self._require_ours(hand_in)
        except OlgameError as error:
            self.refuse(student, file, str(error))
            return
        meant = self.aliases.get(student_key(student), student)
        row = self.players.setdefault(student_key(meant), Games(meant, []))
        row.mistyped |= meant != student
        problems = self._grade(hand_in, row, file)
        if ".." in file.split("/") or file.startswith("/"):
            problems.insert(0, "its path points outside the zip")
        if len(problems) > _PROBLEMS_SHOWN:
            problems[_PROBLEMS_SHOWN:] = [f"and {len(problems) - _PROBLEMS_SHOWN} more"]
        for problem in problems:
            row.note(file, problem)

    def _require_ours(self, hand_in: HandIn) -> None:
        hand_in.require_pack(self.pack.id)
        student = hand_in.student
        if is_placeholder(student):
            raise OlgameError(f"{quoted(student)} is nobody's id: put the sender's id in the file")
        if self.only_for is not None and student_key(student) not in map(
            student_key, self.only_for
        ):
            raise OlgameError(
                f"this hand-in is for {quoted(student)}, who did not upload it, so it earns 0. "
                f"Play and hand in under one of these ids: {', '.join(self.only_for)}"
            )

    def _grade(self, hand_in: HandIn, row: Games, file: str) -> list[str]:
        problems, weight = [], self.take_file(row, file)
        for written, moves in hand_in.games.items():
            name = self._names.get(written) or self._names.get(written.lower())
            if name is None:
                problems.append(f"the pack has no puzzle {quoted(written)}")
                continue
            result = _replay(self.sources[name].exercise_for(hand_in.student), moves, file)
            if result.problem:
                problems.append(f"{name}: {result.problem}")
            earlier = row.results.get(name)
            if earlier and self.items[name].sealed and not (result.problem or earlier.problem):
                unchanged = earlier.moves[len(result.moves) :]
                result = _replay(result.exercise, [*result.moves, *unchanged], file)
            if earlier and self.items[name].sealed and earlier.moves != result.moves:
                # The last answers count, but nobody else's upload may spoil them.
                later = same_uploader(file, earlier.file) and not result.problem
                counts = "later" if later else "better"
                problems.append(f"{name}: two files differ, and the {counts} one counts")
                earlier = None if later else earlier
            if earlier is None or earlier.problem or result.marks * weight > row.marks[name]:
                row.results[name] = result
                self.credit(row, name, result.marks, weight)
        return problems

    def combined(self, rows: Sequence[Row]) -> Row:
        """One person under two ids gets their best of each exercise."""
        if len(rows) == 1:
            return rows[0]
        whole = Games(rows[0].student, [file for row in rows for file in row.files])
        whole.problems = [problem for row in rows for problem in row.problems]
        for row in rows:
            for name, marks in row.marks.items():
                if marks > whole.marks.get(name, -1):
                    whole.marks[name], whole.results[name] = marks, _results(row)[name]
                    whole.penalised = whole.penalised - {name} | row.penalised & {name}
        return whole

    def comments(self, row: Row, name: str) -> list[str]:
        if result := _results(row).get(name):
            return self.coach.comments(result.exercise, result.moves, result.score, result.problem)
        return self.coach.comments(self.sources[name].exercise_for(row.student), None)

    def passed(self, row: Row, name: str) -> bool:
        result = _results(row).get(name)
        return bool(result and not result.problem and result.exercise.reaches_goal(result.score))


def _results(row: Row) -> dict[str, Result]:
    return row.results if isinstance(row, Games) else {}


def _read(member: Member) -> HandIn:
    data = b""
    try:
        data = member.read(limits.HAND_IN_BYTES, "a hand-in")
        with located("not a hand-in"):
            return read_hand_in(data)
    except OlgameError:
        if kind := other_kind(member.name, data):
            raise OlgameError(f"this is {kind}, not the file that olgame hand-in writes") from None
        raise


def _replay(exercise: AnyExercise, written: Moves | None, file: str) -> Result:
    if written is None:
        return Result(exercise, (), file, problem="the moves must be a list")
    moves = read_moves(written, exercise.split_moves)
    try:
        game = exercise.start().play(*moves)
    except OlgameError as error:
        return Result(exercise, moves, file, problem=str(error))
    return Result(exercise, moves, file, game.score, exercise.why_uncounted(game))
