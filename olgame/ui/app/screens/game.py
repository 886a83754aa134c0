"""The picture of a game, which playing and watching share."""

import textwrap
from functools import partial
from typing import TYPE_CHECKING, Any

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.geometry import Size
from textual.widgets import Footer

from olgame.common.errors import LearnerError
from olgame.exercises.actions import BY_NAME
from olgame.exercises.adversary.live_proof import room_left
from olgame.exercises.adversary.session import AdversarySession
from olgame.play.glossary import FEATURES_STORY
from olgame.play.lines import Line, Span, paragraph, plain, spread
from olgame.play.replies import Note
from olgame.rules.learner_seat import NoLearner
from olgame.ui.app.boards import drawing_for
from olgame.ui.app.boards.base import Drawing
from olgame.ui.app.draft import Draft, clamp
from olgame.ui.app.screens.base import NARROWEST, SessionScreen
from olgame.ui.app.seats import seat_for
from olgame.ui.app.widgets.board import Board
from olgame.ui.app.widgets.canvas import Lines
from olgame.ui.app.widgets.header import header

if TYPE_CHECKING:
    from olgame.exercises.learner.session import LearnerSession
    from olgame.ui.app.widgets.study import ProofPanel, Study

_FIXED_ROWS = 9  # the header, the board's border, the choices and the footer
_MORE_WHEN_NARROW = 2  # a row of the header, and one of the choices
_SIDE_WIDTH, _VOTE_ROWS, _CHART_ROWS = 30, 4, 7
_TALL, _WIDE = 36, 120  # from these sizes on, more is shown
BOARD_KEYS = (
    Binding("up", "downwards(-1)", show=False),
    Binding("down", "downwards(1)", "rows", False, "↑ ↓", tooltip="Pick or scroll the experts"),
    Binding("g", "group", "group", show=False, tooltip="Group or list the experts"),
)


class GameScreen(SessionScreen):
    playing = False

    def __init__(self, session: Any) -> None:
        super().__init__()
        self.session: AdversarySession | LearnerSession = session
        learner = session.puzzle.algorithm
        self.learner = None if isinstance(learner, NoLearner) else learner
        self.drawing_class = drawing_for(session.puzzle)
        self.draft: Draft = self.drawing_class.draft_class(session.attempt)
        self.seat = seat_for(session.exercise.kind)(session, self.draft, self.playing)
        self.story = FEATURES_STORY if learner.sees_features else self.seat.story
        self.choices = self.seat.choices
        self.remark = Note()  # replaces the usual note until the game changes
        self.proof_toggled = self.chose_grouping = self.note_is_cut = False
        self._laid_out_for: object = None

        self.goal, self.note = Lines("goal"), Lines("note")
        self.board = Board(id="experts", classes="box")
        self.left = Vertical(self.board, id="left")
        self.side = Vertical(self.seat.chart, self.seat.vote, id="side")
        # These would slow the first frame, so they are made when they are first needed.
        self.proof: ProofPanel | None = None
        self.study: Study | None = None

    def compose(self) -> ComposeResult:
        yield self.goal
        yield Horizontal(self.left, self.side, id="main")
        yield Horizontal(*self.choices, id="choices")
        yield self.note
        yield Footer(show_command_palette=False)

    def opened(self) -> None:
        super().opened()
        self.redraw()

    def on_resize(self, event: events.Resize) -> None:
        if self.built.is_set() and self._laid_out_for != self._layout_key():
            self.redraw()

    # Layout.

    @property
    def roomy(self) -> bool:
        """Is there room for the proof under the board?"""
        return self.app.size.width >= _WIDE and self.app.size.height >= _TALL

    @property
    def has_proof(self) -> bool:
        return BY_NAME["proof"].fits(self.session)

    @property
    def shows_proof(self) -> bool:
        unasked = self.roomy and "proof" not in self.session.pack.untaught
        return self.has_proof and unasked != self.proof_toggled

    def _layout_key(self) -> object:
        proof_alone = self.shows_proof and not self.roomy
        remarking = proof_alone and bool(self.remark.text)
        return self.app.size, self.shows_proof, self.draft.grouped, remarking, self.seat.needed

    def _lay_out(self, size: Size) -> None:
        draft, (width, height) = self.draft, size
        proof_alone = self.shows_proof and not self.roomy
        fixed_rows = _FIXED_ROWS + (_MORE_WHEN_NARROW if self.narrow else 0)
        spare = height - fixed_rows - self.drawing_class.fixed_rows
        note_rows = 2 if spare - 2 == draft.panel.size else 3
        if self.narrow:
            note_rows = clamp(spare - draft.panel.size - _VOTE_ROWS, 3, 7)
        if height < 20 or (proof_alone and not self.remark.text):
            note_rows = 1
        self.note.styles.height = note_rows
        if not self.chose_grouping:
            room = (spare - 3) // 2 if self.roomy and self.has_proof else spare - 2
            draft.group(draft.panel.size > (self.drawing_class.groups_above or max(room, 2)))

        natural_width, natural_height = self._drawing().natural_size()
        left = clamp(natural_width + 3, width * 11 // 20, max(50, width * 13 // 20))
        self.side.display = not (proof_alone and width < _WIDE)
        beside = self.side.display and not self.narrow
        self.left.styles.width = min(left, width - _SIDE_WIDTH) if beside else width
        self._fit_side(height - fixed_rows - note_rows, natural_height - 1)
        self.board.display = not proof_alone
        shared = self.shows_proof and self.roomy
        self.board.styles.height = (
            min(max(natural_height, 8) + 2, spare // 2 + 4) if shared else "1fr"
        )
        has_study = self.seat.has_study and "study" not in self.session.pack.untaught
        self._add_panels(height >= _TALL and has_study and not self.narrow)
        self._laid_out_for = self._layout_key()

    def _fit_side(self, rows: int, board_rows: int) -> None:
        """Under the board, the vote and then the chart get the rows that it can spare."""
        seat, spare = self.seat, rows - board_rows
        vote = "vote" in seat.needed or (spare >= _VOTE_ROWS and "chart" not in seat.needed)
        spare -= _VOTE_ROWS if vote else 0
        chart = "chart" in seat.needed or spare >= _CHART_ROWS
        seat.vote.display, seat.chart.display = vote or not self.narrow, chart or not self.narrow
        below = (_VOTE_ROWS if vote else 0) + (max(spare, _CHART_ROWS) if chart else 0)
        self.side.styles.height = below if self.narrow else "1fr"

    def _add_panels(self, tall: bool) -> None:
        if self.shows_proof and not self.proof:
            from olgame.ui.app.widgets.study import ProofPanel

            self.left.mount(proof := ProofPanel())
            self.proof = proof
        if tall and not self.study:
            from olgame.ui.app.widgets.study import Study

            self.side.mount(study := Study())
            self.study = study
        for panel, shown in ((self.proof, self.shows_proof), (self.study, tall)):
            if panel:
                panel.display = shown

    # Drawing.

    def _drawing(self) -> Drawing[Any]:
        return self.drawing_class(self.draft, self.seat.hides_vote, self.playing)

    def redraw(self) -> None:
        """Straight from the move and not by messages, each of which would cost a frame."""
        session, game = self.session, self.session.attempt
        if game is not self.draft.game:
            self.draft.settle(game)
        self.seat.prepare()
        if self._laid_out_for != self._layout_key():
            self._lay_out(self.app.size)
        drawing, offer = self._drawing(), self.draft.offer
        rival = session.summary.setting
        if isinstance(session, AdversarySession) and "vote" in self.draft.withheld:
            rival = game.algorithm.title  # its settings are explained with its vote
        self.goal.show(partial(header, session, self.narrow, rival))
        self.board.show_drawing(drawing)
        self.seat.draw(self.app.size.width, self.narrow)
        self.note.show(self._note)
        if isinstance(session, AdversarySession):
            if self.proof and self.shows_proof:
                self.proof.show(session, "" if self.roomy else self._proof_caption(drawing))
            if self.study and self.study.display:
                self.study.show(session, offer)

    def _proof_caption(self, drawing: Drawing[Any]) -> str:
        return f"{drawing.caption()} · p shows the board"

    def usual_note(self) -> Note:
        raise NotImplementedError

    def current_note(self) -> Note:
        if self.remark.text:
            return self.remark
        if self.app.size.width < NARROWEST or self.app.size.height < 16:
            return Note(f"Enlarge to {NARROWEST}×24.", "bad")
        if self.shows_proof and not self.roomy:
            return Note(room_left(self.session.attempt), "dim")
        try:
            return self.seat.usual_note(self.usual_note())
        except LearnerError as error:
            return Note(str(error), "bad")

    def _note(self, width: int, height: int) -> list[Line]:
        note = self.current_note()
        lines = paragraph(note.text, width, note.tone)
        self.note_is_cut = len(lines) > height
        if self.note_is_cut and self.playing:
            more = Span(f"… {'brief' if self.by_touch else 'b'} reads on", "key")
            room = max(1, width - len(more.text) - 1)
            last = textwrap.shorten(plain(lines[height - 1]), room, placeholder="")
            lines[height - 1] = spread([Span(last, note.tone)], [more], width)
        return lines[:height]

    # Keys.

    def toggle_proof(self) -> None:
        self.proof_toggled, self.remark = not self.proof_toggled, Note()
        self.redraw()

    def action_group(self) -> None:
        self.chose_grouping = True
        self.draft.group(not self.draft.grouped)
        self.redraw()

    def action_downwards(self, step: int) -> None:
        if self.proof and not self.board.display:
            self.proof.scroll_relative(y=step, animate=False)
        elif self.drawing_class.picks_rows and self.draft.picking:
            self.draft.row = clamp(self.draft.row + step, 0, len(self.draft.rows) - 1)
            self.redraw()
        else:
            self.board.scroll_to(y=self.board.scroll_y + step, animate=False)
