"""Watching a recorded game, with step, rewind and speed."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.timer import Timer

from olgame.core.session import Session
from olgame.tui import narration
from olgame.tui.draw.lines import Key, Span
from olgame.tui.screens.base import BACK, HELP, QUIT
from olgame.tui.screens.game import GameScreen

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 32)  # rounds a second


class WatchScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "pause"),
        Binding("right,y", "step(1)"),
        Binding("left,u", "step(-1)"),
        Binding("pagedown", "step(10)"),
        Binding("pageup", "step(-10)"),
        Binding("home,r", "step(-1000000)"),
        Binding("end", "step(1000000)"),
        Binding("plus,equals_sign", "speed(1)"),
        Binding("minus", "speed(-1)"),
    ]

    def __init__(self, session: Session, number: str = "") -> None:
        self.speed = _SPEEDS.index(1 if session.place < 50 else 8)
        session.restart()
        super().__init__(session, number)
        self.timer: Timer | None = None
        self._show_next_move()

    def opened(self) -> None:
        self._run(True)

    def key_hints(self) -> list[Key]:
        return [
            Key("space", "pause" if self.timer else "play", "pause"),
            *(Key("←", "", "step(-1)"), Key("→", "step", "step(1)")),
            *(Key("-", "", "speed(-1)"), Key("+", f"{_SPEEDS[self.speed]:g}/s", "speed(1)")),
            Key("r", "rewind", "step(-1000000)"),
            *(Key("p", "proof", "proof"), HELP, BACK._replace(does="close"), QUIT),
        ]

    def opening_note(self) -> Span:
        game, upcoming = self.session.game, self.session.upcoming
        if upcoming is None or upcoming.last_round is None:
            status = narration.bound_status("", game.bound, game.mistakes)
            return Span(f"The end. {narration.tally(game)} {status}", "accent")
        move = narration.describe_move(game.puzzle, upcoming.last_round.move)
        story = narration.last_round(*self.session.games[-2:]) if self.session.place else ""
        return Span(f"{story} Next: {move}.")

    def redraw(self) -> None:
        super().redraw()
        coming = self.session.upcoming and self.session.upcoming.last_round
        for label in (0, 1):
            self.pane(f"choice-{label}").set_class(bool(coming and coming.label == label), "lit")

    def changed(self) -> None:
        super().changed()
        self._show_next_move()
        self.redraw()

    def _show_next_move(self) -> None:
        if (upcoming := self.session.upcoming) and upcoming.last_round:
            self.desk.take_up(upcoming.last_round.move)

    def _run(self, running: bool) -> None:
        if self.timer:
            self.timer.stop()
        self.timer = self.set_interval(1 / _SPEEDS[self.speed], self._tick) if running else None
        self.redraw()

    def _tick(self) -> None:
        if self.is_active and self.session.redo():
            self.changed()
        if self.session.upcoming is None:
            self._run(False)

    def action_pause(self) -> None:
        if self.session.upcoming is None and self.session.restart():
            self.changed()
        self._run(self.timer is None)

    def action_step(self, rounds: int) -> None:
        self._run(False)
        if self.session.go_to(self.session.place + rounds):
            self.changed()

    def action_speed(self, change: int) -> None:
        self.speed = max(0, min(self.speed + change, len(_SPEEDS) - 1))
        self._run(self.timer is not None)
