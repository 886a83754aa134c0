"""Half-planes: the points in the plane, and the region through which a border may still pass."""

import math
from functools import lru_cache
from itertools import groupby

from olgame.play.lines import Line, Span, beside, window
from olgame.rules.geometry import Point
from olgame.rules.panels import HypothesisClass
from olgame.ui.app.boards.grid import Spot
from olgame.ui.app.boards.pool import PoolDrawing

Place = tuple[float, float]  # in the unit square
Limit = tuple[float, float, float]  # the half-plane a·x + b·y ≥ c

_DIRECTIONS = [(math.cos(math.radians(d)), math.sin(math.radians(d))) for d in range(360)]
_REGIONS = {None: ("·", "doubt"), 0: (" ", "side-zero"), 1: (" ", "side-one")}


class PlaneDrawing(PoolDrawing):
    groups_above = 10**9
    panel: HypothesisClass

    def body_rows(self) -> int:
        return super().body_rows() if self.draft.grouped else 0

    def natural_size(self) -> tuple[int, int]:
        return super().natural_size() if self.draft.grouped else (46, 18)

    def lines(self, width: int, height: int, top: int) -> list[Line]:
        if self.draft.grouped:
            return super().lines(width, height, top)
        rows = max(2, height - 1)
        votes = self._votes(rows)
        columns = max(8, width - sum(len(span.text) for span in votes[0]) - 1)
        key = [
            *(Span("··", "doubt"), Span(" possible borders  ", "dim")),
            *(Span("?", "accent bold"), Span(" disputed", "dim")),
        ]
        return [*beside(self._plane(columns, rows), columns + 1, votes), key]

    def _plane(self, columns: int, rows: int) -> list[Line]:
        places, draft = _unit_square(self.panel.points), self.draft
        agreed = tuple(map(draft.agreed, range(len(places))))
        sure = _sure_regions(places, agreed)
        reach = max(1, columns - 7)
        canvas = []
        for row in range(rows):
            stretches = [_stretch(limits, 1 - row / (rows - 1)) for limits in sure]
            canvas.append(
                [Span(*_REGIONS[_side(stretches, (c - 3) / reach)]) for c in range(columns)]
            )

        for instance in sorted(range(len(places)), key=lambda each: each == draft.column):
            x, y = places[instance]
            said = agreed[instance]
            text = f"{instance + 1}?" if said is None else f"{instance + 1}={said}"
            style = {None: "accent", 0: "zero side-zero", 1: "one side-one"}[said]
            text, style = (
                (f"[{text}]", f"{style} now") if instance == draft.column else (f" {text} ", style)
            )
            start = max(0, min(round(3 + x * reach) - len(text) // 2, columns - len(text)))
            cells = [Span(glyph, f"{style} bold", Spot(column=instance)) for glyph in text]
            canvas[round((1 - y) * (rows - 1))][start : start + len(text)] = cells
        return [_joined(line[:columns]) for line in canvas]

    def _votes(self, rows: int) -> list[Line]:
        """For each point, how many of the borders still in the running put it on each side."""
        draft = self.draft
        size = max(3, len(str(len(draft.alive))))
        titles = "votes for".rjust(2 * size + 4), f"no.{0:>{size}} {1:>{size}}"
        lines = [[Span(title, "dim")] for title in titles]
        for instance in window(len(self.panel.rows), draft.column, rows - 2):
            ones = sum(map(self.panel.rows[instance].__getitem__, draft.alive))  # type: ignore[arg-type]
            counts = [len(draft.alive) - ones, ones]
            if self.hides_vote(self.panel.rows[instance]):
                counts = ["?", "?"]  # type: ignore[list-item]
            spot, now = Spot(column=instance), " now" if instance == draft.column else ""
            name = "accent" if draft.agreed(instance) is None else "dim"
            lines.append(
                [
                    Span(f"{instance + 1:>2} ", f"{name} bold{now}", spot),
                    Span(f"{counts[0]:>{size}}", f"zero{now}", spot),
                    Span(f" {counts[1]:>{size}}", f"one{now}", spot),
                ]
            )
        return lines


def _joined(cells: Line) -> Line:
    runs = groupby(cells, key=lambda span: span[1:])
    return [Span("".join([span.text for span in run]), *look) for look, run in runs]


def _unit_square(points: tuple[Point, ...]) -> tuple[Place, ...]:
    def scaled(values: tuple[int, ...]) -> list[float]:
        low, size = min(values), max(values) - min(values)
        return [(value - low) / size if size else 0.5 for value in values]

    xs, ys = zip(*points, strict=True)
    return tuple(zip(scaled(xs), scaled(ys), strict=True))


@lru_cache(maxsize=8)
def _sure_regions(
    places: tuple[Place, ...], agreed: tuple[int | None, ...]
) -> tuple[list[Limit], list[Limit]]:
    """For 0 and for 1: half-planes whose common part every possible border puts on that side.

    A border facing a given way can slide from the last settled 0 to the first settled 1. So
    whatever lies beyond that 1, for every way that it can face, is sure to be 1.
    """
    zeros, ones = ([p for p, said in zip(places, agreed, strict=True) if said == b] for b in (0, 1))
    sure_zero, sure_one = [], []
    for a, b in _DIRECTIONS:
        last_zero = max((a * x + b * y for x, y in zeros), default=-math.inf)
        first_one = min((a * x + b * y for x, y in ones), default=math.inf)
        if last_zero < first_one:
            sure_zero.append((-a, -b, -last_zero))
            sure_one.append((a, b, first_one))
    return sure_zero, sure_one


def _stretch(limits: list[Limit], y: float) -> tuple[float, float]:
    """The least and greatest x at this height that are within all the limits."""
    low, high = -math.inf, math.inf
    for a, b, c in limits:
        if abs(a) < 1e-9:
            high = high if b * y >= c - 1e-9 else -math.inf
        elif a > 0:
            low = max(low, (c - b * y) / a)
        else:
            high = min(high, (c - b * y) / a)
    return (low, high) if limits else (1, 0)


def _side(stretches: list[tuple[float, float]], x: float) -> int | None:
    return next((side for side, (low, high) in enumerate(stretches) if low <= x <= high), None)
