"""What every screen can do."""

import asyncio
from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.screen import Screen
from textual.worker import WorkType

from olgame.core.errors import OlgameError
from olgame.core.words import printable
from olgame.tui.draw.lines import Key
from olgame.tui.jobs import in_background
from olgame.tui.widgets.pane import Pane

BACK, HELP, QUIT = (
    Key("esc", "back", "close"),
    Key("?", "help", "help"),
    Key("q", "quit", "app.quit"),
)


class Page(Screen[str]):
    """A screen that closes with the name of what to do next, or with ""."""

    AUTO_FOCUS = ""
    _laid_out_for: Size | None = None
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close"),
        Binding("q,ctrl+c", "app.quit"),
        Binding("t", "app.switch_theme"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.built = asyncio.Event()

    def on_mount(self) -> None:
        if self.children:  # Textual mounts none of them if the app is already quitting
            self.opened()
            self.on_resize()
        self.built.set()

    def on_resize(self) -> None:
        if self.children and self.is_open and self._laid_out_for != self.app.size:
            self._laid_out_for = self.app.size
            self.lay_out()

    @property
    def is_open(self) -> bool:
        return self in self.app.screen_stack

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.is_open  # a key or a click can still be on its way when the screen closes

    def opened(self) -> None:
        """Called once, when the widgets exist."""

    def lay_out(self) -> None:
        """Called after `opened`, and whenever the terminal changes size."""

    def pane(self, name: str) -> Pane:
        return self._panes[name]

    @cached_property
    def _panes(self) -> dict[str | None, Pane]:
        """Kept, because a timer or a job can still redraw while the screen is taken apart."""
        return {pane.id: pane for pane in self.query(Pane)}

    def action_close(self, result: str = "") -> None:
        if self.is_active:  # two quick keys must not close the screen below as well
            self.dismiss(result)

    def open(self, page: "Page", then: Callable[[str], Any] | None = None) -> None:
        if self.is_active:
            self.app.push_screen(page, lambda result: then(result or "") if then else None)

    def warn(self, message: object) -> None:
        self.notify(printable(message), severity="warning", timeout=10, markup=False)

    def in_background(self, then: Callable[[Any], None], function: str, *arguments: object) -> None:
        """Start a job. It replaces any of the same function, and ends with the screen."""

        async def work() -> None:
            try:
                answer = await in_background(function, *arguments)
            except OlgameError as error:
                self.warn(error)
            else:
                then(answer)

        job: WorkType[None] = work
        self.run_worker(job, name=function, group=function, exclusive=True)
