"""olgame tree."""

import click

from olgame.cli import options
from olgame.cli.output import progress_bar, reporting
from olgame.cli.sources import each_source
from olgame.core.errors import OlgameError, located
from olgame.exercises.game import GameExercise
from olgame.play.lines import paragraph, plain
from olgame.play.tree import tree_lines, tree_words
from olgame.solver.tree import shattering

_WIDTH = 79


@click.command(epilog=options.examples("olgame tree twenty-questions", "olgame tree 2.7 --json"))
@click.argument("puzzles", nargs=-1, required=True, shell_complete=options.puzzle_names)
@options.time_limit_option()
@options.json_option
def tree(puzzles: tuple[str, ...], time_limit: float, as_json: bool) -> None:
    """Draw a pool's mistake tree, and give its Littlestone and VC dimensions."""
    with reporting(as_json) as report:
        for file, source in each_source(puzzles, report):
            with report.about(file), located(file):
                exercise = source.exercise
                if not isinstance(exercise, GameExercise):
                    raise OlgameError("only a pool has a mistake tree")
                panel = exercise.puzzle.panel
                with progress_bar(f"Searching {exercise.id}"):
                    found = shattering(panel, time_limit)
                report.record({"file": file, "id": exercise.id, **found.report()})
                summary, reading = tree_words(found)
                lines = [*paragraph(reading, _WIDTH), [], *tree_lines(panel, found, _WIDTH, 0)]
                report.text(exercise.about.title, summary, *map(plain, lines), gap=True)
