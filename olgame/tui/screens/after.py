"""The review and the rematch. Each opens at once, and fills in when its job is done."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from olgame.core.rematch import Rematch
from olgame.core.session import Session
from olgame.solver.results import Review
from olgame.tui.draw.lines import Key, Line, Span
from olgame.tui.draw.results import rematch_page, review_table
from olgame.tui.screens.base import BACK, QUIT
from olgame.tui.screens.dialog import Dialog

_SECONDS_FOR_REVIEW = 20


def _thinking(width: int, height: int) -> list[Line]:
    return [[Span("Thinking…", "dim")]]


class ReviewDialog(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "choose")]

    def __init__(self, session: Session) -> None:
        super().__init__("Review", _thinking)
        self.session, self.cursor = session, 0
        self.review: Review | None = None

    def key_hints(self) -> list[Key]:
        return [
            Key("↑↓", "pick a round", ""),
            Key("enter", "go on from there", "choose"),
            BACK,
            QUIT,
        ]

    def opened(self) -> None:
        super().opened()
        game = self.session.puzzle, self.session.game.moves
        self.in_background(self._ready, "olgame.solver.review:review", *game, _SECONDS_FOR_REVIEW)

    def _ready(self, review: Review) -> None:
        self.review, self.cursor = review, (review.first_slip or 1) - 1
        self.drawing = lambda *size: review_table(self.session, review, self.cursor, *size)
        self.redraw()

    def action_downwards(self, step: int) -> None:
        self.cursor = max(0, min(self.cursor + step, self.session.place - 1))
        self.redraw()

    def action_choose(self, index: int | None = None) -> None:
        if self.review and self.review.verdicts:
            place = self.cursor if index is None else index
            self.action_close(f"go_back_to({place}, {self.review.verdicts[place].better or ''!r})")


class RematchDialog(Dialog):
    def __init__(self, session: Session) -> None:
        super().__init__("Rematch", _thinking)
        self.game = session.puzzle, session.game.moves

    def opened(self) -> None:
        super().opened()
        self.in_background(self._ready, "olgame.core.rematch:rematch", *self.game)

    def _ready(self, rematch: Rematch) -> None:
        self.drawing = lambda *size: rematch_page(rematch, *size)
        self.redraw()
