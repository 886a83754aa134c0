"""Filling in a proof, or answering questions."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Footer, Input

from olgame.common.errors import OlgameError
from olgame.common.words import sentence
from olgame.exercises.actions import BY_NAME, action_named
from olgame.exercises.questions.tuning import Slider
from olgame.exercises.sheet_session import SheetSession
from olgame.play.ending import ending
from olgame.play.glossary import FORMULAS
from olgame.play.lines import Line, Span, length, paragraph, spread_whole
from olgame.play.replies import Block, Figure, Note, Page, Reply, Text
from olgame.ui.app.screens.base import BACK, SessionScreen
from olgame.ui.app.widgets.blocks import Blocks, block_lines
from olgame.ui.app.widgets.canvas import Frame, Lines
from olgame.ui.app.widgets.fields import AnswerInput, reading_lines

# No letter is bound, since any may be part of a formula. An action's key can be typed, with enter.
_KEYS = {
    "up": "undo",
    "tab": "hint",
    "f3": "game",
    "f2": "brief",
    "f4": "end",
    "down": "redo",
    "f6": "restart",
    "f7": "lesson",
    "f8": "save",
    "f9": "hand-in",
}
_MARKS = {"✓": "good", "✗": "bad", "●": "accent"}
_QUIT = ("q", "quit")
_MOST_MARKS, _LEAST_ILLUSTRATION = 12, 6
_GAP = Figure(lambda width, height: [[]], 1, Text(""))


class SheetScreen(SessionScreen):
    session: SheetSession
    AUTO_FOCUS = "Input"
    takes_text = True
    story = FORMULAS
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            Binding(key, f"play({name!r})", name, priority=True, tooltip=BY_NAME[name].does)
            for key, name in _KEYS.items()
        ),
        Binding("left", "slide(-1)", show=False, priority=True),
        Binding("right", "slide(1)", "slide", False, "← →", True, "Move the slider"),
        Binding("pageup", "scroll(-1)", show=False, priority=True),
        Binding("pagedown", "scroll(1)", "scroll", False, "PgDn", True, "Scroll both boxes"),
        Binding("f1", "help", "help", tooltip="See the keys and the terms"),
        BACK,
        Binding(
            "ctrl+q,ctrl+c", "app.quit", "quit", False, priority=True, tooltip="Quit; all is saved"
        ),
    ]

    def __init__(self, session: SheetSession, left: Callable[[bool], None]) -> None:
        super().__init__()
        self.session, self.left_for = session, left
        self.remark = Note()
        self._said: list[Block] = []  # in the second box
        self._shown_for: object = None  # the attempt whose feedback is on the screen
        self.goal, self.prompt, self.reading = Lines("goal"), Lines("prompt"), Lines("reading")
        self.sheet, self.feedback = Blocks(), Blocks()
        self.frames = [
            Frame(blocks, id=name, classes="box", can_focus=False)
            for name, blocks in (("sheet", self.sheet), ("feedback", self.feedback))
        ]
        self.input = AnswerInput("answer")

    def compose(self) -> ComposeResult:
        yield self.goal
        yield Horizontal(*self.frames, id="main")
        yield self.prompt
        yield self.input
        yield self.reading
        yield Footer(show_command_palette=False)

    def opened(self) -> None:
        super().opened()
        back, again = ("Undo", "restart") if self.by_touch else ("↑", "F6")
        to_mend = f"These are your last answers. {back} goes back to one, and {again} starts again."
        self.say(Note(to_mend if self.session.attempt.over and not self.session.won else ""))

    @property
    def slider(self) -> Slider | None:
        return getattr(self.session, "slider", None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "play":
            if parameters[0] == "hint" and not self.session.helps:
                return False
            return BY_NAME[str(parameters[0])].fits(self.session)
        return action != "slide" or self.slider is not None

    # Showing replies.

    def say(self, note: Note) -> None:
        session, self.remark = self.session, note
        if self._shown_for is not session.attempt:
            self._shown_for = session.attempt
            self._moved()
        if note.move:
            self.input.fill(note.move)
            self.input.select_all()  # so that typing replaces it
        if len(paragraph(note.text, self.app.size.width - 2)) > 2:  # too long for its own place
            self._show_feedback(session.attempt, Page("", [Text(note.text, note.tone)]))
        self.redraw()

    def _moved(self) -> None:
        session = self.session
        if not self.input.value:
            self.input.fill(session.typed_before.get(session.history.place, ""))
            self.input.select_all()  # so that typing replaces it
        self.refresh_bindings()
        self.keep()
        if session.attempt.over:  # a proof's last line is its theorem
            self.call_after_refresh(self.frames[0].scroll_end, animate=False)
        brief = Page("", [Text(session.exercise.about.brief or FORMULAS)])
        self._show_feedback(session.attempt, session.feedback() or brief)
        if wait := session.thinking():
            self.run_job(wait, lambda reply: self.redraw(), group="key")

    def _show_feedback(self, attempt: object, reply: Reply) -> None:
        if attempt is not self.session.attempt:
            return
        page = (
            reply
            if isinstance(reply, Page)
            else Page("", [Text(getattr(reply, "text", ""), "bad")])
        )
        parts = [page.blocks, self.session.reference()]
        first, second = parts if self.session.history.place else parts[::-1]
        blocks: list[Block] = [*first, *second]
        if page.pending:
            blocks.append(Text(page.pending.doing, "dim"))
            self.run_job(page.pending, partial(self._show_feedback, attempt), group="feedback")
        self._said = blocks
        self._fill_feedback()
        self.frames[1].scroll_home(animate=False)

    # Drawing.

    def redraw(self) -> None:
        session, typed = self.session, self.input.value
        self.goal.show(self._header)
        self.sheet.show_blocks(session.sheet(typed))
        self._caption()
        onwards = "gives the next question" if session.successor else "shows how it went"
        text = (
            f"{'OK' if self.by_touch else 'Enter'} {onwards}."
            if session.attempt.over
            else session.prompt()
        )
        self.prompt.show(lambda width, height: paragraph(text, width, "bold"))
        note, index = (self.remark, None) if self.remark.text else self._reading(typed)
        self.reading.show(partial(reading_lines, note, index))

    def _fill_feedback(self) -> None:
        width, height = self.frames[1].size
        room = height - len(block_lines(self._said, max(width, 16))) - 1
        more = self.session.illustration(room) if room >= _LEAST_ILLUSTRATION else []
        with_more = [*self._said, _GAP, *more] if more else self._said
        lines = block_lines(with_more, max(width, 16))
        fits = len(lines) <= height and all(length(line) <= width for line in lines)
        if (blocks := with_more if fits else self._said) != self.feedback.blocks:
            self.feedback.show_blocks(blocks)
        self._caption()

    def _caption(self) -> None:
        session, place = self.session, self.session.history.place
        wrong = place and session.mark(place - 1) == "✗"
        last = "Your last answer, and the steps" if session.reference() else "Your last answer"
        titles = session.summary.setting, last if place else "Before you start"
        again, down = ("undo", "swipe") if self.by_touch else ("↑", "PgDn")
        keys = "←→ slides" if self.slider else "", f"{again} tries again" if wrong else ""
        for frame, blocks, title, key in zip(
            self.frames, (self.sheet, self.feedback), titles, keys, strict=True
        ):
            width, height = frame.scrollable_content_region.size
            more = (
                f"{down} to scroll"
                if len(block_lines(blocks.blocks, max(width, 16))) > height
                else ""
            )
            frame.caption(title, " · ".join(filter(None, (key, more))))

    def on_resize(self, event: events.Resize) -> None:
        self.call_after_refresh(self._fill_feedback)

    def _reading(self, typed: str) -> tuple[Note, int | None]:
        if self._quits(typed.strip()):
            return Note("Enter: quit.", "dim"), None
        if action := self._action(typed):
            return Note(f"Enter: {action.does.lower()}.", "dim"), None
        return self.session.reading(typed)

    def _quits(self, word: str) -> bool:
        return word.lower() in _QUIT and not self.session.reads_as_move(word)

    def _action(self, typed: str) -> Any:
        word = typed.strip()
        return None if self.session.reads_as_move(word) else action_named(word, self.session)

    def _header(self, width: int, height: int) -> list[Line]:
        session, exercise = self.session, self.session.sheet_exercise
        place, blanks = session.history.place, exercise.blanks
        title = [
            Span(f"{session.pack.number} ".lstrip(), "dim"),
            Span(exercise.about.title, "accent bold"),
        ]
        now, last = exercise.number(min(place, blanks - 1)), exercise.number(blanks - 1)
        clock = f"{exercise.turn_word.capitalize()} {now} of {last}"
        marks = [Span(mark, _MARKS[mark]) for mark in map(session.mark, range(place))]
        marks = [*marks, Span("·" * (blanks - place), "dim")] if blanks <= _MOST_MARKS else []
        if words := session.score_words():
            clock, marks = words, []
        return [
            *spread_whole(title, [Span(clock, "bold")], width),
            *spread_whole([Span(session.summary.goal)], marks, width),
        ]

    # Keys and clicks.

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value and event.value != self.remark.move:
            self.remark = Note()
        self.redraw()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        session, text = self.session, event.value.strip()
        if not self.is_active:
            return
        if self._quits(text):
            self.call_later(self.run_action, "app.quit")
        elif action := self._action(text):
            self.action_play(action.name)
        elif session.attempt.over:
            self._go_on()
        elif text or self.slider:
            try:
                self.say(session.play(text or f"{self.slider.beta:g}"))  # type: ignore[union-attr]
            except OlgameError as error:
                self.input.fill(event.value + self.input.value)
                is_shown = session.reading(text)[0].tone == "bad"
                self.say(Note() if is_shown else Note(sentence(error), "bad"))
                # It stays until the text is edited, and putting the text back is no edit.
                self.remark = self.remark._replace(move=self.input.value)

    def _go_on(self) -> None:
        if self.session.successor is None:
            self.attempt(lambda: ending(self.session))
            return
        successor = self.session.successor()
        assert isinstance(successor, SheetSession)
        self.session = successor
        self.say(Note())

    def action_play(self, name: str) -> None:
        if name in ("undo", "redo", "restart"):
            self.input.clear()
        super().action_play(name)

    def action_slide(self, step: int) -> None:
        if self.slider:
            self._slide_to(self.slider.beside(step))

    def on_blocks_clicked(self, event: Blocks.Clicked) -> None:
        if isinstance(event.target, float):
            self._slide_to(event.target)

    def _slide_to(self, beta: float) -> None:
        self.input.fill(f"{beta:g}")
        self.redraw()

    def action_scroll(self, direction: int) -> None:
        for frame in self.frames:
            frame.scroll_relative(y=direction * max(1, frame.size.height - 2), animate=False)

    def action_close(self) -> None:
        self.leave(onwards=False)
