"""The app: it opens the first screen, and makes sure that leaving loses nothing."""

import os
from typing import Any

from textual.app import App

from olgame.core.session import Session
from olgame.files.progress import Progress
from olgame.tui import palette
from olgame.tui.screens.base import Page
from olgame.tui.screens.home import HomeScreen
from olgame.tui.screens.play import PlayScreen
from olgame.tui.screens.watch import WatchScreen
from olgame.tui.sitting import Sitting


class OlgameApp(App[None]):
    """Opens a pack's home screen, a sitting to play, or a session to watch."""

    TITLE = "olgame"
    CSS_PATH = "olgame.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, start: Progress | Sitting | Session) -> None:
        super().__init__()
        self.start = start
        self.sittings: list[Sitting] = []
        for dark in (True, False):
            self.register_theme(palette.theme(dark))
        self.theme = palette.theme(os.environ.get("OLGAME_THEME", "").lower() != "light").name

    def on_mount(self) -> None:
        start = self.start
        if isinstance(start, Progress):
            self.push_screen(HomeScreen(start))
        elif isinstance(start, Session):
            self.push_screen(WatchScreen(start), lambda _: self.exit())
        else:
            self.push_screen(PlayScreen(start), self._after_first_puzzle)

    def _after_first_puzzle(self, result: str | None) -> None:
        start = self.start
        if isinstance(start, Sitting) and start.progress:
            following = start.index + 1 if result == "next" and start.has_next else None
            self.push_screen(HomeScreen(start.progress, following))
        else:
            self.exit()

    def on_play_screen_opened(self, event: PlayScreen.Opened) -> None:
        if event.sitting not in self.sittings:
            self.sittings.append(event.sitting)

    async def run_action(self, *arguments: Any, **options: Any) -> bool:
        # A key typed ahead can reach a screen that has been pushed but has no widgets yet.
        if self.screen_stack and isinstance(self.screen, Page):
            await self.screen.built.wait()
        return await super().run_action(*arguments, **options)

    def action_switch_theme(self) -> None:
        self.theme = palette.theme(not self.current_theme.dark).name

    def farewells(self) -> list[str]:
        """Save whatever is unsaved, and say where any game outside the usual place is."""
        return [note for sitting in self.sittings if (note := sitting.leave())]
