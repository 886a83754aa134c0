"""Options that several commands share."""

import functools
import math
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click

from olgame.core.learners import LEARNERS
from olgame.core.learners.base import Learner
from olgame.files.plugin import load_learner, names_code
from olgame.files.puzzle_reader import Override
from olgame.solver.results import TIME_LIMIT

PATH = click.Path(path_type=Path)
Command = Callable[..., None]


def examples(*lines: str) -> str:
    return "\b\nExample" + "s" * (len(lines) > 1) + ":\n" + "\n".join(f"  {line}" for line in lines)


def puzzle_names(context: click.Context, parameter: click.Parameter, start: str) -> list[Any]:
    """For shell completion: the built-in ids that fit, or else file names."""
    from click.shell_completion import CompletionItem

    from olgame.files.pack import load_pack

    ids = [source.puzzle.id for source in load_pack().sources]
    fitting = [CompletionItem(name) for name in ids if start and name.startswith(start)]
    return fitting or [CompletionItem(start, type="file")]


def finite(context: click.Context, parameter: click.Parameter, value: float | None) -> float | None:
    if value is not None and not math.isfinite(value):
        raise click.BadParameter("it must be a finite number")
    return value


def _student_id(context: click.Context, parameter: click.Parameter, value: str | None) -> Any:
    if value is not None and not (0 < len(value.strip()) <= 200 and value.strip().isprintable()):
        raise click.BadParameter("an id has 1 to 200 printable characters")
    return value and value.strip()


def student_option(required: bool = False) -> Callable[[Command], Command]:
    help = "The student, which picks the variant of each puzzle and whose progress is kept."
    return click.option(
        "--student", metavar="ID", required=required, callback=_student_id, help=help
    )


def time_limit_option(default: float = TIME_LIMIT) -> Callable[[Command], Command]:
    return click.option(
        "--time-limit",
        type=click.FloatRange(min=0),
        default=default,
        show_default=True,
        metavar="SECONDS",
        callback=finite,
        help="How long a search may take.",
    )


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
LEARNER_HELP = f"{', '.join(LEARNERS)}, or your own as FILE.py:CLASS."


def named_learner(name: str) -> str | Learner:
    return load_learner(name) if names_code(name) else name


def rate_options(command: Command) -> Command:
    for flag, help in (
        ("--eta", "Hedge's learning rate, or anytime."),
        ("--epsilon", "1 - beta."),
        ("--beta", "What a mistake multiplies a weight by, such as 1/2."),
    ):
        command = click.option(flag, metavar="X", help=help)(command)
    return command


def override_options(command: Command) -> Command:
    """Adds --learner and its settings, and passes them on as one `override`."""

    @click.option("--learner", metavar="NAME", help=f"Replace the file's learner: {LEARNER_HELP}")
    @rate_options
    @functools.wraps(command)
    def with_override(
        learner: str | None, beta: str | None, epsilon: str | None, eta: str | None, **rest: Any
    ) -> None:
        with redirect_stdout(sys.stderr):  # the user's file may print as it loads
            chosen = None if learner is None else named_learner(learner)
        command(override=Override(chosen, beta, epsilon, eta), **rest)

    return with_override
