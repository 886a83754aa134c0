"""The `olgame` command: its subcommands, and how every way of ending becomes an exit code."""

import gc
import importlib
import os
import signal
import sys

import click

from olgame.cli.options import examples
from olgame.cli.output import BAD_INPUT, complain, spell_out_what_cannot_be_encoded
from olgame.core.errors import OlgameError

INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE
# Each command's module and function. Only the one in use is imported, so that it starts sooner.
_COMMANDS = {
    "play": ("playing", "play"),
    "drill": ("study", "drill"),
    "notebook": ("study", "notebook"),
    "list": ("playing", "list_puzzles"),
    "reset": ("playing", "reset"),
    "replay": ("replay", "replay"),
    "solve": ("solving", "solve"),
    "review": ("solving", "review"),
    "tree": ("tree", "tree"),
    "new": ("new", "new"),
    "check": ("teaching", "check"),
    "pack": ("pack", "pack"),
    "hand-in": ("teaching", "hand_in"),
    "grade": ("grade", "grade"),
    "grade-code": ("grade_code", "grade_code"),
    "room": ("room", "room"),
    "worksheet": ("handouts", "worksheet"),
    "autograder": ("handouts", "autograder"),
    "run": ("run", "run"),
    "simulate": ("simulate", "simulate"),
    "attack": ("attack", "attack"),
    "share": ("sharing", "share"),
    "export": ("sharing", "export"),
    "import": ("sharing", "import_progress"),
    "web": ("sharing", "web"),
    "completion": ("main", "completion"),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # For an unknown name, load them all, so that click can suggest the nearest.
        for name in [cmd_name] if cmd_name in _COMMANDS else _COMMANDS:
            module, function = _COMMANDS[name]
            self.add_command(getattr(importlib.import_module(f"olgame.cli.{module}"), function))
        return super().get_command(ctx, cmd_name)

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
        except BrokenPipeError:
            # Python flushes standard output once more as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(PIPE_CLOSED)
        except OSError as error:
            complain(error)
            ctx.exit(BAD_INPUT)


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
    """Learn mistake bounds by playing the adversary. With no command, open the campaign."""
    spell_out_what_cannot_be_encoded()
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
