"""The Perceptron's points, with its line, its weight vector and the widest margin among them."""

import math
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from olgame.learners.by_features import in_figures, vector
from olgame.learners.perceptron import Perceptron
from olgame.play.lines import Line, Span, bar, beside, window
from olgame.rules.advice import Advice, features_of
from olgame.rules.geometry import Point, dot
from olgame.ui.app.boards.base import Drawing
from olgame.ui.app.boards.grid import Spot
from olgame.ui.app.draft import PoolDraft

_TONES = "zero", "one"
_MARKS = {(): ("?", "accent"), (0,): ("○", "zero"), (1,): ("●", "one"), (0, 1): ("±", "bad")}
_HALVES = {(True, False): "▀", (False, True): "▄", (True, True): "█"}
_NARROWEST_PLANE = 14


class PerceptronDrawing(Drawing[PoolDraft]):
    draft_class = PoolDraft
    groups_above = 10**9

    def __init__(
        self, draft: PoolDraft, hides_vote: Callable[[Advice], bool], playing: bool
    ) -> None:
        super().__init__(draft, hides_vote, playing)
        assert isinstance(self.game.algorithm, Perceptron)
        self.learner, self.points = self.game.algorithm, list(map(features_of, self.panel.rows))
        explained = "chart" not in draft.withheld  # the margin is explained with the bound
        self.margin = self.learner.margin(self.game.examples) if explained else None
        self.hidden = hides_vote(self.panel.rows[draft.column])

    def title(self) -> str:
        title = f"w = {vector(self.game.state)}"
        return f"{title} · ←→ picks a point" if self.playing and len(title) < 20 else title

    def caption(self) -> str:
        fitting = f"{self.game.expert_mistakes.count(0)} of {self.panel.size}"
        if not self.margin:
            return f"version space: {fitting} ways to label them"
        radius, gamma = self.learner.radius(self.game.moment), math.hypot(*self.margin)
        return f"R {float(radius):.3g} · γ {gamma:.3g} · version space {fitting}"

    def body_rows(self) -> int:
        return 0

    def natural_size(self) -> tuple[int, int]:
        return 49, 22

    def lines(self, width: int, height: int, top: int) -> list[Line]:
        table = self._table(height - 1)
        table_width = sum(len(span.text) for span in table[0])
        room = width - table_width - 2
        if len(self.points[0]) != 2 or room < _NARROWEST_PLANE:
            return [*self._table(height - 1, bars=room), [], self._marks_key()]
        return [*beside(self._plane(room, max(3, height - 1)), room + 1, table), self._key()]

    def _mark(self, point: Point) -> tuple[str, str]:
        labelled = self.game.examples.labelled
        return _MARKS[tuple(label for label in (0, 1) if (point, label) in labelled)]

    def _table(self, rows: int, bars: int = 0) -> list[Line]:
        """Each point with its label so far, and w·x."""
        shown = window(len(self.points), self.draft.column, rows - 1)
        heights = {row: dot(self.game.state, self.learner.point(self.points[row])) for row in shown}
        names = {row: self.panel.instances[row].replace("-", "−") for row in shown}
        digits, size = len(str(shown.stop)), max(map(len, names.values()))
        figures = max(3, *(len(in_figures(each)) for each in heights.values()))
        highest, half = max(map(abs, heights.values())) or 1, min(12, bars // 2 - 1)
        sides = f" {'w·x < 0':>{half}}│w·x > 0" if half >= len("w·x < 0") else ""
        lines = [[Span(f"{'':{digits + 3}}{'x':<{size}} {'w·x':>{figures}}{sides}", "dim")]]
        for row, height in heights.items():
            (glyph, tone), now = self._mark(self.points[row]), row == self.draft.column
            side = "dim" if self.hidden or not height else _TONES[height > 0]
            spans = [
                ("▸" if now else " ", "accent bold"),
                (f"{glyph}{row + 1:<{digits}} ", f"{tone} bold"),
                (f"{names[row]:<{size}} ", ""),
                (f"{'?' if self.hidden else in_figures(height):>{figures}}", side),
            ]
            if half > 1 and not self.hidden:
                left, right = (bar(max(0, sign * height) / highest, half) for sign in (-1, 1))
                spans += [(f" {left[::-1]}", "zero"), ("│", "dim"), (right, "one")]
            spot = Spot(column=row)
            lines.append([Span(text, style + " now" * now, spot) for text, style in spans])
        return lines

    def _plane(self, columns: int, rows: int) -> list[Line]:
        plane, weights = Plane(self.points, columns, rows), self.game.state
        if not self.hidden:
            plane.shade_sides(weights)
        plane.draw_axes()
        if self.margin:
            plane.shade_band(self.margin)
        if not self.hidden:
            for label, swung in self._swings():
                plane.dot_line(swung, _TONES[label])
            plane.draw_line(weights)
            plane.draw_vector(weights)
        for row in sorted(range(len(self.points)), key=lambda row: row == self.draft.column):
            (glyph, tone), point = self._mark(self.points[row]), self.points[row]
            style = "block" if row == self.draft.column else f"{tone} bold"
            plane.name_point(point, f"{glyph}{row + 1}", style, Spot(column=row))
        return plane.lines()

    def _swings(self) -> list[tuple[int, Sequence[Any]]]:
        """The weights after each legal label that would be a mistake."""
        if self.offer is None or "vote" in self.draft.withheld:
            return []
        advice, state = self.offer.advice, self.game.state
        labels = self.game.position.legal_labels(advice)
        afters = [(label, self.learner.update(state, advice, label)) for label in labels]
        return [(label, after) for label, after in afters if after != state]

    def _marks_key(self) -> Line:
        return [
            *(Span("●", "one"), Span(" label 1  ", "dim"), Span("○", "zero")),
            *(Span(" label 0  ", "dim"), Span("?", "accent"), Span(" none yet", "dim")),
        ]

    def _key(self) -> Line:
        if "vote" in self.draft.withheld:
            return self._marks_key()
        one, zero = self.panel.marks[1], self.panel.marks[0]
        band = [Span(" "), Span("::", "bound band"), Span(" band", "dim")] if self.margin else []
        return [
            *(Span(f"●={one}", "one side-one"), Span(" "), Span(f"○={zero}", "zero side-zero")),
            *(Span(" ▄▀", "learner"), Span(" line ", "dim")),
            *(Span("••", "one"), Span(" next line", "dim"), *band),
        ]


class Plane:
    """A grid of cells that shows the origin and some points, at one scale along both axes.

    A cell is twice as tall as it is wide, so it holds two square pixels.
    """

    def __init__(self, points: Sequence[Point], columns: int, rows: int) -> None:
        xs, ys = zip((0, 0), *points, strict=True)
        self.columns, self.rows = columns, rows
        across, up = max(xs) - min(xs) or 1, max(ys) - min(ys) or 1
        self.scale = min((columns - 6) / across, 2 * max(1, rows - 3) / up)  # pixels to a unit
        if self.scale > 2:  # then every point can be in the middle of a cell
            self.scale -= self.scale % 2
        self.origin = (
            round((columns - 2) / 2 - self.scale * (max(xs) + min(xs)) / 2),
            round((rows - 1) / 2 + self.scale * (max(ys) + min(ys)) / 4),
        )
        self.glyphs = [[Span(" ")] * columns for _ in range(rows)]
        self.grounds = [[""] * columns for _ in range(rows)]
        self._named: set[tuple[int, int]] = set()

    def cell_of(self, x: float, y: float) -> tuple[int, int]:
        return self.origin[0] + round(x * self.scale), self.origin[1] - round(y * self.scale / 2)

    def _distances(self, weights: Sequence[Any]) -> list[list[float]]:
        """From the line to the middle of each cell, in pixels, and negative on the side of 0."""
        a, b, *bias = map(float, weights)
        length = math.hypot(a, b) or 1e-9
        start = sum(bias) * self.scale - a * self.origin[0] + 2 * b * self.origin[1]
        return [
            [(start + a * column - 2 * b * row) / length for column in range(self.columns)]
            for row in range(self.rows)
        ]

    def shade_sides(self, weights: Sequence[Any]) -> None:
        if any(weights):
            rows = self._distances(weights)
            self.grounds = [["side-one" if d > 0 else "side-zero" for d in row] for row in rows]

    def draw_axes(self) -> None:
        column, row = self.origin
        for line in self.glyphs:
            line[column] = Span("│", "faint")
        self.glyphs[row] = [Span("─", "faint")] * self.columns
        self.glyphs[row][column] = Span("┼", "faint")

    def shade_band(self, margin: Sequence[Any]) -> None:
        """No labelled point is inside it. However thin it is, it shows."""
        slope = math.hypot(*margin[:2])
        if not slope:
            return
        reach = max(float(dot(margin, margin)) / slope * self.scale, _thickness(margin, 2))
        for row, distances in enumerate(self._distances(margin)):
            for column in (column for column, d in enumerate(distances) if abs(d) < reach):
                self.glyphs[row][column], self.grounds[row][column] = Span(":", "bound"), "band"

    def dot_line(self, weights: Sequence[Any], tone: str) -> None:
        reach = _thickness(weights, 2)
        for row, distances in enumerate(self._distances(weights) if reach else ()):
            for column in (column for column, d in enumerate(distances) if -reach <= d < reach):
                self.glyphs[row][column] = Span("•", tone)

    def draw_line(self, weights: Sequence[Any]) -> None:
        if not (reach := _thickness(weights, 1)):
            return
        half = float(weights[1]) / math.hypot(*weights[:2]) / 2  # from a cell's middle to a pixel's
        for row, distances in enumerate(self._distances(weights)):
            for column, d in enumerate(distances):
                if glyph := _HALVES.get((-reach <= d + half < reach, -reach <= d - half < reach)):
                    self.glyphs[row][column] = Span(glyph, "learner")

    def draw_vector(self, weights: Sequence[Any]) -> None:
        """It stands on the line, and points to the side of 1. It stops at the edge."""
        a, b, *bias = map(float, weights)
        if not (length := math.hypot(a, b)):
            return
        foot, pixels = -sum(bias) / length, max(4, round(length * self.scale))
        steps = (foot + pixel / self.scale for pixel in range(2, pixels + 1))
        cells = [self.cell_of(a / length * step, b / length * step) for step in steps]
        inside = [(x, y) for x, y in cells if 0 <= x < self.columns and 0 <= y < self.rows]
        steep = abs(b) > abs(a) / 2
        shaft = "─" if not steep else "│" if abs(a) < abs(b) / 3 else "/" if a * b > 0 else "\\"
        one_to_a_row = {y: (x, y) for x, y in inside}.values()
        for column, row in one_to_a_row if steep else inside:
            self.glyphs[row][column] = Span(shaft, "learner bold")
        for column, row in inside[-1:]:
            self.glyphs[row][column] = Span("w", "learner bold")

    def name_point(self, point: Point, text: str, style: str, spot: Spot) -> None:
        """Its mark is on the point. The rest gives way to other points' marks."""
        column, row = self.cell_of(*point)
        self._named.add((column, row))
        for place, glyph in enumerate(text, column):
            if place < self.columns and (place == column or (place, row) not in self._named):
                self.glyphs[row][place] = Span(glyph, style, spot)

    def lines(self) -> list[Line]:
        lines = []
        for glyphs, grounds in zip(self.glyphs, self.grounds, strict=True):
            cells = zip(glyphs, grounds, strict=True)
            runs = groupby(cells, key=lambda cell: (f"{cell[1]} {cell[0].style}", cell[0].target))
            lines.append([Span("".join([c[0].text for c in run]), *look) for look, run in runs])
        return lines


def _thickness(weights: Sequence[Any], cell_height: int) -> float:
    """Half the width of the thinnest line that has no gaps, or 0 if there is no line."""
    a, b = (abs(float(each)) for each in weights[:2])
    return max(a, b * cell_height) / math.hypot(a, b) / 2 if a or b else 0
