"""Step charts in box characters. The line's pattern tells the series apart without colour."""

import math
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from olgame.core.words import number
from olgame.tui.draw.lines import Line, Span

# Flat, upright, and the corners: turning up, from up, turning down, from down.
HEAVY, LIGHT, DASHED, DOTTED = "━┃┛┏┓┗", "─│╯╭╮╰", "╌╎╯╭╮╰", "······"


class Series(NamedTuple):
    pen: str
    style: str
    value_at: Callable[[float], float | None]  # of a place from 0 (left) to 1 (right)

    def legend(self, text: str) -> Span:
        return Span(f"{self.pen[0] * 2} {text}", self.style)


def chart(
    series: Sequence[Series],
    size: tuple[int, int],
    span: tuple[float, float],
    ends: tuple[str, str],
    tick: Callable[[float], str] | None = None,
) -> list[Line]:
    """`span` is the lowest and highest value, and `ends` label the horizontal axis."""
    (width, height), (low, high) = size, span
    rows = max(2, height - 1)
    step = (high - low or 1) / (rows - 1)
    if tick is None and step <= 1:  # counts read best when whole numbers fall on rows
        step = 1 / int(1 / step)
    elif tick is None and math.ceil(step) <= 1.25 * step:
        step = math.ceil(step)
    labels = [_label(low + row * step, row, rows, step, tick) for row in range(rows)]
    margin = max(map(len, labels))
    columns = max(2, width - margin - 1)
    grid = [[(" ", "")] * columns for _ in range(rows)]
    for pen, style, value_at in series:
        last = None
        for column in range(columns):
            value = value_at(column / (columns - 1))
            row = None if value is None else int(max(0, min(rows - 1, (value - low) / step + 0.5)))
            if row is not None:
                for y, glyph in _stroke(pen, row if last is None else last, row):
                    grid[y][column] = glyph, style
            last = row

    lines = []
    for label, cells in reversed(list(zip(labels, grid, strict=True))):
        runs = groupby(cells, key=lambda cell: cell[1])
        drawn = [Span("".join(glyph for glyph, _ in run), style) for style, run in runs]
        lines.append([Span(f"{label:>{margin}}{'┤' if label else '│'}", "dim"), *drawn])
    rule = "─" * (columns - len(ends[0]) - len(ends[1]) - 2)
    return [*lines, [Span(f"{'':{margin}}└{ends[0]} {rule} {ends[1]}", "dim")]]


def _label(
    value: float, row: int, rows: int, step: float, tick: Callable[[float], str] | None
) -> str:
    if tick:
        return tick(value) if row in (0, rows // 2, rows - 1) else ""
    crowded = rows > 8 and step >= 1 and row % 2 and row < rows - 1
    return "" if crowded or abs(value - round(value)) > 1e-9 else number(value)


def _stroke(pen: str, start: int, end: int) -> list[tuple[int, str]]:
    if start == end:
        return [(end, pen[0])]
    leave, arrive = (pen[2], pen[3]) if end > start else (pen[4], pen[5])
    between = range(min(start, end) + 1, max(start, end))
    return [(start, leave), *((row, pen[1]) for row in between), (end, arrive)]
