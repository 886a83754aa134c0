"""The puzzles and moves that a command was given."""

import sys
from collections.abc import Iterator
from dataclasses import replace

import click

from olgame.cli.output import Report, complain
from olgame.core.words import plural
from olgame.files.exercise_file import ExerciseFile
from olgame.files.pack import find_exercise, load_pack, resolve_pack
from olgame.files.puzzle_reader import NO_OVERRIDE, Override


def each_source(
    names: tuple[str, ...], report: Report, override: Override = NO_OVERRIDE
) -> Iterator[tuple[str, ExerciseFile]]:
    """The puzzles named, with a pack standing for all of its own. Bad files are reported."""
    for name in names:
        found: list[tuple[str, ExerciseFile]] = []
        with report.about(name):
            if resolve_pack(name):
                pack = load_pack(name, override)
                found = [(source.file, source) for source in pack.sources]
                for file, error in pack.bad_files:
                    report.bad(file, error)
                if pack.passed_over:
                    complain(
                        f"passed over {plural(len(pack.passed_over), 'exercise')} that the "
                        f"learner or its settings do not fit, such as {pack.passed_over[0].error}"
                    )
            else:
                source, built_in = find_exercise(name, override)
                found = [(source.file if built_in else name, source)]
        yield from found


def _moves_text(context: click.Context, parameter: click.Parameter, text: str | None) -> str | None:
    return sys.stdin.read() if text == "-" else text


def with_moves(source: ExerciseFile, moves: str | None) -> ExerciseFile:
    """Other moves than the file's, of which its [expect] says nothing."""
    if moves is None:
        return source
    return replace(source, moves=source.exercise.split_moves(moves), expect={})


moves_option = click.option(
    "--moves",
    metavar="MOVES",
    callback=_moves_text,
    help="Moves to play in place of the file's; - reads standard input.",
)
