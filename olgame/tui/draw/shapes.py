"""Hypothesis classes that a table of bits would not do justice to."""

import math
from functools import lru_cache, partial

from olgame.core.classes import HypothesisClass, Point, interval_spans
from olgame.tui.desk import Desk
from olgame.tui.draw.grid import Grid, standing
from olgame.tui.draw.lines import Line, Span, beside, fit
from olgame.tui.draw.weights import percent, sides

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_MOST_CUTS = 5

Place = tuple[float, float]  # in the unit square


def intervals(desk: Desk, grid: Grid) -> list[Line]:
    """A row for each left end, with a mark at every right end that is still possible."""
    by_start: dict[int, dict[int, int]] = {}
    for expert, (first, last) in enumerate(interval_spans(grid.total)[1:], 1):
        by_start.setdefault(first - 1, {})[last - 1] = expert

    def row(name: str, start: int, ends: dict[int, int], experts: list[int]) -> Line:
        alive = [end for end, expert in ends.items() if standing(desk, expert).text != "×"]
        reach = max(alive, default=-1)

        def cell(column: int) -> Span:
            span = partial(Span, action=f"instance({column})")
            if column in alive:
                return span(*standing(desk, ends[column])[:2])
            return (
                span("─", "good")
                if start <= column < reach
                else span("·" * (column in ends), "dim")
            )

        share = sum(desk.weights[expert] for expert in experts)
        mark = min(
            (standing(desk, expert) for expert in experts), key=lambda s: "●○×".index(s.text)
        )
        label = [mark, Span(" " + fit(name, grid.name_width - 2), "" if share else "dim")]
        line = grid.row(label, cell, lambda column: "─" * (start < column <= reach))
        return [*line, Span(f" {percent(share):>4}", "" if share else "dim")]

    rows = [
        row(f"{start + 1} to", start, ends, [*ends.values()]) for start, ends in by_start.items()
    ]
    return [row("empty", 0, {}, [0]), *rows]


def plane(desk: Desk, panel: HypothesisClass, width: int, height: int) -> list[Line]:
    """The points, lines for some cuts that survive, and the survivors' labels in a list."""
    alive = [expert for expert in range(panel.size) if standing(desk, expert).text != "×"]
    alive.sort(key=desk.game.expert_mistakes.__getitem__)
    list_width = min(len(panel.points), width // 4) + 8
    columns, rows = max(8, width - list_width - 1), max(2, height - 1)
    canvas = [[Span(" ")] * columns for _ in range(rows)]
    places = _unit_square(panel.points)

    def cell_of(place: Place) -> tuple[int, int]:
        return round((1 - place[1]) * (rows - 1)), round(2 + place[0] * (columns - 7))

    # A labelling and its opposite are the same line.
    cuts = {
        min(name, name.translate({48: 49, 49: 48})) for name in (panel.experts[e] for e in alive)
    }
    for labels in sorted(cuts)[:: 1 + len(cuts) // _MOST_CUTS]:
        path = [cell_of(place) for place in _cut(places, labels)]
        stroke = _stroke(path[0], path[-1]) if path else ""
        if stroke != "─":  # a steep line takes one cell in each row
            path = list(dict(path).items())
        for row, column in path:
            if 0 <= row < rows and 0 <= column < columns:
                canvas[row][column] = Span("·" if stroke == "─" else stroke, "faint")

    for instance in sorted(range(len(places))[:200], key=lambda i: i == desk.instance):
        zeros, ones = sides(desk, panel.rows[instance])
        text, style = ("?", "accent") if zeros and ones else ("1", "one") if ones else ("0", "zero")
        text += str(instance + 1).translate(_SUBSCRIPTS)
        text, style = (
            (f"[{text}]", f"{style} now") if instance == desk.instance else (f" {text} ", style)
        )
        row, column = cell_of(places[instance])
        for offset, glyph in enumerate(text[: columns - column + 1], -1):
            canvas[row][column + offset] = Span(glyph, f"{style} bold", f"instance({instance})")

    survivors: list[Line] = [[Span("cut, weight", "dim")]]
    for expert in alive[: rows - 1 - (len(alive) > rows - 1)]:
        labels = fit(panel.experts[expert], list_width - 8)
        survivors.append(
            [standing(desk, expert), Span(f" {labels} {percent(desk.weights[expert]):>4}")]
        )
    if len(alive) > rows - 1:
        survivors.append([Span(f"  {len(alive) - len(survivors) + 1} more", "dim")])
    key = [Span("?", "accent bold"), Span(" disputed   0, 1 agreed   ╱ some cuts", "dim")]
    return [*beside(canvas, columns + 1, survivors), key]


def _stroke(start: tuple[int, int], end: tuple[int, int]) -> str:
    down, across = end[0] - start[0], end[1] - start[1]
    if abs(across) > 3 * abs(down):
        return "─"
    return "│" if 3 * abs(across) < abs(down) else "╲" if down * across > 0 else "╱"


def _unit_square(points: tuple[Point, ...]) -> tuple[Place, ...]:
    def scaled(values: tuple[int, ...]) -> list[float]:
        low, size = min(values), max(values) - min(values)
        return [(value - low) / size if size else 0.5 for value in values]

    xs, ys = zip(*points, strict=True)
    return tuple(zip(scaled(xs), scaled(ys), strict=True))


@lru_cache(maxsize=256)
def _cut(places: tuple[Place, ...], labels: str) -> list[Place]:
    """Dots along the line that parts the 0s from the 1s most widely, if one is easy to find."""
    if len(set(labels)) == 1:
        return []
    options = []
    for degrees in range(0, 360, 4):
        dx, dy = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        heights: dict[str, list[float]] = {"0": [], "1": []}
        for (x, y), label in zip(places, labels, strict=True):
            heights[label].append(x * dx + y * dy)
        below, above = max(heights["0"]), min(heights["1"])
        options.append((above - below, (above + below) / 2, dx, dy))
    gap, offset, dx, dy = max(options)
    steps = [step / 60 for step in range(-90, 91)] if gap > 0 else []
    return [(offset * dx - along * dy, offset * dy + along * dx) for along in steps]
