"""Charts in text. Bars are right to an eighth of a cell and lines to a third, without colour."""

import math
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from olgame.play.lines import Line, Span, length

# A line's glyph in the bottom, the middle and the top third of a cell.
DASHES, DOTS, WAVES = "_-¯", ".·˙", "~~~"
EIGHTHS = " ▁▂▃▄▅▆▇█"
_HANGING = " ▔▔▀▀▀▀██"  # for bars below zero, for which there are fewer glyphs
OFF_THE_TOP = "↑"

Cell = tuple[str, str]  # a glyph and its style
_EMPTY: Cell = (" ", "")


class Series(NamedTuple):
    style: str
    at: Callable[[int], float | None]  # given an item, counted from 1
    pen: str = ""  # none for the bars
    tick: tuple[float, str] | None = None  # a figure to write on the axis, and its text

    def key(self, text: str) -> Span:
        return Span(f"{self.pen[1] if self.pen else '█'} {text}", self.style)


class Items(NamedTuple):
    """What lies along the chart."""

    total: int
    newest: int  # it is always drawn, however many items share a column
    name: Callable[[int], str] = str


class _Scale(NamedTuple):
    rows: int
    below: int  # the rows under zero
    unit: float  # what a row is worth

    def height(self, value: float) -> float:
        return self.below + value / self.unit


def chart(
    bars: Series, lines: Sequence[Series], items: Items, size: tuple[int, int], top: float
) -> list[Line]:
    """`top` falls in the middle of the top row. The last row of `size` is the axis."""
    width, rows = size[0], max(1, size[1] - 1)
    margin = max(len(series.tick[1]) if series.tick else 1 for series in (bars, *lines))
    columns = max(2, width - margin - 1)
    shown = _sample(items, columns)
    heights = [bars.at(item) for item in shown]
    scale = _scale(rows, min([0, *filter(None, heights)]), top)
    slot = columns // len(shown)
    columns = slot * len(shown)

    grid = [[_EMPTY] * columns for _ in range(rows)]
    for index, value in enumerate(heights):
        for row, glyph in _bar(scale, value or 0):
            start, thickness = index * slot, _thickness(slot)
            grid[row][start : start + thickness] = [(glyph, bars.style)] * thickness
    newest = max((index for index, item in enumerate(shown) if item == items.newest), default=-1)
    _draw_lines(grid, lines, shown, scale, newest)

    ticks = _ticks(bars, lines, scale)
    drawn = []
    for row in reversed(range(rows)):
        text, style = ticks.get(row, ("", ""))
        runs = groupby(grid[row], key=lambda cell: cell[1])
        drawn.append(
            [
                Span(text.rjust(margin), style),
                Span("┤" if text else "│", "faint"),
                *(Span("".join([glyph for glyph, _ in run]), style) for style, run in runs),
            ]
        )
    corner = ("" if scale.below else "0").rjust(margin)
    return [*drawn, [Span(corner, "dim"), Span("└", "faint"), *_axis(items, shown, columns)]]


def legend(keys: Sequence[Span], width: int) -> list[Line]:
    gap = "  " if sum(len(key.text) + 2 for key in keys) <= width else " "
    lines: list[Line] = [[]]
    for key in keys:
        if lines[-1] and length([*lines[-1], key]) + len(gap) > width:
            lines.append([])
        lines[-1] += [Span(gap), key] if lines[-1] else [key]
    return lines


def _sample(items: Items, columns: int) -> list[int]:
    """The item that each slot shows. Without room for gaps, every column is a slot."""
    slots = items.total if 2 * items.total <= columns else columns
    ends = [math.ceil(items.total * slot / slots) for slot in range(slots + 1)]
    return [
        items.newest if before < items.newest <= last else last for before, last in pairwise(ends)
    ]


def _thickness(slot: int) -> int:
    """Of a bar. The rest of its slot is left for the lines."""
    return max(1, slot - max(1, slot // 3))


def _scale(rows: int, lowest: float, top: float) -> _Scale:
    top = max(top, 1e-9)
    if lowest > -1e-9 or rows == 1:
        return _Scale(rows, 0, top / (rows - 0.5))
    below = min(rows - 1, max(1, round(rows * -lowest / (top - lowest))))
    return _Scale(rows, below, max(top / (rows - below - 0.5), -lowest / below))


def _bar(scale: _Scale, value: float) -> list[tuple[int, str]]:
    eighths = max(round(8 * abs(value) / scale.unit), abs(value) > 1e-9)
    parts = [min(8, eighths - 8 * step) for step in range(min(scale.rows, (eighths + 7) // 8))]
    if value < 0:
        cells = [(scale.below - 1 - step, _HANGING[part]) for step, part in enumerate(parts)]
    else:
        cells = [(scale.below + step, EIGHTHS[part]) for step, part in enumerate(parts)]
    return [(row, glyph) for row, glyph in cells if 0 <= row < scale.rows]


def _mark(scale: _Scale, pen: str, value: float) -> tuple[int, str]:
    row, third = divmod(math.floor(3 * max(0, scale.height(value)) + 1e-9), 3)
    return (row, pen[third]) if row < scale.rows else (scale.rows - 1, OFF_THE_TOP)


def _draw_lines(
    grid: list[list[Cell]], lines: Sequence[Series], shown: list[int], scale: _Scale, newest: int
) -> None:
    """Where two things want one cell, they take turns, so that neither hides the other."""
    columns = len(grid[0])
    slot = columns // len(shown)
    turns = [0] * len(grid)
    values = [[series.at(item) for item in shown] for series in lines]
    for column in range(columns):
        index = column // slot
        wanted: dict[int, list[Cell]] = {}
        for series, along in zip(lines, values, strict=True):
            if (value := along[index]) is not None:
                row, glyph = _mark(scale, series.pen, value)
                wanted.setdefault(row, []).append((glyph, series.style))
        may_cut_bar = slot == 1 and (index - newest) % 2 == 1
        for row, cells in wanted.items():
            if grid[row][column] is _EMPTY or may_cut_bar:
                turns[row] += 1
                grid[row][column] = cells[turns[row] % len(cells)]


def _ticks(bars: Series, lines: Sequence[Series], scale: _Scale) -> dict[int, Cell]:
    """Each figure goes beside its row, if it has one. The earlier series has first claim."""
    ticks: dict[int, Cell] = {scale.below: ("0", "dim")} if scale.below else {}
    for series in reversed([*lines[:1], bars, *lines[1:]]):
        if series.tick and abs(series.tick[0]) > 1e-9:
            value, text = series.tick
            cells = [_mark(scale, series.pen, value)] if series.pen else _bar(scale, value)
            if cells and cells[-1][1] != OFF_THE_TOP:
                ticks[cells[-1][0]] = text, series.style
    return ticks


def _axis(items: Items, shown: list[int], columns: int) -> Line:
    slot, names = columns // len(shown), list(map(items.name, shown))
    widest = max(map(len, names))
    every = math.ceil((widest + (1 if slot > widest else 3)) / slot)
    cells = ["─"] * columns
    for index in range(len(shown) - 1, -1, -every):
        end = index * slot + max(_thickness(slot), min(len(names[index]), slot))
        if (start := end - max(len(names[index]), _thickness(slot))) >= 0:
            cells[start:end] = names[index].center(end - start, "─")
    runs = groupby(cells, key=lambda glyph: glyph == "─")
    return [Span("".join(run), "faint" if is_rule else "dim") for is_rule, run in runs]
