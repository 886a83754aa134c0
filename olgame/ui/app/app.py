"""The app: it opens the first screen, routes the keys, and loses nothing on leaving."""

import asyncio
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from textual import events
from textual.app import App, SystemCommand
from textual.errors import NoWidget
from textual.filter import ANSIToTruecolor, LineFilter
from textual.screen import Screen

from olgame.common.words import printable
from olgame.course.course import Course
from olgame.course.opening import open_to_watch
from olgame.exercises.game import GameExercise
from olgame.play import long_replay
from olgame.play.replies import Note, Page, Share, Text, Watch
from olgame.play.session import InPack, Session
from olgame.ui.app import palette
from olgame.ui.app.screens.base import NARROW, BaseScreen, Commands


class OlgameApp(App[None]):
    TITLE = "olgame"
    CLICK_CHAIN_TIME_THRESHOLD = 0.25  # seconds; a slower second click is a second move
    CSS_PATH = Path(__file__).with_name("olgame.tcss")
    VERTICAL_BREAKPOINTS = [(0, "short"), (22, "tall")]  # noqa: RUF012
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (NARROW, "wide")]  # noqa: RUF012

    def __init__(
        self, start: Course | Session[Any], index: int | None = None, watch: bool = False
    ) -> None:
        """It opens a pack, perhaps at one of its exercises, or a session to play or to watch."""
        super().__init__()
        self.start, self.start_index, self.watching = start, index, watch
        self.host = start.host
        self._events: asyncio.AbstractEventLoop | None = None
        self._loose: list[Session[Any]] = []  # sessions that no course looks after
        self._shared = ""
        for dark in (True, False):
            self.register_theme(palette.theme(dark))
        self.theme = palette.theme(os.environ.get("OLGAME_THEME", "").lower() != "light").name

    async def on_mount(self) -> None:
        self._events = asyncio.get_running_loop()
        long_replay.listener.set(self.show_progress)
        await self.open_first()
        if isinstance(self.start, Course) and self.start.tell:
            self.set_interval(0.3, self._hear_the_room)

    async def open_first(self) -> None:
        self.open(self.start, self.start_index)

    def show_progress(self, text: str) -> None:
        """No frame can be drawn while a long game is replayed, so this writes over the top row."""
        if not text:
            self.screen.refresh()
        elif self._driver:
            self._driver.write(f"\x1b[H\x1b[0m\x1b[2K {text}")
            self._driver.flush()

    def _hear_the_room(self) -> None:
        course = self.start
        if not isinstance(course, Course) or course.needs_student:
            return
        for text in course.take_news():
            self.notify(printable(text), markup=False, timeout=8 if course.sent_to is None else 2)
        index, course.sent_to = course.sent_to, None
        if index is not None:
            self.close_all()
            self.go_home(course, index)

    def save_all(self) -> None:
        for screen in self.screen_stack:
            if session := getattr(screen, "session", None):
                session.save()

    def close_all(self) -> None:
        self.save_all()
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def open(self, start: Course | Session[Any], index: int | None) -> None:
        self.start = start
        if not isinstance(start, Course):
            if self.watching:
                from olgame.ui.app.screens.watch import WatchScreen

                self.push_screen(WatchScreen(start))
            else:
                self.play(start, lambda onwards: self.nothing_left())
        elif index is None or not isinstance(start.greet(), Note):
            self.go_home(start, index, greet=True)
        else:  # the list can wait, and would slow the first frame
            self.play(start.open(index), lambda on: self.go_home(start, index + 1 if on else None))

    def nothing_left(self) -> None:
        """The last screen has been closed."""
        self.exit()

    def go_home(self, course: Course, play: int | None, greet: bool = False) -> None:
        from olgame.ui.app.screens.home import HomeScreen

        self.push_screen(HomeScreen(course, play, greet))

    def play(self, session: Session[Any], left: Callable[[bool], None]) -> None:
        if not session.pack.number and session not in self._loose:
            self._loose.append(session)
        if isinstance(session.exercise, GameExercise):
            from olgame.ui.app.screens.play import PlayScreen

            self.push_screen(PlayScreen(session, left))
        else:
            from olgame.exercises.sheet_session import SheetSession
            from olgame.ui.app.screens.sheet import SheetScreen

            assert isinstance(session, SheetSession)
            self.push_screen(SheetScreen(session, left))

    def show_game(self, reply: Watch, playing: Session[Any] | None = None) -> None:
        from olgame.ui.app.screens.watch import WatchScreen

        exercise = reply.exercise or (playing and playing.exercise)
        assert exercise
        pack = playing.pack if playing else InPack()
        # The whole proof beside a game that breaks one step would give the other steps away.
        hints = pack.hints and (playing is None or isinstance(playing.exercise, GameExercise))
        self.push_screen(
            WatchScreen(open_to_watch(exercise, reply.moves, InPack(pack.number, hints)))
        )

    def share(self, reply: Share, screen: BaseScreen) -> None:
        self.copy_to_clipboard(reply.code)
        self._shared = f"The game that you shared: olgame play {reply.code}"
        how = (
            "A code for this game is now on your clipboard, if your terminal allows that. It is "
            "also printed when you quit. Your friend opens it with: olgame play CODE"
        )
        screen.answer(Page("Share", [Text(how, "accent"), *map(Text, reply.about)]))

    async def on_event(self, event: events.Event) -> None:
        """A key's action runs before the next key is looked at, so keys typed ahead keep order.

        Textual would send each one round the focused widget's queues, and the next could overtake.
        """
        if isinstance(event, events.Key) and not event.is_forwarded and self.screen_stack:
            screen = self.screen
            if isinstance(screen, BaseScreen):
                await screen.built.wait()
                field = screen.field
                if field and event.character and event.is_printable:
                    field.replace(event.character, *field.selection)
                    return
                key = event.key.lower() if len(event.key) == 1 else event.key  # Caps Lock
                active = screen.binding_for(key) if field or not screen.takes_text else None
                if active:
                    self.app_focus = True
                    await self.run_action(active.binding.action, active.node)
                    return
        if not self._points_at_a_removed_widget(event):
            await super().on_event(event)

    def _points_at_a_removed_widget(self, event: events.Event) -> bool:
        """It keeps its place until the next frame, and Textual fails if it is selected."""
        if not isinstance(event, events.MouseDown | events.MouseMove) or not self.screen_stack:
            return False
        try:
            widget, _ = self.screen.get_widget_at(event.x, event.y)
        except NoWidget:
            return False
        return not widget.is_attached

    def refresh_css(self, animate: bool = True) -> None:
        if self.screen_stack:
            super().refresh_css(animate)
        else:  # the first screen is about to parse it all anyway
            self.stylesheet.set_variables(self.get_css_variables())

    def get_line_filters(self) -> list[LineFilter]:
        """Our colours are all RGB already, and converting them takes a tenth of each frame."""
        return [
            each for each in super().get_line_filters() if not isinstance(each, ANSIToTruecolor)
        ]

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if isinstance(screen, BaseScreen):
            for node, binding, *_ in screen.commands():
                if binding.action != "app.command_palette":
                    name = f"{binding.description.capitalize()} ({self.get_key_display(binding)})"
                    yield SystemCommand(
                        name, binding.tooltip, partial(self.run_action, binding.action, node)
                    )

    def action_command_palette(self) -> None:
        if isinstance(self.screen, BaseScreen):
            self.push_screen(Commands())

    def action_switch_theme(self) -> None:
        self.theme = palette.theme(not self.current_theme.dark).name
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen):
                screen.redraw()

    def leave_soon(self, code: int) -> None:
        """From a signal's handler, which may have interrupted anything."""
        if self._events is None or self._events.is_closed():
            raise SystemExit(code)
        self._events.call_soon_threadsafe(partial(self.exit, return_code=code))

    def farewells(self) -> list[str]:
        """Save whatever is unsaved, and say where any game outside the usual place is."""
        notes = self.start.leave() if isinstance(self.start, Course) else []
        notes += [session.leave() for session in self._loose]
        return list(filter(None, [*notes, self._shared]))


_POLL = 0.5  # seconds
_HANG_UP = getattr(signal, "SIGHUP", None)  # Windows has none


@contextmanager
def leaving_on_signals(app: OlgameApp) -> Iterator[None]:
    finished = threading.Event()

    def leave(number: int, frame: object) -> None:
        if os.isatty(0):
            app.leave_soon(128 + number)
            return
        # Textual would wait for ever to restore a terminal that is not there. Jobs end themselves.
        try:
            app.farewells()
        finally:
            os._exit(128 + (_HANG_UP or number))

    def watch_terminal() -> None:
        """Under nohup, no signal says that the terminal has closed."""
        while not finished.wait(_POLL):
            if not os.isatty(0):
                signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)
                return

    numbers = [signal.SIGTERM]
    if _HANG_UP:
        threading.Thread(target=watch_terminal, daemon=True).start()
        if signal.getsignal(_HANG_UP) != signal.SIG_IGN:
            numbers.append(_HANG_UP)
    before = {number: signal.signal(number, leave) for number in numbers}
    try:
        yield
    finally:
        finished.set()
        for number, handler in before.items():
            signal.signal(number, handler)
