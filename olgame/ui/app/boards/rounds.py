"""Boards with a column for each round."""

from olgame.play.lines import Line, Span
from olgame.rules.advice import Advice
from olgame.rules.panels.base import MOST_NAMED
from olgame.ui.app.boards.base import D, Drawing
from olgame.ui.app.boards.grid import Spot
from olgame.ui.app.draft import Draft, FreeDraft


class _ByRound(Drawing[D]):
    def columns(self) -> tuple[int, int]:
        return self.game.puzzle.rounds, self.game.rounds_played

    def label_in(self, column: int) -> int | None:
        return self.game.step(column).label if column < self.game.rounds_played else None

    def under(self, rows: int) -> list[Line]:
        labels = self.grid.row(self.grid.name("label", "bold"), self._label_cell)
        return [self.learner_row(self._learner_cell), labels]

    def _learner_cell(self, column: int) -> Span:
        if column < self.game.rounds_played:
            step = self.game.step(column)
            wrong = abs(step.prediction - step.label) > 0.5
            return Span(self.chance_cell(step.prediction), "wrong" if wrong else "")
        if self.offer and column == self.grid.now:
            return self.prediction(self.offer.advice, column)
        return Span(" ")

    def _label_cell(self, column: int) -> Span:
        if column < self.game.rounds_played:
            return Span(self.panel.marks[self.game.step(column).label], "bold")
        asked = column == self.grid.now and (not self.by_hand or self.draft.said is not None)
        return Span("?" if asked else " ", "accent bold")


class TableDrawing(_ByRound[Draft]):
    def advice_in(self, column: int) -> Advice:
        return self.panel.rows[column]

    def needs_whole_numbers(self, spare: int, digits: int) -> bool:
        """Not if they would cost the player the view of what is coming."""
        return spare >= min(self.game.puzzle.rounds, 12) * (digits + 1)


class FreeDrawing(_ByRound[FreeDraft]):
    draft_class = FreeDraft
    picks_rows = True
    groups_above = MOST_NAMED
    lead = 0.8

    def title(self) -> str:
        if not self.playing:
            return super().title()
        if self.draft.grouped:
            return f"↑↓ a group · ←→ how many say {self.panel.marks[1]}"
        return "Experts · ↑↓ picks · space flips"

    def lines(self, width: int, height: int, top: int) -> list[Line]:
        self._given: dict[int, Advice] = {}
        return super().lines(width, height, top)

    def advice_in(self, column: int) -> Advice | None:
        if column >= self.game.rounds_played:
            return self.offer.advice if self.offer and column == self.grid.now else None
        if column not in self._given:
            self._given[column] = self.game.round(column).advice
        return self._given[column]

    def spot(self, row: int, column: int | None) -> Spot:
        return Spot(row=row, cycle=True)

    def ones_figure(self, index: int) -> Line:
        line = super().ones_figure(index)
        if len(line) == 3 and self.playing:
            line[0] = Span("◂ ", "key", Spot(row=index, sideways=-1))
            line[2] = Span(" ▸", "key", Spot(row=index, sideways=1))
        return line
