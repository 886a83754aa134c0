"""The frame of the board: names on the left, a strip of columns, and figures on the right."""

from collections.abc import Callable
from typing import NamedTuple

from olgame.tui.desk import Desk
from olgame.tui.draw.lines import Line, Span, fit


def standing(desk: Desk, expert: int) -> Span:
    """● is in the version space, ○ is still within the budget, and × is past it."""
    mistakes, budget = desk.game.expert_mistakes[expert], desk.game.puzzle.budget
    if not mistakes:
        return Span("●", "good")
    return Span("○", "") if budget is None or mistakes <= budget else Span("×", "dim")


class Grid(NamedTuple):
    name_width: int
    cell_width: int  # with the gap before it
    columns: range
    now: int | None  # the column in brackets
    total: int  # columns in all, shown or not
    airy: bool  # does each column have a gap on both sides to itself?

    def row(
        self, name: Line, cell: Callable[[int], Span], joined: Callable[[int], str] | None = None
    ) -> Line:
        """`joined` gives what fills the gap before a column, for drawings along a line."""
        line = list(name)
        width = self.cell_width - 1 - self.airy
        for column in self.columns:
            span = cell(column)
            fill = (joined(column) if joined else "") or " "
            if self.airy and column != self.columns.start:
                line.append(self._gap("]" * (column - 1 == self.now), fill, span))
            closing = "]" * (column - 1 == self.now and column != self.columns.start)
            mark = "[" if column == self.now else "" if self.airy else closing
            style = span.style + " now" * (column == self.now)
            line.append(self._gap(mark, fill, span))
            line.append(Span(span.text[-width:].rjust(width, fill), style, span.action))
        return [*line, self._gap("]" * (self.columns.stop - 1 == self.now), " ", Span(""))]

    def heading(self, name: str, cell: Callable[[int], Span]) -> Line:
        line = self.row(self.name(name, "dim"), cell)
        if self.columns.start and self.columns.start != self.now:
            line[1] = Span("‹", "key", "sideways(-5)")
        if self.columns.stop < self.total and self.columns.stop - 1 != self.now:
            line[-1] = Span("›", "key", "sideways(5)")
        return line

    def name(self, text: str, style: str = "") -> Line:
        return [Span(fit(text, self.name_width), style)]

    def _gap(self, bracket: str, fill: str, span: Span) -> Span:
        if bracket:
            return Span(bracket, "accent now", span.action)
        return Span(fill, "" if fill == " " else span.style, span.action)
