"""Starting the app. This is the only way from a command to Textual."""

import sys
from typing import TYPE_CHECKING, Any

import click

from olgame.cli.output import say
from olgame.core.errors import OlgameError

if TYPE_CHECKING:
    from olgame.play.course import Course
    from olgame.play.session import Session


def require_terminal() -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.__stdout__)):
        raise OlgameError(
            "the app needs a terminal; use olgame play PUZZLE --plain, or olgame replay"
        )
    encoding = sys.__stdout__.encoding if sys.__stdout__ else ""
    if not encoding.lower().startswith("utf"):
        raise OlgameError(
            f"the app needs a UTF-8 terminal, and this one is {encoding}; use olgame play --plain"
        )


def launch(start: "Course | Session[Any]", index: int | None = None, watch: bool = False) -> None:
    require_terminal()
    from olgame.tui.app import OlgameApp
    from olgame.tui.signals import leaving_on_signals

    app = OlgameApp(start, index, watch)
    try:
        with leaving_on_signals(app):
            app.run()
    finally:
        for farewell in app.farewells():
            say(farewell)
    if app.return_code:
        raise click.exceptions.Exit(app.return_code)
