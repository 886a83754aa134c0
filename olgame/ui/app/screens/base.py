"""What every screen can do: show play's replies, and list its own keys."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import ActiveBinding, Binding, BindingType
from textual.command import CommandList, CommandPalette
from textual.screen import Screen
from textual.widgets import Input

from olgame.common.errors import OlgameError
from olgame.common.words import printable, sentence
from olgame.exercises.actions import BY_NAME
from olgame.play.glossary import STORY
from olgame.play.replies import Note, Reply, Share, Wait, Watch
from olgame.play.session import Session
from olgame.rules.learner import Algorithm
from olgame.ui.app.widgets.lists import ChangingCommandList

if TYPE_CHECKING:
    from olgame.ui.app.app import OlgameApp

BACK = Binding("escape", "close", "back", key_display="esc", tooltip="Go back")
QUIT = Binding("q,ctrl+c", "app.quit", "quit", key_display="q", tooltip="Quit; everything is saved")
EVERYWHERE: list[BindingType] = [
    Binding("question_mark", "help", "help", tooltip="See the keys and the terms"),
    Binding("t", "app.switch_theme", "theme", show=False, tooltip="Switch dark and light"),
    Binding(
        "colon", "app.command_palette", "commands", show=False, tooltip="Search these (also ctrl+p)"
    ),
]
NARROW, NARROWEST = 64, 44  # columns: below the first, parts go one above another
_ALWAYS_IN_FOOTER = ("help", "close", "app.quit")
_FOOTER_GAP = 2


class SizedScreen(Screen[None]):
    def on_resize(self, event: events.Resize) -> None:
        """Each layout posts its size again, so after two quick resizes the two would alternate."""
        if event.size != self.app.size:
            event.prevent_default()


class BaseScreen(SizedScreen):
    """A binding with a tooltip is listed in help and the command palette."""

    AUTO_FOCUS = ""
    takes_text: ClassVar[bool] = False  # do keys go to a field, and not straight to the bindings?
    learner: Algorithm | None = None  # the one that help describes first
    story = STORY  # with which help begins
    app: "OlgameApp"

    def __init__(self) -> None:
        super().__init__()
        self.built = asyncio.Event()
        self._footer_width: int | None = None

    def on_mount(self) -> None:
        if self.children:  # Textual mounts none of them if the app is already quitting
            self.opened()
        self.built.set()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # they are up to date, and applying them again is slow

    def on_resize(self, event: events.Resize) -> None:
        if self._footer_width not in (None, self.size.width):
            self.refresh_bindings()  # another number of them may fit
        self._footer_width = self.size.width

    def opened(self) -> None:
        """Called once, when the widgets exist."""

    def redraw(self) -> None:
        """Called when something that it shows may have changed."""

    @property
    def place(self) -> str:
        """Its name in a page's address, if it has one."""
        return ""

    @property
    def by_touch(self) -> bool:
        return self.app.has_class("touch")

    @property
    def narrow(self) -> bool:
        return self.app.size.width < NARROW

    @property
    def dark(self) -> bool:
        return self.app.current_theme.dark

    @property
    def field(self) -> Input | None:
        """The one that is being typed in."""
        return self.focused if isinstance(self.focused, Input) else None

    def action_close(self) -> None:
        if self.is_active:  # two quick keys must not close the screen below as well
            self.app.pop_screen()

    # Keys.

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """Of those for the footer, only as many as fit. The earlier come first."""
        bindings = dict(sorted(super().active_bindings.items(), key=self._footer_place))
        shown: dict[str, Binding] = {}
        for active in bindings.values():
            if active.binding.show and self.offers(active.binding):
                shown.setdefault(active.binding.action, active.binding)
        room = self.app.size.width
        for action in sorted(shown, key=lambda action: action not in _ALWAYS_IN_FOOTER):
            binding = shown[action]
            room -= len(f"{self.app.get_key_display(binding)} {binding.description}") + _FOOTER_GAP
            if room < 0:
                del shown[action]
        return {key: a if a.binding.action in shown else _unshown(a) for key, a in bindings.items()}

    def _footer_place(self, item: tuple[str, ActiveBinding]) -> tuple[int, int]:
        binding = item[1].binding
        if binding.action in _ALWAYS_IN_FOOTER:
            return 1, _ALWAYS_IN_FOOTER.index(binding.action)
        return 0, self.footer_order(binding)

    def footer_order(self, binding: Binding) -> int:
        return 0

    def offers(self, binding: Binding) -> bool:
        """A key that would only decline is not shown."""
        return True

    def binding_for(self, key: str) -> ActiveBinding | None:
        return super().active_bindings.get(key)

    def commands(self) -> list[ActiveBinding]:
        """What can be done here, each thing once."""
        listed = [
            a for a in super().active_bindings.values() if a.node is self and a.binding.tooltip
        ]
        by_action = {active.binding.action: active for active in reversed(listed)}
        order = [binding.action for binding in self.BINDINGS if isinstance(binding, Binding)]
        return [by_action[action] for action in dict.fromkeys(order) if action in by_action]

    def action_help(self) -> None:
        from olgame.ui.app.screens.dialogs import help_page

        self.answer(help_page(self))

    # Replies.

    def attempt(self, action: Callable[[], Reply]) -> None:
        """Do something in play, and show what comes of it."""
        try:
            reply = action()
        except OlgameError as error:
            reply = Note(sentence(error), "bad")
        self.answer(reply)

    def answer(self, reply: Reply) -> None:
        if isinstance(reply, Note):
            self.say(reply)
        elif isinstance(reply, Wait):
            self.waiting(reply.doing)
            self.run_job(reply, self.answer)
        elif isinstance(reply, Watch):
            self.watch_game(reply)
        elif isinstance(reply, Share):
            self.app.share(reply, self)
        elif self.is_active:
            from olgame.ui.app.screens.dialogs import dialog_for  # it would slow the first frame

            self.app.push_screen(dialog_for(reply, self))

    def say(self, note: Note) -> None:
        self.redraw()
        if note.text and note.tone == "bad":
            self.warn(note.text)
        elif note.text:
            self.notify(printable(note.text), markup=False)

    def warn(self, text: str) -> None:
        self.notify(printable(text), severity="warning", timeout=10, markup=False)

    def waiting(self, doing: str) -> None:
        """Show that a job has started."""

    def watch_game(self, reply: Watch) -> None:
        raise NotImplementedError

    def run_job(self, wait: Wait, then: Callable[[Reply], None], group: str = "asked") -> None:
        """It replaces any other job of its group, and ends with the screen."""

        async def work() -> None:
            try:
                reply = wait.then(await self.app.host.jobs.run(wait.job))
            except OlgameError as error:
                reply = Note(sentence(error), "bad")
            if self in self.app.screen_stack:
                then(reply)

        self.run_worker(work, name=group, group=group, exclusive=True)  # type: ignore[arg-type]


def _unshown(active: ActiveBinding) -> ActiveBinding:
    return (
        active._replace(binding=replace(active.binding, show=False))
        if active.binding.show
        else active
    )


class SessionScreen(BaseScreen):
    session: Session[Any]
    left_for: Callable[[bool], None]  # told whether the player asked for the next exercise

    def opened(self) -> None:
        for problem in self.session.record.problems:
            self.warn(problem)
        if notice := self.session.pack.notice:
            self.notify(notice, timeout=10, markup=False)

    def waiting(self, doing: str) -> None:
        self.say(Note(doing, "dim"))

    def watch_game(self, reply: Watch) -> None:
        self.say(Note())
        self.app.show_game(reply, self.session)

    def keep(self) -> None:
        if trouble := self.session.keep():
            self.warn(trouble)

    def offers(self, binding: Binding) -> bool:
        action = BY_NAME.get(binding.description)
        if binding.description in self.session.pack.untaught:
            return False
        return self.session.helps or not (action and action.helps)

    def action_play(self, name: str) -> None:
        self.attempt(lambda: BY_NAME[name].run(self.session))

    def leave(self, onwards: bool) -> None:
        if self.is_active:
            self.keep()
            self.app.pop_screen()
            self.left_for(onwards and self.session.pack.has_next)


class Commands(CommandPalette, SizedScreen):
    def compose(self) -> ComposeResult:
        for widget in super().compose():
            yield ChangingCommandList() if isinstance(widget, CommandList) else widget

    def on_input_changed(self, event: Input.Changed) -> None:
        if not self.is_active or not self.query(CommandList):
            event.prevent_default()  # a search would not find its list

    def dismiss(self, result: None = None) -> AwaitComplete:
        """A double click outside it asks twice."""
        return super().dismiss(result) if self.is_active else AwaitComplete()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return parameters not in (("page_up",), ("page_down",))  # these fail before its layout
