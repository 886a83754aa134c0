"""The `olgame` command: its subcommands, and how every way of ending becomes an exit code."""

import gc
import importlib
import os
import signal
import sys

import click

from olgame.cli.options import examples
from olgame.cli.output import BAD_INPUT, set_up_streams
from olgame.common.errors import OlgameError, is_closed_pipe
from olgame.ui.plain.pages import complain

INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE
# Each command's module, function and summary. Only the one in use is imported, to start sooner.
_GROUPS = {
    "For a student": {
        "play": ("playing", "play", "Play an exercise or a pack, or join a room."),
        "drill": ("revising", "drill", "Practise on an endless supply of generated questions."),
        "notebook": ("revising", "notebook", "Write out the formula sheet, to revise from."),
        "list": ("progress", "list_puzzles", "List a pack's exercises, with your progress."),
        "hand-in": ("teaching", "hand_in", "Write your homework into one small file."),
        "share": ("sharing", "share", "Print a code or a link for an exercise."),
        "export": ("progress", "export", "Write your progress to a file."),
        "import": ("progress", "import_progress", "Add exported progress to your own."),
        "reset": ("progress", "reset", "Erase your progress in a pack."),
    },
    "For an instructor": {
        "room": ("room", "room", "Run a class, with a board for the projector."),
        "web": ("sharing", "web", "Build the site that plays in a browser."),
        "new": ("new", "new", "Generate a puzzle or a set of questions."),
        "check": (
            "teaching",
            "check",
            "Check that exercises are fit to set, and prove their pars.",
        ),
        "pack": ("pack", "pack", "Make a pack of homework."),
        "worksheet": (
            "handouts",
            "worksheet",
            "Write a pack as a printable worksheet, or its answer key.",
        ),
        "grade": ("grade", "grade", "Grade hand-ins, or the games played in a room."),
        "grade-code": ("grade_code", "grade_code", "Grade students' own learners."),
        "autograder": ("handouts", "autograder", "Write an autograder for Gradescope."),
    },
    "For scripts and experiments": {
        "replay": ("replay", "replay", "Replay games, and check or draw them."),
        "solve": ("solving", "solve", "Find par, and a game that reaches it."),
        "review": ("solving", "review", "Say which moves of a game cost points."),
        "tree": ("solving", "tree", "Draw a pool's mistake tree."),
        "attack": ("attack", "attack", "Find a game that breaks a claim."),
        "run": ("run", "run", "Run learners on real data."),
        "simulate": ("simulate", "simulate", "Try learners on random advice."),
        "completion": ("main", "completion", "Turn on tab completion."),
    },
}
_COMMANDS = {name: place for group in _GROUPS.values() for name, place in group.items()}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # For an unknown name, load them all, so that click can suggest the nearest.
        for name in [cmd_name] if cmd_name in _COMMANDS else _COMMANDS:
            module, function, _ = _COMMANDS[name]
            self.add_command(getattr(importlib.import_module(f"olgame.cli.{module}"), function))
        return super().get_command(ctx, cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, group in _GROUPS.items():
            with formatter.section(title):
                formatter.write_dl([(f"{name:<10}", parts[2]) for name, parts in group.items()])

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
        except OlgameError as error:
            complain(error)
            ctx.exit(BAD_INPUT)
        except click.UsageError as error:
            command = (error.ctx or ctx).command_path
            complain(f"{error.format_message()} See {command} --help.")
            ctx.exit(BAD_INPUT)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except OSError as error:
            if not is_closed_pipe(error):
                complain(error)
                ctx.exit(BAD_INPUT)
            # Python flushes standard output once more as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(PIPE_CLOSED)


@click.group(
    "olgame",
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=examples("olgame", "olgame play plan-the-survivor", "olgame replay --help"),
)
@click.version_option(package_name="olgame", message="olgame %(version)s")
@click.pass_context
def olgame(context: click.Context) -> None:
    """Learn mistake bounds: play them, work them out, and prove them.

    New here? Run olgame with no command, and press Enter.
    """
    set_up_streams()
    if context.invoked_subcommand is None:
        from olgame.cli.playing import open_campaign

        open_campaign()


@click.command(epilog=examples('eval "$(olgame completion bash)"'))
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
def completion(shell: str) -> None:
    """Print the script that turns on tab completion."""
    from click.shell_completion import shell_complete

    shell_complete(olgame, {}, "olgame", "_OLGAME_COMPLETE", f"{shell}_source")


def _end_cleanly(number: int, frame: object) -> None:
    """By an exception, so that games are saved, drafts removed and the cursor shown again."""
    raise SystemExit(128 + number)


def main() -> None:
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), _end_cleanly)
    gc.set_threshold(200_000)  # the default searches for garbage hundreds of times while starting
    olgame(prog_name="olgame")
