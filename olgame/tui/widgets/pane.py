"""A widget that shows a drawing, and turns clicks on it into actions."""

from collections.abc import Callable
from itertools import groupby
from operator import attrgetter

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from olgame.core.errors import OlgameError
from olgame.core.words import printable
from olgame.tui import palette
from olgame.tui.draw.lines import Key, Line, clipped, key_bar, paragraph

Drawing = Callable[[int, int], list[Line]]  # given the width and the height


class Pane(Widget):
    ALLOW_SELECT = False

    def __init__(self, id: str, classes: str = "", action: str = "") -> None:
        super().__init__(id=id, classes=classes)
        self.action = action  # for a click anywhere on it
        self._drawing: Drawing = lambda width, height: []
        self._drawn: tuple[Size, list[Line]] | None = None
        self._captions = "", ""
        self._keys: list[Key] = []

    def show(self, drawing: Drawing, title: str = "", subtitle: str = "") -> None:
        """The drawing is made when it is painted, so fast keys skip the frames between."""
        self._drawing, self._drawn = drawing, None
        self.caption(title, subtitle)
        self.refresh()

    def show_keys(self, keys: list[Key], always: int = 2) -> None:
        if keys != self._keys:
            self._keys = keys
            self.show(lambda width, _: [key_bar(keys, width, always)])

    def caption(self, title: str, subtitle: str) -> None:
        if self._captions != (title, subtitle):
            self._captions = title, subtitle
            self.border_title = Content(printable(title)) if title else None
            self.border_subtitle = Content(printable(subtitle)) if subtitle else None

    def lines(self) -> list[Line]:
        size = self.size
        if self._drawn is None or self._drawn[0] != size:
            try:
                self._drawn = size, self._drawing(max(size.width, 16), max(size.height, 1))
            except OlgameError as error:  # a user's learner can fail at any call
                self._drawn = size, paragraph(str(error), size.width, "bad")
        return self._drawn[1]

    def line(self, y: int) -> Line:
        lines = self.lines()
        return lines[y] if 0 <= y < len(lines) else []

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual works these out anew each time, so ask once a frame and not once a line.
        self._look = self.rich_style, self.app.current_theme.dark, self.size.width
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        base, dark, width = self._look
        runs = groupby(clipped(self.line(y), width), key=attrgetter("style"))
        segments = [
            Segment(
                printable("".join([span.text for span in run])), palette.style(names, dark, base)
            )
            for names, run in runs
        ]
        return Strip(segments).adjust_cell_length(width, base)

    async def on_click(self, event: events.Click) -> None:
        action = self.action
        if place := event.get_content_offset(self):
            left = 0
            for span in self.line(place.y):
                if left <= place.x < (left := left + cell_len(span.text)):
                    action = span.action or action
        if action:
            event.stop()
            # The screen's own queue keeps clicks in order with keys.
            self.screen.call_later(self.screen.run_action, action)
