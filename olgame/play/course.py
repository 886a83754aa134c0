"""One player in one pack: who they are, what to play next, and handing in."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from olgame.core.errors import OlgameError, located
from olgame.core.words import number, plural
from olgame.files.hand_in import PLACEHOLDER_ID, check_student, is_placeholder
from olgame.files.pack import Pack
from olgame.files.progress import Progress
from olgame.files.record import Record
from olgame.play.hand_in import hand_in_name, write_hand_in
from olgame.play.host import Host
from olgame.play.listing import floor_words
from olgame.play.opening import open_session
from olgame.play.replies import Ask, Confirm, Note, Page, Reply, Text
from olgame.play.session import InPack, Session

_LAST_STUDENT = "last-student.txt"


class Course:
    def __init__(
        self,
        host: Host,
        pack: Pack,
        student: str | None = None,
        tell: Callable[[dict[str, Any]], None] | None = None,
    ) -> None:
        """In a room, `tell` is given each game as it changes."""
        self.host, self.pack, self.tell = host, pack, tell
        self.news: deque[str] = deque()
        self.sent_to: int | None = None  # the exercise that the instructor wants everyone at
        self.in_room: dict[str, Any] = {}  # the games that it had when this student joined
        self.progress = Progress(host.home, pack, student)
        self._opened: dict[int, Session[Any]] = {}
        self._anonymous: list[Progress] = []  # from before the player gave an id

    @property
    def student(self) -> str | None:
        return self.progress.student

    @property
    def graded(self) -> bool:
        return bool(self.student) or not self.pack.built_in

    @property
    def needs_student(self) -> bool:
        return is_placeholder(self.student) or (self.graded and not self.student)

    def open(self, index: int, resume: bool = True) -> Session[Any]:
        entry = self.pack.entries[index]
        pack = InPack(
            entry.number,
            self.pack.hints,
            has_next=index + 1 < len(self.pack.entries),
            standing=partial(self._after_a_game, index),
            hand_in=self._hand_in_from_a_game if self.graded else None,
            kept=partial(self._tell, index),
            news=self.take_news,
        )
        self.progress.mark_shelf()
        failing = index in self._opened and self._opened[index].trouble
        record = self.progress.record(index) if failing else self.progress.fresh_record(index)
        with located(entry.source.file):
            self._opened[index] = open_session(self.host, record, entry.source.moves, resume, pack)
        return self._opened[index]

    def where_to_continue(self) -> int:
        """The exercise last played if it is not won, or else the next that is no side trip."""
        records = self.progress.records
        last = max(range(len(records)), key=lambda index: records[index].last_played)
        onwards = [*range(last, len(records)), *range(last)]
        wanted = [r.in_play or not (r.done or r.exercise.about.optional) for r in records]
        return next((index for index in onwards if wanted[index]), last)

    # In a room.

    def admit(self, student: str) -> None:
        """Raise if this id may not be used."""

    def _tell(self, index: int) -> None:
        if self.tell and self.student:
            record, session = self.progress.record(index), self._opened.get(index)
            now = session.attempt if session and session.record is record else record.unfinished
            moves, best = (each.moves if each else [] for each in (now or record.best, record.best))
            if moves or best:
                game = {"exercise": record.exercise.id, "moves": moves, "best": best}
                answered = time.time() if record.unsaved else record.last_played
                self.tell({**game, "answered": answered, "pack": self.pack.contents_mark})

    def catch_up(self) -> None:
        """Take what the room has from another device, and send what it may have missed."""
        if not self.tell:
            return
        for index, record in enumerate(self.progress.records):
            if game := self.in_room.pop(record.exercise.id, None):
                with suppress(OlgameError):
                    attempt = record.exercise.restore(record.exercise.start(), game["best"])
                    record.take_from_room(attempt, game["answered"])
            self._tell(index)

    def send_to(self, name: str | None) -> None:
        for index, entry in enumerate(self.pack.entries):
            if entry.source.exercise.id == name:
                title, self.sent_to = entry.source.exercise.about.title, index
                self.news.append(f"The instructor sends everyone to {entry.number} {title}.")

    def take_news(self) -> list[str]:
        return [self.news.popleft() for _ in range(len(self.news))]

    # Who is playing.

    def greet(self) -> Reply:
        """Before a person plays: ask for their id, or offer the games they played without it."""
        if self.needs_student:
            return self._ask_student(Note(), "skip")
        return self._offer_to_carry_over(Note()) if self.student else Note()

    def _ask_student(self, then: Reply | None, refusal: str) -> Ask:
        def given(answer: str) -> Reply:
            student = check_student(answer)
            if is_placeholder(student):
                raise OlgameError(f"{student} stands for your own id: give that")
            self.admit(student)
            self._anonymous.append(self.progress)
            self.progress = Progress(self.host.home, self.pack, student)
            with suppress(OlgameError):
                self.host.home.write(_LAST_STUDENT, student)
            return self._offer_to_carry_over(then)

        last = ""
        with suppress(OlgameError):
            last = (self.host.home.read(_LAST_STUDENT) or b"").decode(errors="replace")
        prompt = "Your student id picks your puzzles and goes on your hand-in. Just practising?"
        return Ask(self.pack.title, f"{prompt} Leave it empty.", last, given, refusal=refusal)

    def stranded(self) -> list[tuple[Record, Record]]:
        """Games played without an id that fit the student's puzzles and beat their own."""
        nobody = [Progress(self.host.home, self.pack, name) for name in (None, PLACEHOLDER_ID)]
        found: dict[int, tuple[Record, Record]] = {}
        for other in (*nobody, *self._anonymous):
            for index, pair in enumerate(zip(self.progress.records, other.records, strict=True)):
                own, theirs = pair
                if own.would_gain_from(theirs) and (
                    index not in found or found[index][1].would_gain_from(theirs)
                ):
                    found[index] = pair
        return list(found.values())

    def carry_over(self) -> None:
        for own, theirs in self.stranded():
            with suppress(OlgameError):  # it is kept in memory, and can be handed in from there
                own.take_over(theirs)

    def _offer_to_carry_over(self, then: Reply | None) -> Reply:
        """`then` is what follows. None stands for the hand-in, which must wait for the answer."""

        def answered(yes: bool) -> Reply:
            if yes:
                self.carry_over()
            self.catch_up()
            return self._write_hand_in() if then is None else then

        count = 0 if self.pack.built_in else len(self.stranded())
        if not count:
            return answered(False)
        question = (
            f"This computer has {plural(count, 'game')} played without an id, on the same "
            f"puzzles as yours. Count {'it' if count == 1 else 'them'} for {self.student}?"
        )
        return Confirm("Carry over", question, "Carry over", answered)

    # Handing in and starting afresh.

    def hand_in(self) -> Reply:
        if self.needs_student or not self.student:
            return self._ask_student(None, "cancel")
        return self._write_hand_in()

    def _hand_in_from_a_game(self) -> Reply:
        if self.needs_student:  # giving an id may change the very puzzle that is open
            return Note("You have given no id. Go back to the list of puzzles, and hand in there.")
        return self._write_hand_in()

    def _write_hand_in(self) -> Page:
        name, failure = hand_in_name(self.progress), ""
        for store in (self.host.documents, self.host.spare):
            try:
                handed = write_hand_in(self.progress, store, name)
            except OlgameError as error:
                failure = failure or f"The usual file could not be written. {error}."
                continue
            text = f"This file has your best games: {handed}. Upload it as it is."
            return Page(
                "Hand in", [Text(failure, "bad"), Text(text), Text(store.place(name), "bold")]
            )
        return Page("Hand in", [Text(failure, "bad")])

    def reset(self) -> Confirm:
        def answered(yes: bool) -> Note:
            if yes:
                self.progress.reset()
                self._opened.clear()
            return Note(f"Progress in {self.pack.title} is erased." if yes else "")

        question = f"Erase all your stars and games in {self.pack.title}? There is no undo."
        return Confirm("Reset progress", question, "Erase", answered)

    def leave(self) -> list[str]:
        """Save whatever is unsaved. Marks that cannot be saved are handed in, not lost."""
        notes = list(filter(None, [session.leave() for session in self._opened.values()]))
        if (
            self.student
            and not self.needs_student
            and any(r.unsaved for r in self.progress.records)
        ):
            texts = [
                block.text for block in self._write_hand_in().blocks if isinstance(block, Text)
            ]
            notes.append(" ".join(filter(None, texts)))
        return notes

    # Words.

    def standing(self) -> str:
        if not self.graded:
            return "Play it, work it out, prove it. However well you play, the bound holds."
        if self.needs_student:
            return "You are playing without an id. Handing in (i) will ask for it."
        records = self.progress.records
        marks = sum(record.marks or 0 for record in records)
        most = sum(record.exercise.about.marks for record in records if not record.exercise.sealed)
        standing = f"{self.student} has {number(marks)} of {plural(most, 'mark')}"
        if hidden := sum(each.exercise.about.marks for each in records if each.exercise.sealed):
            standing += f", and {number(hidden)} more show no score"
        return f"{standing}. {'The room gets your games.' if self.tell else 'Hand in with i.'}"

    def problems(self) -> list[str]:
        unread = [str(bad.error) for bad in self.pack.bad_files]
        return unread + [problem for record in self.progress.records for problem in record.problems]

    def _after_a_game(self, index: int) -> str:
        record, entries = self.progress.record(index), self.pack.entries
        if self.student and record.marks is not None:
            worth = plural(record.exercise.about.marks, "mark")
            floor = "" if record.stars == 3 else floor_words(record.exercise)
            return f"Your best game earns {number(record.marks)} of {worth}. {floor}".strip()
        chapter = [i for i, entry in enumerate(entries) if entry.chapter == entries[index].chapter]
        records = list(map(self.progress.record, chapter))
        complete = all(each.stars or each.exercise.about.optional for each in records)
        if self._opened[index].won and len(records) > 1 and complete:
            earned = sum(each.stars for each in records)
            return f"Chapter complete, with ★ {earned} of {3 * len(records)}!"
        return ""
