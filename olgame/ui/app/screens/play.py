"""Playing a puzzle."""

from collections.abc import Callable
from typing import Any, ClassVar

from textual.binding import Binding, BindingType

from olgame.common.errors import OlgameError
from olgame.common.words import sentence
from olgame.exercises.actions import ACTIONS, BY_NAME
from olgame.exercises.adversary.session import EVEN
from olgame.play.ending import ending
from olgame.play.hints import par_search
from olgame.play.replies import Note, Page, Reply, Text
from olgame.play.session import Session
from olgame.rules.puzzle import TOUR_STOPS
from olgame.ui.app.screens.base import BACK, EVERYWHERE, QUIT
from olgame.ui.app.screens.game import BOARD_KEYS, GameScreen
from olgame.ui.app.widgets.board import Board
from olgame.ui.app.widgets.vote import Choice, Vote

_SECONDS_FOR_PAR = 30
_SAVE_DELAY = 0.06  # seconds, so that the move is on the screen before the disk is touched


class PlayScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("0", "label('0')", "0", show=False, tooltip="Choose 0"),
        Binding("1", "label('1')", "1", show=False, tooltip="Choose 1"),
        Binding("enter", "label('enter')", "play", False, "ent", tooltip="Play what you have set"),
        Binding(
            "equals_sign", f"label({EVEN!r})", "even", False, tooltip='In a quiz, answer "a tie"'
        ),
        *(Binding(a.key, f"play({a.name!r})", a.name, tooltip=a.does) for a in ACTIONS),
        Binding("backspace", "play('undo')", show=False),
        Binding("left", "sideways(-1)", show=False),
        Binding("right", "sideways(1)", "sideways", False, "← →", tooltip="Move along the columns"),
        Binding("pageup", "leap(-1)", show=False),
        Binding(
            "pagedown", "leap(1)", "leap", False, "PgDn", tooltip="Move along them in large steps"
        ),
        Binding("space", "cycle", "flip", False, "spc", tooltip="Flip an expert or a feature"),
        *BOARD_KEYS,
        *EVERYWHERE,
        BACK,
        QUIT,
    ]
    playing = True

    def __init__(self, session: Session[Any], left: Callable[[bool], None]) -> None:
        super().__init__(session)
        self.left_for = left
        self._awaited: object = None  # the game whose next advice a job is looking for
        if session.attempt.over and not session.won:
            review = "v reviews it, " if BY_NAME["review"].fits(session) and session.helps else ""
            self.remark = Note(f"This game is over. {review}u undoes a move, and r starts again.")
        elif place := session.history.place:
            self.remark = Note(f"Resumed after round {place}. r starts again.")

    def opened(self) -> None:
        self._await_adversary()
        super().opened()
        # After the first frame, which would otherwise share the processor with it.
        self.set_timer(0.3, self._find_par)

    def _await_adversary(self) -> None:
        try:
            wait = self.session.thinking()
        except OlgameError as error:
            wait, self.remark = None, Note(sentence(error), "bad")
        if wait and self._awaited is not self.session.attempt:
            self._awaited = self.session.attempt
            self.run_job(wait, self._job_done, group="adversary")

    def _find_par(self) -> None:
        if search := par_search(self.session.record, _SECONDS_FOR_PAR):
            self.run_job(search, self._job_done, group="par")

    def _job_done(self, reply: Reply) -> None:
        if isinstance(reply, Note) and reply.text:
            self.remark = reply
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "play":
            return BY_NAME[str(parameters[0])].fits(self.session)
        if action == "cycle":
            return (
                self.drawing_class.picks_rows or self.drawing_class.flips
            ) and self.draft.picking
        return parameters not in ((EVEN,), ("enter",)) or self.seat.takes(str(parameters[0]))

    # Showing replies.

    def answer(self, reply: Reply) -> None:
        if isinstance(reply, Page) and reply.name == "proof":
            self.toggle_proof()
            return
        if isinstance(reply, Page) and reply.name == "brief" and self.note_is_cut:
            note = self.current_note()
            if all(block != Text(note.text) and block[0] != note.text for block in reply.blocks):
                reply = reply._replace(blocks=[*reply.blocks, Text(note.text, note.tone)])
        super().answer(reply)

    def say(self, note: Note) -> None:
        game = self.session.attempt
        if game is not self.draft.game:
            if self.draft.game.rounds_played and not game.rounds_played:
                self.seat.start_afresh()
                self.draft.start_afresh()
            if game.over != self.draft.game.over:
                self.refresh_bindings()  # an exam offers help only once it is over
            self.draft.settle(game)
            self.set_timer(_SAVE_DELAY, self.keep)
        if note.move and not game.over:
            key, picked = self.seat.take_up(note.move)
            if note.text and picked:
                note = note._replace(text=f"{note.text} It is set up: press {key}.")
        self.remark = note
        self._await_adversary()
        self.redraw()

    def usual_note(self) -> Note:
        session, place = self.session, self.session.history.place
        if place < len(session.puzzle.tour):
            return Note(session.puzzle.tour[place].say)
        if not place:
            return Note(session.puzzle.brief, "")
        if dead_end := session.dead_end():
            return Note(f"{session.story(place)} {dead_end} u undoes, and e ends.", "")
        new_key = session.pack.new_key if place == 1 else ""
        return Note(f"{session.story(place)} {new_key}", "" if new_key else "dim")

    def redraw(self) -> None:
        stops = [stop.show for stop in self.session.puzzle.tour]
        place = self.session.history.place
        so_far = stops[: place + 1] if place < len(stops) else []
        later = set() if self.session.attempt.over else {*stops[place:]} - {*so_far}
        self.draft.withheld = later - {*self.seat.needed}
        super().redraw()
        for part in TOUR_STOPS if stops else ():
            for widget in self.choices if part == "choices" else self.query(f"#{part}"):
                widget.set_class(so_far[-1:] == [part], "lit")
        for part, panel in ("vote", self.seat.vote), ("chart", self.seat.chart):
            if part in self.draft.withheld:
                panel.show_remark(f"It appears in round {stops.index(part) + 1}.")

    # Keys and clicks.

    def action_label(self, key: str) -> None:
        session, before = self.session, self.session.attempt
        if move := self.seat.move_for(key):
            self.attempt(lambda: session.play(move))
        if before.over or (session.attempt is not before and session.finished):
            self.attempt(lambda: ending(session))

    def action_sideways(self, step: int) -> None:
        self.set_focus(None)  # Enter now plays what has been set, and not the box
        self.seat.sideways(step)
        self.redraw()

    def action_leap(self, direction: int) -> None:
        self.set_focus(None)
        self.seat.leap(direction)
        self.redraw()

    def action_cycle(self) -> None:
        self.draft.cycle()
        self.redraw()

    def on_choice_chosen(self, event: Choice.Chosen) -> None:
        if self.is_active:
            self.action_label(self.seat.click(event.label))

    def on_board_clicked(self, event: Board.Clicked) -> None:
        if self.draft.picking:
            self.draft.point_at(event.spot.row, event.spot.column)
            if event.spot.cycle:
                self.draft.cycle()
        self.draft.sideways(event.spot.sideways)
        self.redraw()

    def on_vote_turned(self, event: Vote.Turned) -> None:
        """A click on the knob plays it."""
        self.set_focus(None)
        if self.is_active and self.seat.turn_to(event.notch):
            self.redraw()
        elif self.is_active:
            self.action_label("enter")

    def on_rounds_chosen(self, event: Any) -> None:
        self.session.go_to(event.place)
        self.say(Note(move=self.session.history.next_move or ""))

    def action_close(self) -> None:
        if self.shows_proof and not self.roomy:
            self.toggle_proof()
        else:
            self.leave(onwards=False)
