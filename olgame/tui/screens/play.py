"""Playing a puzzle."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.message import Message

from olgame.core.errors import OlgameError
from olgame.core.panels import Free
from olgame.core.puzzle import TOUR_STOPS
from olgame.files.puzzle_writer import scenario_text
from olgame.tui import narration
from olgame.tui.draw.lines import Key, Span
from olgame.tui.draw.results import ending
from olgame.tui.screens.base import BACK, HELP, QUIT
from olgame.tui.screens.coached import CoachedScreen
from olgame.tui.screens.dialog import Dialog, message
from olgame.tui.sitting import Sitting


class PlayScreen(CoachedScreen):
    """Closes with "next" if the player asks for the next puzzle."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("0", "label(0)"),
        Binding("1", "label(1)"),
        Binding("u,backspace", "undo"),
        Binding("y", "redo"),
        Binding("r", "restart"),
        Binding("e", "end"),
        Binding("h", "hint"),
        Binding("b", "brief"),
        Binding("z", "quiz"),
        Binding("s", "save"),
        Binding("v", "review"),
        Binding("w", "perfect"),
        Binding("m", "rematch"),
        Binding("left", "sideways(-1)"),
        Binding("right", "sideways(1)"),
        Binding("pageup", "leap(-1)"),
        Binding("pagedown", "leap(1)"),
        Binding("space", "cycle"),
    ]
    playing = True

    @dataclass
    class Opened(Message):
        sitting: Sitting

    def __init__(self, sitting: Sitting, endless: bool = False) -> None:
        super().__init__(sitting.session, sitting.number, sitting.hints)
        self.sitting, self.has_next = sitting, endless or sitting.has_next

    def opened(self) -> None:
        super().opened()
        self.app.post_message(self.Opened(self.sitting))
        for problem in self.sitting.record.problems if self.sitting.record else ():
            self.warn(problem)
        if self.session.place:
            self.remark = Span(
                f"Resumed after round {self.session.place}. r starts again.", "accent"
            )

    def key_hints(self) -> list[Key]:
        keys = [
            *(Key("u", "undo", "undo"), Key("y", "redo", "redo"), Key("r", "restart", "restart")),
            *(Key("e", "end", "end"), *[Key("h", "hint", "hint")] * self.sitting.hints),
            *(Key("p", "proof", "proof"), Key("s", "save", "save"), Key("z", "quiz", "quiz")),
            *(Key("b", "brief", "brief"), Key("g", "group", "group")),
        ]
        return [*keys, HELP, BACK, QUIT]

    def opening_note(self) -> Span:
        tour, place = self.session.puzzle.tour, self.session.place
        if place < len(tour):
            return Span(tour[place].say, "accent")
        return Span("") if place else super().opening_note()

    def redraw(self) -> None:
        super().redraw()
        if tour := self.session.puzzle.tour:
            so_far = [stop.show for stop in tour[: self.session.place + 1]]
            touring = self.session.place < len(tour)
            for part in TOUR_STOPS:
                for pane in self.query("#choices > Pane" if part == "choices" else f"#{part}"):
                    pane.set_class(touring and part == so_far[-1], "lit")
                    unmet = part not in so_far and part not in ("goal", "choices")
                    pane.set_class(touring and unmet, "unlit")

    def changed(self) -> None:
        super().changed()
        self.call_after_refresh(self._keep)

    def _keep(self) -> None:
        if not self.sitting.keep():
            self.warn(self.sitting.trouble)

    def action_close(self, result: str = "") -> None:
        self._keep()
        super().action_close(result)

    def action_label(self, label: int) -> None:
        if self.desk.game.over:
            self.action_end()
            return
        try:
            if self.desk.vote_hidden:
                self._answer_quiz(label)
                return
            self.session.play(self.desk.move(label))
        except OlgameError as error:
            text = str(error)
            self.remark_that(f"{text[0].upper()}{text[1:]}.", "bad")
            return
        self.changed()
        if self.session.finished:
            self.action_end()

    def _answer_quiz(self, guess: int) -> None:
        game = self.desk.game
        p_one = game.p_one(self.desk.advice or ())
        right = abs(guess - p_one) <= 0.5
        self.desk.reveal_vote()
        self.redraw()
        verdict = "Yes" if right else "No"
        # Nobody can work out a coin, so even a peeking player is asked about its chance.
        said = narration.chance(p_one) if game.puzzle.player.randomized else f"says {int(p_one)}"
        text = f"{verdict}: the learner {said}. Now choose the label."
        self.remark_that(text, "good" if right else "bad")

    def action_quiz(self) -> None:
        self.desk.quiz = not self.desk.quiz
        self.redraw()
        on = "Quiz on: each round, work out the learner's vote before you see it. z turns it off."
        self.remark_that(on if self.desk.quiz else "Quiz off.")

    def action_undo(self) -> None:
        self._travel(self.session.undo, "There is nothing to undo.")
        if upcoming := self.session.upcoming:
            self.desk.take_up(upcoming.moves[-1])  # so that it is quick to change one thing
            self.redraw()

    def action_redo(self) -> None:
        self._travel(self.session.redo, "There is nothing to redo.")

    def action_restart(self) -> None:
        self._travel(self.session.restart, "")

    def _travel(self, step: Callable[[], bool], otherwise: str) -> None:
        self._keep()  # a good game must be on disk before it is undone
        if step():
            self.changed()
        else:
            self.remark_that(otherwise, "dim")

    def action_instance(self, instance: int) -> None:
        self.action_sideways(instance - self.desk.instance)

    def action_cycle(self, row: int | None = None) -> None:
        if isinstance(self.desk.panel, Free):
            self.desk.downwards(0 if row is None else row - self.desk.row)
            self.desk.cycle()
            self.redraw()

    def action_count(self, row: int, step: int) -> None:
        self.desk.downwards(row - self.desk.row)
        self.action_sideways(step)

    def action_brief(self) -> None:
        puzzle = self.session.puzzle
        hints = [f"Hint {n}: {hint}" for n, hint in enumerate(puzzle.hints[: self.hints_read], 1)]
        note = (self.remark if self.remark.text else self.opening_note()).text
        parts = [puzzle.brief, narration.goal(puzzle), *hints]
        parts += [note] * all(part not in note for part in (*puzzle.hints, puzzle.brief or "\0"))
        self.open(message(puzzle.title, "\n\n".join(filter(None, parts))))

    def action_go_back_to(self, place: int, better: str) -> None:
        self._travel(lambda: self.session.go_to(place), "")
        if better:
            self.remark_that(
                f"Better here: {narration.describe_move(self.session.puzzle, better)}."
            )

    def action_save(self) -> None:
        from olgame.tui.screens.question import save_as  # its widgets would slow the first frame

        stem, text = f"{self.session.puzzle.id or 'my'}-game", scenario_text(self.session.game)
        self.open(save_as("this game as a scenario", stem, text), self.remark_that)

    def action_end(self) -> None:
        self._keep()
        session, sitting = self.session, self.sitting
        won = session.puzzle.reaches_goal(session.best.score)
        keys = [Key("r", "retry", "restart"), Key("u", "undo", "undo")]
        keys += [Key("v", "review", "review"), Key("w", "watch", "perfect")] * sitting.hints
        keys += [Key("m", "rematch", "rematch"), Key("s", "save", "save")]
        onwards = Key("enter", "next" if self.has_next else "done", "close('next')")
        keys.insert(0 if won else 1, onwards)
        title, standing = session.puzzle.title or "The end", sitting.standing()

        def chosen(action: str) -> None:
            self.back_to_ending = action in ("review", "perfect", "rematch")
            self.follow(action)

        self.open(Dialog(title, lambda width, _: ending(session, standing, width), keys), chosen)
