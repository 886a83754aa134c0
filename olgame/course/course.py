"""One player in one pack: who they are, what to play next, and handing in."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from olgame.common.errors import OlgameError, located
from olgame.common.words import listed, number, plural
from olgame.course.listing import shows_marks
from olgame.course.opening import open_session
from olgame.course.teaching_order import introduction, untaught
from olgame.play.host import Host
from olgame.play.merging import work_of
from olgame.play.replies import Ask, Confirm, Note, Page, Reply, Text
from olgame.play.session import InPack, Session
from olgame.storage.hand_in import check_student, hand_in_name, write_hand_in
from olgame.storage.pack import Pack
from olgame.storage.progress import Progress
from olgame.storage.record import StoredRecord

_LAST_STUDENT = "last-student.txt"


class Course:
    def __init__(
        self,
        host: Host,
        pack: Pack,
        student: str | None = None,
        tell: Callable[[dict[str, Any]], None] | None = None,
        room: str = "",
    ) -> None:
        """In a room, `tell` is given each game as it changes, and `room` is that room's id."""
        self.host, self.pack, self.tell, self.room = host, pack, tell, room
        self.news: deque[str] = deque()
        self.sent_to: int | None = None  # the exercise that the instructor wants everyone at
        self.in_room: dict[str, Any] = {}  # the games that it had when this student joined
        self.progress = self._progress_of(student)
        self._opened: dict[int, Session[Any]] = {}
        self._anonymous: list[Progress] = []  # from before the player gave this id

    def _progress_of(self, student: str | None) -> Progress:
        return Progress(self.host.home, self.pack, student, self.room)

    @property
    def student(self) -> str | None:
        return self.progress.student

    @property
    def graded(self) -> bool:
        return self.pack.is_whole and (bool(self.student) or not self.pack.built_in)

    @property
    def shows_marks(self) -> bool:
        return shows_marks(self.pack, self.student)

    @property
    def needs_student(self) -> bool:
        return self.graded and not self.student

    def open(self, index: int, resume: bool = True) -> Session[Any]:
        entry = self.pack.entries[index]
        pack = InPack(
            entry.number,
            self.pack.hints,
            has_next=index + 1 < len(self.pack.entries),
            file_name=self.pack.file_name,
            graded=self.shows_marks,
            standing=partial(self._after_a_game, index),
            untaught=untaught(self.pack, index),
            new_key=introduction(self.pack, index),
            hand_in=self._hand_in_from_a_game if self.graded else None,
            kept=partial(self._tell, index),
            news=self.take_news,
        )
        self.progress.mark_pack_folder()
        record = self.progress.record(index)
        record.refresh()
        with located(entry.source.file):
            self._opened[index] = open_session(self.host, record, entry.source.moves, resume, pack)
        return self._opened[index]

    def where_to_continue(self) -> int:
        """The exercise last played if it is not won, or else the next that is no side trip."""
        started, entries = self.progress.started, self.pack.entries
        times = {index: record.last_played for index, record in started.items()}
        last = max(times, key=times.__getitem__) if any(times.values()) else 0

        def is_wanted(index: int) -> bool:
            record, optional = started.get(index), entries[index].heading.optional
            return record.in_play or not (record.done or optional) if record else not optional

        return next(filter(is_wanted, [*range(last, len(entries)), *range(last)]), last)

    # In a room.

    def admit(self, student: str) -> None:
        """Raise if this id may not be used."""

    def _tell(self, index: int) -> None:
        if self.tell and self.student:
            record, session = self.progress.record(index), self._opened.get(index)
            now = session.attempt if session and session.record is record else record.unfinished
            moves, best = (each.moves if each else [] for each in (now or record.best, record.best))
            if moves or best:
                game: dict[str, Any] = {
                    "exercise": record.exercise.id,
                    "moves": moves,
                    "best": best,
                }
                game["answered"] = list(record.work.times) if record.work else []
                self.tell({**game, "pack": self.pack.contents_mark, "room": self.room})

    def catch_up(self) -> None:
        """Take what the room has from another device, and send what it may have missed."""
        if not self.tell:
            return
        for index, record in enumerate(self.progress.records):
            if game := self.in_room.pop(record.exercise.id, None):
                with suppress(OlgameError):
                    attempt = record.exercise.restore(record.exercise.start(), game["best"])
                    # It may have had help on the device that it came from.
                    record.add(work_of(record.exercise, attempt, game["answered"], aided=True))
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
            self.admit(student)
            self._anonymous.append(self.progress)
            self.progress = self._progress_of(student)
            with suppress(OlgameError):
                self.host.home.write(_LAST_STUDENT, student)
            return self._offer_to_carry_over(then)

        last = ""
        with suppress(OlgameError):
            last = (self.host.home.read(_LAST_STUDENT) or b"").decode(errors="replace")
        prompt = "Your student id picks your puzzles and goes on your hand-in."
        if self.student:
            prompt += f" What you have played stays under {self.student}."
        else:
            prompt += f" Just practising? Leave it empty. {self._warning_without_an_id()}"
        return Ask(self.pack.title, prompt.strip(), self.student or last, given, refusal=refusal)

    def _warning_without_an_id(self) -> str:
        if not any(source.variants[1:] for source in self.pack.sources):
            return ""
        return "Without an id you get other puzzles than your own, so that work will not count."

    @property
    def may_change_student(self) -> bool:
        """A room ties an id to the browser or the terminal that claimed it."""
        return self.graded and not (self.tell and self.student)

    def change_student(self) -> Ask:
        return self._ask_student(Note(), "cancel")

    def played_without_id(self) -> list[tuple[StoredRecord, StoredRecord]]:
        """Games played without an id that fit the student's puzzles and beat their own."""
        found: dict[int, tuple[StoredRecord, StoredRecord]] = {}
        for other in self._without_this_id():
            for index, pair in enumerate(zip(self.progress.records, other.records, strict=True)):
                own, theirs = pair
                if own.would_gain_from(theirs) and (
                    index not in found or found[index][1].would_gain_from(theirs)
                ):
                    found[index] = pair
        return list(found.values())

    def _without_this_id(self) -> list[Progress]:
        return [self._progress_of(None), *self._anonymous]

    def left_behind(self) -> str:
        """About work without this id that cannot count, where the student has none of their own."""
        titles = {
            own.exercise.about.title: None
            for other in ([] if self.pack.built_in else self._without_this_id())
            for own, theirs in zip(self.progress.records, other.records, strict=True)
            if theirs.best and not own.best and own.exercise.identity != theirs.exercise.identity
        }
        if not titles:
            return ""
        return (
            f"What you played without this id does not count in {listed(list(titles), len(titles))}"
            f": {self.student} has other puzzles there. Play those to earn the marks."
        )

    def carry_over(self) -> None:
        for own, theirs in self.played_without_id():
            with suppress(OlgameError):  # it is kept in memory, and can be handed in from there
                own.take_over(theirs)

    def _offer_to_carry_over(self, then: Reply | None) -> Reply:
        """`then` is what follows. None stands for the hand-in, which must wait for the answer."""

        def answered(yes: bool) -> Reply:
            if yes:
                self.carry_over()
            self.catch_up()
            if then is None:
                return self._write_hand_in()
            return Note(left, "bad") if (left := self.left_behind()) else then

        count = 0 if self.pack.built_in else len(self.played_without_id())
        if not count:
            return answered(False)
        question = (
            f"This computer has {plural(count, 'game')} played without this id, on the same "
            f"puzzles as yours. Count {'it' if count == 1 else 'them'} for {self.student}?"
        )
        return Confirm("Carry over", question, "Carry over", answered)

    # Handing in and starting afresh.

    def hand_in(self) -> Reply:
        if not self.student:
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
            blocks = [Text(failure, "bad"), Text(text), Text(store.place(name), "bold")]
            return Page("Hand in", [*blocks, Text(self.left_behind(), "bad")])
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
        if self.student and any(record.unsaved for record in self.progress.records):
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
            warning = self._warning_without_an_id() or "You are playing without an id."
            return f"{warning} Press u to give yours."
        records = self.progress.records
        marks = sum(record.marks or 0 for record in records)
        most = sum(
            record.exercise.about.marks for record in records if not record.exercise.hides_score
        )
        standing = f"{self.student} has {number(marks)} of {plural(most, 'mark')}"
        if hidden := sum(
            each.exercise.about.marks for each in records if each.exercise.hides_score
        ):
            standing += f", and {number(hidden)} more show no score"
        return f"{standing}. {'The room gets your games.' if self.tell else 'Hand in with i.'}"

    def problems(self) -> list[str]:
        unread = [str(bad.error) for bad in self.pack.bad_files]
        return unread + [
            problem for record in self.progress.started.values() for problem in record.problems
        ]

    def _after_a_game(self, index: int) -> str:
        record, entries = self.progress.record(index), self.pack.entries
        if self.needs_student and entries[index].source.variants[1:]:
            return "You have given no id, so this may not be your own puzzle, and may not count."
        if self.shows_marks and record.marks is not None:
            worth = plural(record.exercise.about.marks, "mark")
            floor = "" if record.stars == 3 else record.exercise.scoring.floor_words()
            return f"Your best game earns {number(record.marks)} of {worth}. {floor}".strip()
        chapter = [i for i, entry in enumerate(entries) if entry.chapter == entries[index].chapter]
        records = list(map(self.progress.record, chapter))
        needed = [each for each in records if not each.exercise.about.optional]
        complete = all(each.stars == 3 or (each.stars and not each.in_play) for each in needed)
        if self._opened[index].won and len(records) > 1 and complete and self.pack.is_whole:
            earned = sum(each.stars for each in records)
            rest = (
                "" if all(each.stars for each in records) else " Only optional exercises are left."
            )
            return f"Chapter complete, with ★ {earned} of {3 * len(records)}!{rest}"
        return ""
