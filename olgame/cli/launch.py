"""Starting the app. This is the only way from a command to Textual."""

import sys

import click

from olgame.cli.output import say
from olgame.core.errors import OlgameError
from olgame.core.session import Session
from olgame.files.progress import Progress
from olgame.tui.sitting import Sitting


def require_terminal() -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.__stdout__)):
        raise OlgameError(
            "the app needs a terminal; use olgame play PUZZLE --plain, or olgame replay"
        )


def launch(start: Progress | Sitting | Session) -> None:
    require_terminal()
    from olgame.tui.app import OlgameApp

    app = OlgameApp(start)
    try:
        app.run()
    finally:
        for farewell in app.farewells():
            say(farewell)
    if app.return_code:
        raise click.exceptions.Exit(app.return_code)
