"""A session at a proof or at questions: typing an answer, and what is shown of the verdict."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from olgame.common.errors import OlgameError
from olgame.common.words import plural, sentence
from olgame.exercises.sheet import Sheet, SheetExercise
from olgame.formulas import Unreadable
from olgame.play.ending import NO_SCORE_SHOWN
from olgame.play.replies import Block, Note, Page, Text
from olgame.play.session import History, Narrator, Session


class SheetSession(Session[Sheet]):
    cheer = "Every answer is right."
    _nudged: int | None = None

    @property
    def sheet_exercise(self) -> SheetExercise:
        return self.attempt.exercise

    @property
    def shows_verdicts(self) -> bool:
        return not self.sheet_exercise.holds_back_verdicts(self.attempt)

    @cached_property
    def typed_before(self) -> dict[int, str]:
        """So that after an undo, the later answers need not be typed again."""
        return dict(enumerate(self.history.furthest.answers))

    def play(self, move: str) -> Note:
        index, typed = self.history.place, self.typed_before
        super().play(move)
        typed[index] = self.attempt.answers[index]
        if self.exercise.hides_score and isinstance(kept := self.record.best, Sheet):
            # Another window may have changed the other answers, and those are the ones that count.
            typed.update(enumerate(kept.answers))
            self.history = History(kept)
            self.history.go_to(index + 1)
        if self.shows_verdicts:
            for shown in range(0 if self.exercise.about.exam else index, index + 1):
                self.marked(shown)
        return Note()

    def restart(self) -> None:
        super().restart()
        if self.shows_verdicts:  # otherwise the answers still count, and may be wanted again
            self.typed_before.clear()

    def marked(self, index: int) -> None:
        """The player is about to see this answer's verdict."""
        if self.exercise.about.exam and not self.attempt.rights[index]:
            self.record.note_help()

    def reading(self, text: str) -> tuple[Note, int | None]:
        """How this would be read, or why it cannot be and at which character."""
        if not text.strip() or self.attempt.over:
            return Note(), None
        try:
            self.sheet_exercise.check(self.history.place, text)
            meaning = self.sheet_exercise.read(self.history.place, text)
        except Unreadable as error:
            return Note(sentence(error.reason), "bad"), error.index
        except OlgameError as error:
            return Note(sentence(error), "bad"), None
        said = self.read_as(meaning)
        if text.strip().endswith("%"):
            said = said.replace("/100", "%", 1)
        return Note(said, "good"), None

    def read_as(self, meaning: Any) -> str:
        return f"Read as {self.exercise.about.letters.shown(meaning)}"

    def mark(self, index: int) -> str:
        """✓, ✗, or ● for an answer whose verdict is held back."""
        if not self.shows_verdicts:
            return "●"
        return "✓" if self.attempt.rights[index] else "✗"

    def hint_for_this_turn(self) -> Note | None:
        """The hints for a whole sheet mostly say how to begin."""
        return self._new_nudge() if self.history.place and not self.attempt.over else None

    def own_hint(self) -> Note:
        if self.attempt.over:
            return Note("Nothing is left to answer. Undo goes back.", "dim")
        if nudge := self._new_nudge():
            return nudge
        answer = self.sheet_exercise.model_answer(self.history.place)
        return Note(f"The answer is {answer}.", move=answer)

    def _new_nudge(self) -> Note | None:
        index = self.history.place
        if self._nudged == index or not self.nudge(index):
            return None
        self._nudged = index
        more = self.help_given.hints < len(self.exercise.about.hints)
        return Note(f"Hint: {self.nudge(index)} Ask again for {'more' if more else 'the answer'}.")

    @property
    def holds_verdicts_back(self) -> bool:
        return self.exercise.about.exam or not self.shows_verdicts

    def feedback(self) -> Page | None:
        """On the latest answer."""
        index, word = self.history.place - 1, self.exercise.turn_word
        if index < 0:
            return None
        if not self.holds_verdicts_back:
            return self.account([index])
        later = "That was the last." if self.attempt.over else "The verdicts come at the end."
        later = NO_SCORE_SHOWN if self.exercise.hides_score else later
        number = self.sheet_exercise.number(index)
        recorded = f"{word.capitalize()} {number}: {self.attempt.answers[index]} is recorded."
        return Page("", [Text(recorded), Text(later, "dim")])

    def reference(self) -> list[Block]:
        """What the present blank needs, besides the sheet."""
        return []

    def illustration(self, room: int) -> list[Block]:
        """What is worth showing if there is room for it. `room` is in rows."""
        return []

    # What a kind supplies.

    @abstractmethod
    def sheet(self, typed: str = "") -> list[Block]:
        """What the player works from, while `typed` is being typed."""

    @abstractmethod
    def prompt(self) -> str: ...

    @abstractmethod
    def nudge(self, index: int) -> str: ...

    @abstractmethod
    def account(self, indices: list[int]) -> Page:
        """The verdicts on these answers, with their reasons."""

    # Words.

    def story(self, place: int) -> str:
        return ""

    def describe(self, move: str, place: int) -> str:
        return f"answer {move}"

    def result(self, attempt: Sheet) -> str:
        blanks = plural(self.sheet_exercise.blanks, self.exercise.turn_word)
        if self.shows_verdicts:
            return f"You got {attempt.score} of {blanks} right."
        later = NO_SCORE_SHOWN if self.exercise.hides_score else "The verdicts come after the last."
        kept = self.record.best if self.exercise.hides_score else None
        return f"You have answered {(kept or attempt).rounds_played} of {blanks}. {later}"

    def outcome(self, attempt: Sheet) -> list[Block]:
        return []

    def closing_page(self) -> Page:
        rights = self.attempt.rights if self.shows_verdicts else []
        return self.account([index for index, right in enumerate(rights) if not right])


class SheetNarrator(Narrator[SheetSession]):
    def introduction(self) -> Iterator[str]:
        yield "Type one answer on each line, or part them with semicolons."

    def turn(self) -> Iterator[str | Block]:
        session = self.session
        yield from ("", *session.sheet(), *session.reference(), session.prompt())
