"""olgame new, and the options for generating that `pack` shares."""

import random
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import click

from olgame.cli import options
from olgame.cli.output import progress_bar, reporting
from olgame.exercises.adversary import Adversary
from olgame.files.disk import write_whole
from olgame.files.exercise_file import ExerciseFile
from olgame.files.exercise_writer import exercise_text
from olgame.files.outputs import refuse_to_replace
from olgame.solver.difficulty import DIFFICULTIES, LEVELS


def level_options(command: options.Command) -> options.Command:
    def choice(*names: str) -> click.Choice[str]:
        return click.Choice(names, case_sensitive=False)

    decorators: list[Callable[[options.Command], options.Command]] = [
        click.option("--learner", type=choice(*LEVELS), default="wm", show_default=True),
        click.option(
            "--difficulty", type=choice(*DIFFICULTIES), default="medium", show_default=True
        ),
        click.option("--seed", type=int, help="The same seed gives the same puzzle."),
        click.option(
            "--variants",
            type=click.IntRange(1, 500),
            default=1,
            metavar="N",
            help="Make N tables with one par, of which each student gets one.",
        ),
    ]
    for decorator in reversed(decorators):
        command = decorator(command)
    return command


def generated(learner: str, difficulty: str, seed: int | None, variants: int) -> ExerciseFile:
    from olgame.solver.generate import generate

    tables = []
    seed = random.randrange(1, 100_000) if seed is None else seed
    with progress_bar("Searching for tables", variants) as update:
        for puzzle in islice(generate(learner, difficulty, seed), variants):
            tables.append(Adversary(puzzle))
            update(len(tables))
    return ExerciseFile(tables[0].id, tuple(tables))


@click.command(
    epilog=options.examples(
        "olgame new --learner halving --difficulty hard --out hard.toml",
        "olgame new --seed 7 --variants 8 > homework.toml",
    )
)
@level_options
@click.option("--out", type=options.PATH, help="A new file. The default is to print it.")
@options.json_option
def new(
    learner: str, difficulty: str, seed: int | None, variants: int, out: Path | None, as_json: bool
) -> None:
    """Generate a table puzzle that no naive strategy wins."""
    refuse_to_replace(out)
    source = generated(learner, difficulty, seed, variants)
    text, puzzle = exercise_text(*source.variants), source.exercise
    if out:
        write_whole(out, text)
    with reporting(as_json) as report:
        file = str(out) if out else None
        report.record({"file": file, "id": puzzle.id, "par": puzzle.par, "toml": text})
        report.text(*([f"Wrote {out}, with par {puzzle.par:g}."] if out else text.splitlines()))
