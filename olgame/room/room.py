"""Who is in the room, and their games. Only moves arrive, and each is replayed here."""

import hashlib
import json
import secrets
from dataclasses import dataclass, field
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


class Played(NamedTuple):
    """One student at one exercise."""

    number: int  # of the last request that counted
    moves: Moves  # the game as it stands
    score: float
    best: Moves  # the game that counts
    best_score: float | None  # None if no game counts yet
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


class Room:
    """It changes its memory only after the store has taken the change."""

    def __init__(self, pack: Pack, database: Database) -> None:
        self.pack, self.database, self.sources = pack, database, {}
        for source in pack.sources:
            with located(source.file):
                self.sources[source.exercise.id] = proved(source, trusting=True)
        self.secret: str = database.setting("secret")
        self.closed: bool = database.setting("closed", False)
        self.focus: list[object] = database.setting("focus", [0, None])  # a count, and an exercise
        self.students: dict[str, Student] = {}
        for key, name, token in database.rows("SELECT * FROM students ORDER BY rowid"):
            self.students[key] = Student(key, name, len(self.students) + 1, token)
        self._by_token = {each.token: each for each in self.students.values() if each.token}
        for key, name, number, moves, best in database.rows("SELECT * FROM games"):
            student = self.students[key]
            student.games[name] = self._judged(
                student, name, number, *map(json.loads, (moves, best))
            )

    def exercise(self, student: Student, name: str) -> AnyExercise:
        if name not in self.sources:
            raise Refusal(404, f"the pack has no exercise {quoted(name)}")
        exercise = self.sources[name].exercise_for(student.name)
        return exercise if self.pack.hints else exercise.without_verdicts()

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

    def owner_of(self, token: str) -> Student:
        if student := self._by_token.get(_hashed(token)):
            return student
        raise Refusal(401, "you have not joined this room, or the instructor has freed your id")

    def free(self, name: str) -> None:
        """Its games stay, for whoever claims it next."""
        student = self.students.get(student_key(name))
        if student is None:
            raise Refusal(404, f"nobody has joined as {quoted(name)}")
        self.database.change(
            ("UPDATE students SET token = NULL WHERE key = ?", student.key),
            ("UPDATE games SET number = 0 WHERE student = ?", student.key),
        )
        self._by_token.pop(student.token or "", None)
        student.token = None
        student.games = {name: game._replace(number=0) for name, game in student.games.items()}

    # Games.

    def play(self, student: Student, name: str, number: int, moves: Moves, best: Moves) -> bool:
        """False if it has been sent before. `best` is for a game played while out of reach."""
        earlier = student.games.get(name)
        if earlier and number == earlier.number and moves == earlier.moves:
            return False
        if earlier and number <= earlier.number:
            raise Refusal(409, "a later request has come already", number=earlier.number)
        self.require_open()
        game = self._judged(student, name, number, moves, best)
        texts = map(json.dumps, (game.moves, game.best))
        self.database.change(
            ("REPLACE INTO games VALUES (?, ?, ?, ?, ?)", student.key, name, number, *texts)
        )
        student.games[name] = game
        return True

    def _judged(
        self, student: Student, name: str, number: int, moves: Moves, best: Moves
    ) -> Played:
        exercise, earlier = self.exercise(student, name), student.games.get(name)
        now = exercise.start().play(*moves)
        if exercise.sealed:  # each blank has the last answer that it was given
            answers = [*moves, *best[len(moves) :]]
            answers += earlier.best[len(answers) :] if earlier else ()
            kept = exercise.start().play(*answers)
        else:
            rivals = [exercise.counted(now)]
            if best and tuple(best) not in (tuple(moves), earlier and earlier.best):
                rivals.append(exercise.counted(exercise.start().play(*best)))
            kept = max(rivals, key=exercise.merit)
        merit = exercise.merit(kept)
        if earlier and earlier.merit > merit:
            return earlier._replace(number=number, moves=tuple(now.moves), score=now.score)
        score = None if exercise.why_uncounted(kept) else kept.score
        won = score is not None and exercise.reaches_goal(score)
        return Played(number, tuple(now.moves), now.score, tuple(kept.moves), score, merit, won)

    # Steering.

    def require_open(self) -> None:
        if self.closed:
            raise Refusal(423, "the room is closed")

    def close(self, closed: bool) -> None:
        self.database.set("closed", closed)
        self.closed = closed

    def send_everyone_to(self, name: str) -> None:
        if name not in self.sources:
            raise Refusal(404, f"the pack has no exercise {quoted(name)}")
        focus = [int(str(self.focus[0])) + 1, name]
        self.database.set("focus", focus)
        self.focus = focus


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
