"""Who is in the room, and their games. Only moves arrive, and each is replayed here."""

import hashlib
import json
import secrets
import time
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from olgame.classroom.check import proved
from olgame.core import limits
from olgame.core.errors import OlgameError, located, quoted
from olgame.exercises.base import AnyExercise
from olgame.files.hand_in import check_student, is_placeholder, student_key
from olgame.files.pack import Pack
from olgame.room.database import Database

Moves = tuple[str, ...]


class Refusal(OlgameError):
    """With the HTTP status that says why."""

    def __init__(self, status: int, message: str, **more: object) -> None:
        super().__init__(message)
        self.status, self.more = status, more


class Sent(NamedTuple):
    number: int  # larger than in this student's last request about this exercise
    moves: Moves  # the game as it stands
    best: Moves  # an earlier one, perhaps played while out of reach
    answered: float  # when, by the student's clock


class Played(NamedTuple):
    """One student at one exercise."""

    number: int  # of the last request that counted
    answered: float
    moves: Moves  # the game as it stands
    best: Moves  # the game that counts
    score: float | None  # its score; None if no game counts yet
    merit: float
    won: bool


@dataclass(slots=True)
class Student:
    key: str
    name: str
    place: int  # in the order of joining, from 1
    token: str | None  # its hash; None once the id is freed
    games: dict[str, Played] = field(default_factory=dict)
    last_move: tuple[str, float] = ("", 0)  # in which exercise, and when
    can_vote: bool = False  # as a browser can


class Room:
    """It changes its memory only after the store has taken the change."""

    def __init__(self, pack: Pack, database: Database) -> None:
        self.pack, self.database, self.sources = pack, database, {}
        for source in pack.sources:
            with located(source.file):
                source = proved(source, trusting=True)
            if not pack.hints:
                sealed = tuple(each.without_verdicts() for each in source.variants)
                source = replace(source, variants=sealed)
            self.sources[source.exercise.id] = source
        self.secret: str = database.setting("secret")
        self.closed: bool = database.setting("closed", False)
        self.focus: list[object] = database.setting("focus", [0, None])  # a count, and an exercise
        self.students: dict[str, Student] = {}
        for key, name, token in database.rows("SELECT * FROM students ORDER BY rowid"):
            self.students[key] = Student(key, name, len(self.students) + 1, token)
        self._by_token = {each.token: each for each in self.students.values() if each.token}
        for key, name, number, moves, best, answered in database.rows("SELECT * FROM games"):
            sent = Sent(number, tuple(json.loads(moves)), tuple(json.loads(best)), answered)
            self.students[key].games[name] = self._judged(self.students[key], name, sent)

    def exercise(self, student: Student, name: str) -> AnyExercise:
        self._require_exercise(name)
        return self.sources[name].exercise_for(student.name)

    def _require_exercise(self, name: str) -> None:
        if name not in self.sources:
            raise Refusal(404, f"the pack has no exercise {quoted(name)}")

    # Ids.

    def join(self, name: str, token: str | None) -> tuple[Student, str]:
        """A client may bring its own token, so that a join whose answer is lost can be repeated."""
        name, token = check_student(name), token or secrets.token_urlsafe(18)
        key, hashed = student_key(name), _hashed(token)
        known = self.students.get(key)
        if known and known.token == hashed:
            return known, token
        self.require_open()
        if is_placeholder(name) or hashed in self._by_token:
            raise Refusal(400, "give your own id, with a token that is for it alone")
        if known and known.token:
            raise Refusal(
                409, f"{quoted(name)} is taken; if it is yours, ask the instructor to free it"
            )
        if not known and len(self.students) >= limits.ROOM:
            raise Refusal(403, f"the room is full: the limit is {limits.ROOM:,} students")
        student = known or Student(key, name, len(self.students) + 1, None)
        self.database.change(
            ("INSERT OR IGNORE INTO students VALUES (?, ?, NULL)", key, name),
            ("UPDATE students SET token = ? WHERE key = ?", hashed, key),
        )
        student.token, self.students[key], self._by_token[hashed] = hashed, student, student
        return student, token

    def knows(self, token: str | None) -> bool:
        return _hashed(token or "") in self._by_token

    def owner_of(self, token: str) -> Student:
        if student := self._by_token.get(_hashed(token)):
            return student
        raise Refusal(401, "you have not joined this room, or the instructor has freed your id")

    def named(self, name: str) -> Student:
        if student := self.students.get(student_key(name)):
            return student
        raise Refusal(404, f"nobody has joined as {quoted(name)}")

    def free(self, *students: Student) -> None:
        """Their games stay, for whoever claims each id next."""
        self.database.change(
            *(("UPDATE students SET token = NULL WHERE key = ?", each.key) for each in students),
            *(("UPDATE games SET number = 0 WHERE student = ?", each.key) for each in students),
        )
        for student in students:
            self._by_token.pop(student.token or "", None)
            student.token, student.can_vote = None, False
            student.games = {name: game._replace(number=0) for name, game in student.games.items()}

    # Games.

    def play(self, student: Student, name: str, sent: Sent) -> bool:
        """False if it has been sent before."""
        earlier = student.games.get(name)
        if earlier and sent.number == earlier.number and sent.moves == earlier.moves:
            return False
        if earlier and sent.number <= earlier.number:
            raise Refusal(409, "a later request has come already", number=earlier.number)
        self.require_open()
        game = self._judged(student, name, sent)
        row = student.key, name, game.number, json.dumps(game.moves), json.dumps(game.best)
        self.database.change(("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)", *row, game.answered))
        student.games[name] = game
        if not earlier or game.moves != earlier.moves:  # joining sends every game again
            student.last_move = name, time.monotonic()
        return True

    def _judged(self, student: Student, name: str, sent: Sent) -> Played:
        exercise, earlier = self.exercise(student, name), student.games.get(name)
        now = exercise.start().play(*sent.moves)
        if exercise.sealed:  # each blank has the last answer that it was given
            answers = [*sent.moves, *sent.best[len(sent.moves) :]]
            answers += earlier.best[len(answers) :] if earlier else ()
            kept = exercise.start().play(*answers)
        else:
            rivals = [exercise.counted(now)]
            if sent.best and sent.best not in (sent.moves, earlier and earlier.best):
                rivals.append(exercise.counted(exercise.start().play(*sent.best)))
            kept = max(rivals, key=exercise.merit)
        merit, latest = exercise.merit(kept), (sent.number, sent.answered, tuple(now.moves))
        if earlier and earlier.merit > merit:
            return Played(*latest, earlier.best, earlier.score, earlier.merit, earlier.won)
        if merit <= 0:  # a hand-in would leave it out too
            return Played(*latest, (), None if kept.score or not kept.over else 0, 0, False)
        return Played(
            *latest, tuple(kept.moves), kept.score, merit, exercise.reaches_goal(kept.score)
        )

    # Steering.

    def require_open(self) -> None:
        if self.closed:
            raise Refusal(423, "the room is closed")

    def close(self, closed: bool) -> None:
        self.database.set("closed", closed)
        self.closed = closed

    def send_everyone_to(self, name: str) -> None:
        self._require_exercise(name)
        focus = [int(str(self.focus[0])) + 1, name]
        self.database.set("focus", focus)
        self.focus = focus


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
