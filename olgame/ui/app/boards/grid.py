"""The frame of the board: names on the left, a strip of columns, and figures on the right."""

from collections.abc import Callable
from typing import NamedTuple

from olgame.play.lines import Line, Span, fit


class Spot(NamedTuple):
    """What a click on the board points at."""

    row: int | None = None
    column: int | None = None
    sideways: int = 0
    cycle: bool = False


class Grid(NamedTuple):
    name_width: int
    cell_width: int  # with the gap before it
    columns: range
    now: int | None  # the column in brackets
    total: int  # columns in all, shown or not
    airy: bool  # does each column have a gap on both sides to itself?
    shaded: frozenset[int] = frozenset()

    def row(
        self, name: Line, cell: Callable[[int], Span], joined: Callable[[int], str] | None = None
    ) -> Line:
        """`joined` gives what fills the gap before a column, for drawings along a line."""
        line = list(name)
        width = self.cell_width - 1 - self.airy
        for column in self.columns:
            span, after_now = cell(column), column - 1 == self.now and column != self.columns.start
            fill = (joined(column) if joined else "") or " "
            shade = " shade" if column in self.shaded else ""
            if self.airy and column != self.columns.start:
                between = " shade" if column - 1 in self.shaded else ""
                line.append(_gap("]" if after_now else "", fill, span, between))
            closing = "]" if after_now and not self.airy else ""
            line.append(_gap("[" if column == self.now else closing, fill, span, shade))
            style = span.style + (" now" if column == self.now else shade)
            line.append(Span(span.text[-width:].rjust(width, fill), style, span.target))
        last = self.columns.stop - 1
        shade = " shade" if last in self.shaded else ""
        return [*line, _gap("]" if last == self.now else "", " ", Span(""), shade)]

    def heading(self, name: str, cell: Callable[[int], Span]) -> Line:
        line = self.row(self.name(name, "dim"), cell)
        if self.cell_width == 2:
            self._spread_numbers(line, cell)
        if self.columns.start and self.columns.start != self.now:
            line[1] = Span("‹", "key", Spot(sideways=-5))
        if self.columns.stop < self.total and self.columns.stop - 1 != self.now:
            line[-1] = Span("›", "key", Spot(sideways=5))
        return line

    def _spread_numbers(self, line: Line, cell: Callable[[int], Span]) -> None:
        """A cell has room for one digit. So, as on a ruler, only some longer numbers are shown."""
        # After the name, each column has two spans: its gap and then its cell.
        places = {column: 2 + 2 * index for index, column in enumerate(self.columns)}
        numbers = {column: text for column in places if len(text := cell(column).text) > 1}
        for column in numbers:
            mark = "▾" if column == self.now else " "
            line[places[column]] = line[places[column]]._replace(text=mark)
        for column, text in numbers.items():
            start, end = places[column] - len(text), places[column] + 1  # with a space before it
            crowded = start < 1 or any(span.text in ("[", "]") for span in line[start + 1 : end])
            if int(text) % (2 if len(text) == 2 else 5) == 0 and not crowded:
                for place, digit in enumerate(f" {text}", start):
                    if line[place].text != "]":
                        line[place] = line[place]._replace(text=digit, style=line[end - 1].style)

    def name(self, text: str, style: str = "") -> Line:
        return [Span(fit(text, self.name_width), style)]


def _gap(bracket: str, fill: str, span: Span, shade: str) -> Span:
    if bracket:
        return Span(bracket, "accent now", span.target)
    return Span(fill, ("" if fill == " " else span.style) + shade, span.target)
