"""Asking for a name, and saving under it."""

import os
from collections.abc import Callable
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Input

from olgame.core.errors import OlgameError
from olgame.files.disk import safe_name, unused_path, write_whole
from olgame.tui.draw.lines import Key, paragraph
from olgame.tui.screens.dialog import Dialog
from olgame.tui.widgets.pane import Pane


class Question(Dialog):
    """Asks for a line of text, and stays open until `use` accepts it."""

    AUTO_FOCUS = "Input"

    def __init__(self, title: str, text: str, start: str, use: Callable[[str], str]) -> None:
        super().__init__(title, lambda width, _: paragraph(text, width))
        self.start, self.use = start, use

    def compose(self) -> ComposeResult:
        yield Vertical(Pane("page", "box"), Input(self.start), Pane("keys"), id="frame")

    def key_hints(self) -> list[Key]:
        return [Key("enter", "done", "submit"), Key("esc", "cancel", "close")]

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        answer = self.query_one(Input).value.strip()
        if answer and self.is_active:
            try:
                self.action_close(self.use(answer))
            except OlgameError as error:
                problem = str(error)
                self.drawing = lambda width, _: paragraph(problem, width, "bad")
                self.redraw()


def save_as(what: str, stem: str, text: str) -> Question:
    """Asks for a file name, and closes with a sentence that says where the file is."""

    def write(name: str) -> str:
        name = os.path.expanduser(name)  # noqa: PTH111 (pathlib raises for an unknown ~user)
        path = Path(name if name.lower().endswith(".toml") else f"{name}.toml").absolute()
        if os.path.lexists(path):
            raise OlgameError(f"{path} exists already. Choose another name.")
        write_whole(path, text, durable=True)
        return f"Saved as {path}"

    suggestion = unused_path(Path(), safe_name(stem)).name
    return Question(f"Save {what}", f"Name the file. It goes in {Path.cwd()}", suggestion, write)
