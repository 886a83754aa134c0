"""A page in a frame, over the screen that opened it."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen

from olgame.tui.draw.lines import Key, Line, paragraph
from olgame.tui.screens.base import BACK, QUIT, Page
from olgame.tui.widgets.pane import Drawing, Pane


class Dialog(Page, ModalScreen[str]):
    """A drawing in a frame that scrolls. Each of its keys closes it with that key's action."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "downwards(-1)"),
        Binding("down,j", "downwards(1)"),
        Binding("pageup", "downwards(-12)"),
        Binding("pagedown,space", "downwards(12)"),
    ]

    def __init__(self, title: str, drawing: Drawing, keys: Sequence[Key] = ()) -> None:
        super().__init__()
        self.heading, self.drawing, self.choices = title, drawing, keys
        self.top = 0

    def compose(self) -> ComposeResult:
        yield Vertical(Pane("page", "box"), Pane("keys"), id="frame")

    def key_hints(self) -> list[Key]:
        keys = [key._replace(action=f"close({key.action!r})") for key in self.choices]
        return [*keys, BACK, QUIT] if len(keys) < 5 else [*keys, BACK]

    def opened(self) -> None:
        self.pane("keys").show_keys(self.key_hints(), always=1)

    def lay_out(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        width, room = min(self.app.size.width, 104) - 4, max(1, self.app.size.height - 3)
        lines = self.drawing(max(width, 16), room)
        self.top = max(0, min(self.top, len(lines) - room))
        more = "↓ more below" if self.top + room < len(lines) else "↑ more above" * bool(self.top)
        self.pane("page").styles.height = min(len(lines), room) + 2
        self.pane("page").show(lambda *_: lines[self.top :], self.heading, more)

    def action_downwards(self, step: int) -> None:
        self.top += step
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.action_downwards(2)

    def on_mouse_scroll_up(self) -> None:
        self.action_downwards(-2)

    def on_key(self, event: events.Key) -> None:
        for key in self.choices:
            if key.key in (event.key, event.character):
                event.stop()
                self.action_close(key.action)


def message(title: str, text: str, keys: Sequence[Key] = ()) -> Dialog:
    return Dialog(title, lambda width, _: paragraph(text, width), keys)


def clickable(lines: list[Line]) -> list[Line]:
    """The same lines for a dialog: a click closes it, and hands the action to the screen below."""
    return [
        [s._replace(action=s.action and f"close({s.action!r})") for s in line] for line in lines
    ]
