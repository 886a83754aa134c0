"""The picture of a game, which playing and watching share."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from olgame.core.classes import HypothesisClass
from olgame.core.errors import OlgameError
from olgame.core.panels import Free, Pool
from olgame.core.session import Session
from olgame.tui import narration
from olgame.tui.desk import Desk
from olgame.tui.draw import board, bound
from olgame.tui.draw.header import header
from olgame.tui.draw.help import help_page
from olgame.tui.draw.lines import Key, Line, Span, paragraph, spread
from olgame.tui.draw.proof import proof
from olgame.tui.draw.weights import vote_bar, vote_caption
from olgame.tui.screens.base import Page
from olgame.tui.screens.dialog import Dialog, clickable
from olgame.tui.widgets.pane import Pane

_FIXED_ROWS = 7  # the goal, the choices and the keys
_SIDE_WIDTH, _PROOF_ROWS = 30, 13


class GameScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "proof"),
        Binding("g", "group"),
        Binding("up", "downwards(-1)"),
        Binding("down", "downwards(1)"),
        Binding("question_mark", "help"),
    ]
    playing = False

    def __init__(self, session: Session, number: str = "") -> None:
        super().__init__()
        self.session, self.number, self.desk = session, number, Desk(session)
        self.proof_toggled = False
        self.remark = Span("")  # replaces the usual note until the game changes

    def compose(self) -> ComposeResult:
        yield Pane("goal")
        left = Vertical(Pane("experts", "box"), Pane("wide-proof", "box", "proof"), id="left")
        side = Pane("chart", "box", "proof"), Pane("proof", "box", "proof"), Pane("vote", "box")
        yield Horizontal(left, Vertical(*side, id="side"), id="main")
        cards = (Pane(f"choice-{label}", "box", f"label({label})") for label in (0, 1))
        yield Horizontal(*cards, id="choices")
        yield Pane("note", action="brief")
        yield Pane("keys")

    def key_hints(self) -> list[Key]:
        raise NotImplementedError

    def opening_note(self) -> Span:
        return Span(self.session.puzzle.brief)

    def lay_out(self) -> None:
        """Share out the terminal: the board takes what it needs, and a tall one adds the proof."""
        (width, height), desk = self.app.size, self.desk
        panel = desk.panel
        board_rows = height - _FIXED_ROWS - 2 - board.FRAME_ROWS
        note_rows = 1 if height < 20 else 2 if board_rows - 2 == panel.size else 3 + (height >= 32)
        self.pane("note").styles.height = note_rows
        drawn = isinstance(panel, HypothesisClass) and panel.name in ("intervals", "halfplanes")
        if not desk.chose_view and not isinstance(panel, Free) and not drawn:
            desk.fold(panel.size > board_rows - note_rows)
        wanted = max(board.natural_width(desk) + 3, width * 11 // 20)
        self.query_one("#side").display = width >= 64
        most = min(width - _SIDE_WIDTH, max(50, width * 13 // 20))
        self.query_one("#left").styles.width = min(wanted, most) if width >= 64 else width
        roomy = height >= 38 or board_rows - note_rows - panel.size > _PROOF_ROWS
        shows_proof = roomy != self.proof_toggled
        own_rows = min(panel.size, 12) if drawn else panel.size
        under_board = shows_proof and roomy and board_rows - note_rows - own_rows > _PROOF_ROWS
        self.pane("experts").styles.height = (
            own_rows + board.FRAME_ROWS + 3 if under_board else "1fr"
        )
        self.pane("wide-proof").display = under_board
        self.pane("proof").display = shows_proof and not under_board
        beside_proof = under_board or height >= 38 or not shows_proof
        self.pane("chart").display = self.pane("vote").display = beside_proof
        self.redraw()

    def changed(self) -> None:
        """The session has moved to another game."""
        self.remark = Span("")
        try:
            self.desk.settle()
        except OlgameError as error:
            self.remark = Span(str(error), "bad")
        self.redraw()

    def remark_that(self, text: str, style: str = "accent") -> None:
        self.remark = Span(text, style)
        self.pane("note").show(self._note)

    def redraw(self) -> None:
        desk, games = self.desk, self.session.games
        self.pane("goal").show(lambda width, _: header(self.session, self.number, width))
        title, caption = board.board_title(desk, self.playing), board.board_caption(desk)
        self.pane("experts").show(partial(board.board, desk), title, caption)
        self.pane("note").show(self._note)
        self.pane("keys").show_keys(self.key_hints(), always=3)
        try:
            running, formula = bound.bound_title(desk.game), bound.bound_formula(desk.game)
            self.pane("chart").show(partial(bound.running_bound, games), running, formula)
            for name in ("proof", "wide-proof"):
                self.pane(name).show(partial(proof, games), "The proof", running)
            self._draw_vote()
            for label in (0, 1):
                self._draw_choice(label)
        except OlgameError as error:  # a user's learner can fail at any call
            self.remark_that(str(error), "bad")

    def _note(self, width: int, height: int) -> list[Line]:
        games, note = self.session.games, self.remark
        if self.app.size.width < 64 or self.app.size.height < 20:
            note = note if note.text else Span("Enlarge to 80×24.", "bad")
        note = note if note.text else self.opening_note()
        if not note.text and len(games) > 1:
            note = Span(narration.last_round(*games[-2:]), "dim")
        lines = paragraph(note.text, width, note.style)
        if len(lines) > height:
            lines[height - 1] = spread(lines[height - 1], [Span("… b reads on", "key")], width)
        return lines

    def _draw_vote(self) -> None:
        desk, title = self.desk, "The vote"
        if desk.advice is not None and not desk.vote_hidden:
            p_one, puzzle = desk.game.p_one(desk.advice), desk.game.puzzle
            title = f"Learner {narration.vote(desk.game, p_one)}"
            if puzzle.hides_coin:
                title = f"Chance of 1: {p_one:.1%}"
        self.pane("vote").show(lambda width, _: [vote_bar(desk, width)], title, vote_caption(desk))

    def _draw_choice(self, label: int) -> None:
        desk, card = self.desk, self.pane(f"choice-{label}")
        name = narration.label_name(desk.game.puzzle, label)
        name = f"Press {name}" if self.playing else f"Label {name}"
        gain, illegal, subtitle = 0.0, False, ""
        if desk.advice is None:
            title, text = (
                "",
                ["e shows how it went." * self.playing if label else "The game is over."],
            )
        elif desk.vote_hidden:
            verb = "is likelier to say" if desk.game.puzzle.player.randomized else "will say"
            title, text = f"Quiz: press {label}", [f"if the learner {verb} {label}."]
        else:
            effect = narration.effect(desk.game, desk.move(label), self.app.size.width // 2 - 4)
            title, text = f"{name} · {effect.verdict}", [effect.experts, effect.totals]
            illegal = effect.after is None
            if effect.after and abs(gain := effect.after.score - desk.game.score) > 1e-12:
                subtitle = f"score {'+' if gain > 0 else '−'}{narration.points(abs(gain))}"
        style = "dim" if illegal or desk.advice is None else ""
        card.set_class(illegal, "illegal").set_class(gain > 1e-12, "gain")
        card.show(
            lambda width, _: [line for part in text for line in paragraph(part, width, style)],
            title,
            subtitle,
        )

    def action_proof(self) -> None:
        self.proof_toggled = not self.proof_toggled
        self.lay_out()

    def action_group(self) -> None:
        self.desk.chose_view = True
        self.desk.fold(not self.desk.folded)
        self.lay_out()

    def action_downwards(self, step: int) -> None:
        self.desk.downwards(step)
        self.redraw()

    def action_sideways(self, step: int) -> None:
        self.desk.sideways(step)
        self.redraw()

    def action_leap(self, direction: int) -> None:
        panel = self.desk.panel
        self.action_sideways(
            direction * max(10, len(panel.rows) // 20 if isinstance(panel, Pool) else 0)
        )

    def on_mouse_scroll_down(self) -> None:
        self.action_downwards(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_downwards(-1)

    def action_help(self) -> None:
        learner = self.session.puzzle.player
        self.open(
            Dialog("Help", lambda width, _: clickable(help_page(width, learner))), self.follow
        )

    def follow(self, action: str) -> None:
        """Do what a dialog closed with."""
        if action:
            self.call_later(self.run_action, action)
