"""The board: the experts, their advice and their weights."""

from dataclasses import dataclass
from typing import Any

from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView

from olgame.ui.app.boards.base import Drawing
from olgame.ui.app.boards.grid import Spot
from olgame.ui.app.widgets.canvas import Canvas

_CORNERS = 6  # columns of a border that hold no text


class Board(Canvas, ScrollView, can_focus=False):
    """The rows of experts scroll, between a heading and some rows that stay in view."""

    @dataclass
    class Clicked(Message):
        spot: Spot

    drawing: Drawing[Any] | None = None

    def show_drawing(self, drawing: Drawing[Any]) -> None:
        self.drawing = drawing
        caption = "" if "experts" in drawing.draft.withheld else drawing.caption()
        if len(caption) > self.app.size.width - _CORNERS:
            caption = caption.replace("version space", "perfect")
        self.caption(drawing.title(), caption)
        self._fit()

    def on_resize(self) -> None:
        self._fit()

    def _fit(self) -> None:
        if not (drawing := self.drawing):
            return
        height = self.size.height
        rows = drawing.body_rows() + drawing.fixed_rows
        # A change of size costs a layout, and the number of groups changes with most moves.
        if rows <= height or not rows <= self.virtual_size.height <= rows * 1.3:
            slack = rows // 8 if drawing.draft.grouped else 0
            self.virtual_size = Size(1, height if rows <= height else rows + slack)
        if drawing.has_cursor and height:
            row, room = drawing.draft.row, max(1, height - drawing.fixed_rows)
            self.scroll_to(y=max(row - room + 1, min(self.scroll_y, row)), animate=False)
        self._repaint()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._repaint()

    def _repaint(self) -> None:
        if drawing := self.drawing:
            last_top = drawing.body_rows() + drawing.fixed_rows - self.size.height
            top = max(0, min(round(self.scroll_y), last_top))
            self.show(lambda width, height: drawing.lines(width, height, top))

    def on_click(self, event: events.Click) -> None:
        if isinstance(spot := self.target_of(event), Spot):
            self.post_message(self.Clicked(spot))
