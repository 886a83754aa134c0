"""Watching a recorded game, with step, rewind and speed."""

from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.timer import Timer

from olgame.common.limits import ROUNDS
from olgame.exercises import game_words as words
from olgame.play.replies import Note
from olgame.play.session import Session
from olgame.ui.app.screens.base import BACK, EVERYWHERE, QUIT
from olgame.ui.app.screens.game import BOARD_KEYS, GameScreen

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 32)  # rounds a second


class WatchScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "pause", "pause", key_display="spc", tooltip="Pause, or play on"),
        Binding("left,u", "step(-1)", "back", tooltip="Step back a round"),
        Binding("right,y", "step(1)", "step", tooltip="Step on a round"),
        Binding("plus,equals_sign", "speed(1)", "faster", tooltip="Play faster"),
        Binding("minus", "speed(-1)", "slower", tooltip="Play slower"),
        Binding("p", "proof", "proof", tooltip="See why the bound holds"),
        Binding("r,home", f"step({-ROUNDS})", "rewind", tooltip="Go to the start"),
        Binding("end", f"step({ROUNDS})", "end", show=False, tooltip="Go to the end"),
        Binding("pageup", "step(-10)", "10 back", False, "PgUp", tooltip="Go back ten rounds"),
        Binding("pagedown", "step(10)", "10 on", False, "PgDn", tooltip="Go on ten rounds"),
        *(*BOARD_KEYS, *EVERYWHERE, BACK, QUIT),
    ]

    def __init__(self, session: Session[Any]) -> None:
        super().__init__(session)
        self.history = session.history
        self.speed = _SPEEDS.index(1 if self.history.furthest.rounds_played < 50 else 8)
        self.timer: Timer | None = None

    def opened(self) -> None:
        self._run(True)

    def usual_note(self) -> Note:
        game, coming, place = self.session.attempt, self.history.next_move, self.history.place
        if coming is None and self.session.score_words():
            return Note(self.session.story(place))
        if coming is None:
            status = words.bound_status("", game.bound, game.mistakes) if game.bounds else ""
            return Note(f"The end. {words.tally(game)} {status}")
        story = self.session.story(place) if place else ""
        pace = f"Playing at {_SPEEDS[self.speed]:g}× speed." if self.timer else "Paused."
        return Note(f"{story} Next: {self.session.describe(coming, place)}. {pace}", "")

    def redraw(self) -> None:
        if self.session.attempt is not self.draft.game:
            self.draft.settle(self.session.attempt)
        coming = self.history.next_move
        key = self.seat.take_up(coming)[0] if coming else ""
        super().redraw()
        for choice in self.choices:
            choice.set_class(choice.label == key, "lit")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "proof" or self.has_proof

    def _run(self, running: bool) -> None:
        if self.timer:
            self.timer.stop()
        self.timer = self.set_interval(1 / _SPEEDS[self.speed], self._tick) if running else None
        self.redraw()

    def _tick(self) -> None:
        if self.is_active:
            self.history.go_to(self.history.place + 1)
            if self.history.next_move is None:
                self._run(False)
            else:
                self.redraw()

    def action_pause(self) -> None:
        if self.history.next_move is None:
            self.history.go_to(0)
        self._run(self.timer is None)

    def action_step(self, rounds: int) -> None:
        self.history.go_to(self.history.place + rounds)
        self._run(False)

    def action_speed(self, change: int) -> None:
        self.speed = max(0, min(self.speed + change, len(_SPEEDS) - 1))
        self._run(self.timer is not None)

    def action_proof(self) -> None:
        self.toggle_proof()

    def action_close(self) -> None:
        super().action_close()
        if len(self.app.screen_stack) == 1:
            self.app.nothing_left()
