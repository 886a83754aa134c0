"""Play's pages and questions, in a frame over the screen that opened them."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Footer, Input, Static

from olgame.common.errors import OlgameError
from olgame.common.words import sentence
from olgame.exercises.actions import ACTIONS, BY_NAME
from olgame.play.glossary import conventions, glossary
from olgame.play.lines import Line, Span, beside
from olgame.play.replies import Ask, Confirm, Figure, Note, Page, Reply, Table, Text, Watch
from olgame.ui.app.screens.base import BACK, QUIT, BaseScreen, SessionScreen
from olgame.ui.app.widgets.blocks import block_widget, text_content
from olgame.ui.app.widgets.canvas import Frame


def dialog_for(reply: Page | Ask | Confirm, opener: BaseScreen) -> BaseScreen:
    if isinstance(reply, Page):
        return PageDialog(reply, opener)
    return AskDialog(reply, opener) if isinstance(reply, Ask) else ConfirmDialog(reply, opener)


class Dialog(BaseScreen, ModalScreen[None]):
    def __init__(self, opener: BaseScreen) -> None:
        super().__init__()
        self.opener = opener

    def close_with(self, reply: Reply) -> None:
        """At once and not by a callback, so that a key typed ahead finds the next screen."""
        if self.is_active:
            self.app.pop_screen()
            self.opener.answer(reply)

    def action_close(self) -> None:
        super().action_close()
        self.opener.redraw()

    def say(self, note: Note) -> None:
        self.close_with(note)

    def watch_game(self, reply: Watch) -> None:
        self.opener.watch_game(reply)

    def text(self, text: str, tone: str = "") -> Static:
        return Static(text_content([Text(text, tone)], self.dark))


class PageDialog(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "choose", key_display="enter", priority=True),
        Binding("enter", "onwards", "next", key_display="enter"),
        Binding("n", "onwards", "next", show=False),
        *(Binding(a.key, f"play({a.name!r})", a.name, tooltip=a.does) for a in ACTIONS),
        Binding("s", "save", "save"),
        BACK,
        QUIT,
    ]

    def __init__(self, page: Page, opener: BaseScreen) -> None:
        super().__init__(opener)
        self.page, self.frame = page, Frame(id="frame", classes="box")

    @property
    def place(self) -> str:
        return self.page.name

    def compose(self) -> ComposeResult:
        with self.frame:
            yield from self._widgets()
        yield Footer(show_command_palette=False)

    def _widgets(self) -> list[Widget]:
        blocks = [block for block in self.page.blocks if not isinstance(block, Text) or block.text]
        if self.page.pending:
            blocks.append(Text(self.page.pending.doing, "dim"))
        return [block_widget(block, self.dark) for block in blocks]

    def opened(self) -> None:
        self._caption_keys()
        self.watch(self.frame, "show_vertical_scrollbar", self._caption_keys, init=False)
        self.set_focus(next(iter(self.query(".choosing")), self.frame), scroll_visible=False)
        if self.page.pending:
            self.run_job(self.page.pending, self._finished, group="page")

    def _finished(self, reply: Reply) -> None:
        if isinstance(reply, Note):  # the job failed
            reply = self.page._replace(blocks=[*self.page.blocks, Text(*reply[:2])], pending=None)
        assert isinstance(reply, Page)
        self.page = reply
        self.call_next(self._fill)

    async def _fill(self) -> None:
        async with self.frame.batch():
            await self.frame.remove_children()
            await self.frame.mount_all(self._widgets())
        self.opened()
        self.refresh_bindings()

    def waiting(self, doing: str) -> None:
        self.frame.caption(self.page.title, doing or self._more_keys())

    def _caption_keys(self) -> None:
        self.waiting("")

    def _more_keys(self) -> str:
        if self._table:
            return f"↑↓ and {'choose' if self.by_touch else 'enter'}: {self._table.choosing}"
        if self.by_touch:  # where each is a button
            return ""
        bindings = [active.binding for active in self.active_bindings.values()]
        unseen = [b for b in bindings if b.description in self.page.offers and not b.show]
        keys = ["↑↓ scroll"] if self.frame.show_vertical_scrollbar else []
        keys += [f"{binding.key} {binding.description}" for binding in unseen]
        while len("  ".join(keys)) > self.app.size.width - 6:
            keys.pop()  # the game's own help lists them all
        return "  ".join(keys)

    def answer(self, reply: Reply) -> None:
        self.waiting("")
        if isinstance(reply, Page) and reply.name == "proof":
            self.close_with(reply)  # the game has a place for it
        else:
            super().answer(reply)

    @property
    def _table(self) -> Table | None:
        return next((b for b in self.page.blocks if isinstance(b, Table) and b.choose), None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "play":
            name = str(parameters[0])
            return name in self.page.offers and BY_NAME[name].fits(self.opener.session)  # type: ignore[attr-defined]
        if action == "save":
            return self.page.save is not None
        if action == "onwards":
            return self.page.name == "ending"
        return action != "choose" or self._table is not None

    def footer_order(self, binding: Binding) -> int:
        offers = self.page.offers
        return offers.index(binding.description) if binding.description in offers else -1

    def action_play(self, name: str) -> None:
        self.attempt(lambda: BY_NAME[name].run(self.opener.session))  # type: ignore[attr-defined]

    def action_save(self) -> None:
        if self.page.save:
            self.attempt(self.page.save)

    def action_onwards(self) -> None:
        self.action_close()
        self.opener.leave(onwards=True)  # type: ignore[attr-defined]

    def action_choose(self) -> None:
        if (table := self._table) and (choose := table.choose):
            row = getattr(self.focused, "cursor_row", table.cursor)
            self.attempt(lambda: choose(row))

    def on_data_table_row_selected(self) -> None:
        self.action_choose()


class AskDialog(Dialog):
    """It stays open until its answer is accepted."""

    AUTO_FOCUS = "Input"
    takes_text = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", priority=True),
        Binding("escape", "close", priority=True),
    ]

    def __init__(self, question: Ask, opener: BaseScreen) -> None:
        super().__init__(opener)
        self.question, self.prompt = question, Static()

    def compose(self) -> ComposeResult:
        with Frame(id="frame", classes="box", can_focus=False):
            yield self.prompt
            yield Input(self.question.suggestion, max_length=1000)
            with Horizontal(classes="buttons"):
                yield Button("enter: OK", action="screen.submit", compact=True)
                yield Button(f"esc: {self.question.refusal}", action="screen.close", compact=True)

    def opened(self) -> None:
        self.query_one(Frame).caption(self.question.title)
        self.prompt.update(text_content([Text(self.question.prompt)], self.dark))

    def action_submit(self) -> None:
        answer, suffix = self.query_one(Input).value.strip(), self.question.suffix
        if not answer:
            self.action_close()
        elif self.is_active:
            try:
                reply = self.question.then(
                    answer if answer.lower().endswith(suffix) else answer + suffix
                )
            except OlgameError as error:
                self.prompt.update(text_content([Text(sentence(error), "bad")], self.dark))
            else:
                self.close_with(reply)

    def action_close(self) -> None:
        self.close_with(Note())


class ConfirmDialog(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "reply(True)", "yes"),
        Binding("n,escape", "reply(False)", "no"),
    ]

    def __init__(self, question: Confirm, opener: BaseScreen) -> None:
        super().__init__(opener)
        self.question = question

    def compose(self) -> ComposeResult:
        with Frame(id="frame", classes="box", can_focus=False):
            yield self.text(self.question.question)
            with Horizontal(classes="buttons"):
                yield Button(f"y: {self.question.yes}", action="screen.reply(True)", compact=True)
                yield Button("n: No", action="screen.reply(False)", compact=True)

    def opened(self) -> None:
        self.query_one(Frame).caption(self.question.title)

    def action_reply(self, yes: bool) -> None:
        if self.is_active:
            self.app.pop_screen()
            self.opener.attempt(lambda: self.question.then(yes))


_TOUCH = (
    "Tap a box to choose it, and an expert or a column to pick it. Swipe to scroll or to slide. "
    "Each key that the screen names is a button below it: swipe their row, or see them all in Menu."
)
_TWO_COLUMNS = 80  # the least width of screen for them


def help_page(screen: BaseScreen) -> Page:
    bindings = [active.binding for active in screen.commands()]
    keys = [screen.app.get_key_display(binding) for binding in bindings]
    lines = [
        [Span(f"{key:>4} ", "key"), Span(binding.tooltip)]
        for key, binding in zip(keys, bindings, strict=True)
    ]
    height = (len(lines) + 1) // 2 if screen.size.width >= _TWO_COLUMNS else len(lines)
    figure = Figure(partial(_columns, lines), height, Text(""))
    return Page(
        "Help",
        [
            Text(screen.story),
            Text(_TOUCH if screen.by_touch else "", "accent"),
            figure,
            *(
                conventions(screen.session.exercise.about)
                if isinstance(screen, SessionScreen)
                else ()
            ),
            *glossary(screen.learner),
        ],
    )


def _columns(lines: list[Line], width: int, height: int) -> list[Line]:
    return beside(lines[:height], width // 2, lines[height:]) if lines[height:] else lines
