"""Widgets that show lines which we draw ourselves."""

from collections.abc import Callable
from functools import cache
from itertools import groupby, zip_longest
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Self

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from olgame.common.words import printable
from olgame.play.lines import Line, clipped, paragraph
from olgame.ui.app import palette

Draw = Callable[[int, int], list[Line]]  # given the width and the height


_MOST_ROWS, _ROOM_TO_GROW = 8, 20  # of a part that grows, and of the screen

# Textual takes styles from a widget's first base that is a widget, so a mixin must not be one.
if TYPE_CHECKING:
    _Mixin = Widget
else:
    _Mixin = object


class Captioned(_Mixin):
    """Textual repaints a whole widget when its border's text changes. This repaints the border."""

    _captions = "", ""
    _edge: Region | None = None

    def caption(self, title: str, subtitle: str = "") -> None:
        """As text and never as markup."""
        if self._captions == (title, subtitle):
            return
        (old_title, old_subtitle), self._captions = self._captions, (title, subtitle)
        inset, (width, height) = self.content_offset, self.outer_size
        if title != old_title:
            self._edge = Region(-inset.x, -inset.y, width, 1)
            self.border_title = Content(printable(title)) if title else None
        if subtitle != old_subtitle:
            self._edge = Region(-inset.x, height - 1 - inset.y, width, 1)
            self.border_subtitle = Content(printable(subtitle)) if subtitle else None
        self._edge = None

    def refresh(self, *regions: Region, **options: Any) -> Self:
        return super().refresh(*([self._edge] if self._edge else regions), **options)


class Canvas(Captioned, Widget):
    ALLOW_SELECT = False

    def __init__(self, draw: Draw | None = None, id: str | None = None, classes: str = "") -> None:
        super().__init__(id=id, classes=classes)
        self._draw = draw
        self._lines: list[Line] = []
        self._drawn_at: Size | None = None
        self._look: tuple[Style, bool] | None = None
        # A click can ask for a line before the first frame.
        self._frame: tuple[list[Line], Style, int] = [], Style(), 0

    def show(self, draw: Draw) -> None:
        """Only the lines that have changed are painted again, which halves the cost of a key."""
        before, self._draw = self._lines, draw
        if self._drawn_at is None:
            self.refresh()
            return
        size = self._drawn_at
        self._lines = draw(max(size.width, 16), max(size.height, 1))
        pairs = enumerate(zip_longest(before, self._lines))
        if changed := [Region(0, y, size.width, 1) for y, (old, new) in pairs if old != new]:
            self.refresh(*changed)

    def show_remark(self, text: str, title: str = "") -> None:
        self.caption(title or f"The {self.id}")
        self.show(lambda width, _: paragraph(text, width, "dim"))

    def lines(self) -> list[Line]:
        size = self.scrollable_content_region.size
        if self._draw and self._drawn_at != size:
            self._drawn_at = size
            self._lines = self._draw(max(size.width, 16), max(size.height, 1))
        return self._lines

    def target_of(self, click: events.Click) -> object:
        place, lines = click.get_content_offset(self), self.lines()
        right = 0
        if place and place.y < len(lines):
            for span in lines[place.y]:
                right += cell_len(span.text)
                if place and place.x < right:
                    return span.target
        return None

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual works these out anew each time, so ask once a frame and not once a line.
        lines, base, dark = self.lines(), self.rich_style, self.app.current_theme.dark
        if self._look != (base, dark):
            self._look, self._style = (
                (base, dark),
                cache(lambda names: base + palette.style(names, dark)),
            )
        self._frame = lines, base, (self._drawn_at or self.size).width
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        lines, base, width = self._frame
        runs = groupby(clipped(lines[y] if y < len(lines) else [], width), key=attrgetter("style"))
        segments = [
            Segment(printable("".join([span.text for span in run])), self._style(names))
            for names, run in runs
        ]
        return Strip(segments).adjust_cell_length(width, base)


class Lines(Canvas):
    """For a part of the screen whose size is fixed, so that a change seldom needs a layout.

    If its lines do not fit, it grows. It does not shrink again, which would move the screen about.
    """

    def __init__(self, id: str | None = None, classes: str = "") -> None:
        super().__init__(id=id, classes=classes)

    def show(self, draw: Draw) -> None:
        super().show(draw)
        if self._drawn_at:
            self._make_room(self._drawn_at)

    def on_resize(self) -> None:
        self.lines()
        self._make_room(self.size)

    def _make_room(self, room: Size) -> None:
        missing = min(len(self._lines), _MOST_ROWS) - room.height
        if room and missing > 0 and self.app.size.height >= _ROOM_TO_GROW:
            self.grow(missing)

    def grow(self, rows: int) -> None:
        self.styles.min_height = self.outer_size.height + rows


class Frame(Captioned, VerticalScroll):
    """A border with a title, around things that scroll."""
