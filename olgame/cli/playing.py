"""olgame, play, list and reset."""

import sys
from pathlib import Path

import click

from olgame.cli import options
from olgame.cli.launch import launch, require_terminal
from olgame.cli.output import aligned, complain, reporting, say
from olgame.core.game import Game
from olgame.core.words import number
from olgame.files.pack import find_puzzle, load_pack, resolve_pack
from olgame.files.progress import Progress
from olgame.files.puzzle_reader import Override
from olgame.tui import narration
from olgame.tui.sitting import Sitting
from olgame.workshop.handing_in import marks_so_far

pack_argument = click.argument("pack", type=options.PATH, required=False)


def open_campaign() -> None:
    require_terminal()
    launch(Progress(load_pack()))


@click.command(
    epilog=options.examples(
        "olgame play plan-the-survivor",
        "olgame play week-9.zip --student s1234",
        'echo "1 0 0" | olgame play 1.3 --plain',
    )
)
@click.argument(
    "puzzle", metavar="[PUZZLE|PACK]", required=False, shell_complete=options.puzzle_names
)
@options.student_option()
@click.option("--plain", is_flag=True, help="Play line by line, from a person or a pipe.")
@options.override_options
def play(puzzle: str | None, student: str | None, plain: bool, override: Override) -> None:
    """Play a puzzle or a pack, or resume a scenario.

    PUZZLE is a file, or a built-in id, part of one, or number.
    """
    from olgame.cli.plain import play_pack, play_puzzle

    if puzzle is None or resolve_pack(puzzle):
        if override:
            raise click.UsageError("A learner can be replaced in one puzzle, not in a pack.")
        progress = Progress(load_pack(puzzle), student)
        if not progress.pack.entries:
            progress.pack.require_sound()
        (play_pack if plain else launch)(progress)
        return
    source, pack = find_puzzle(puzzle, override)
    # A script's moves must mean the same every time, so a pipe never resumes saved progress.
    resume = not plain or sys.stdin.isatty()
    sitting = Sitting.of_source(source, pack, student, counts=not override, resume=resume)
    if plain:
        play_puzzle(sitting)
    else:
        launch(sitting)


@click.command(
    "list", epilog=options.examples("olgame list", "olgame list week-9.zip --student s1234")
)
@pack_argument
@options.student_option()
@options.json_option
def list_puzzles(pack: Path | None, student: str | None, as_json: bool) -> None:
    """List a pack's puzzles and your progress. The default is the campaign."""
    with reporting(as_json) as report, report.about(str(pack)):
        progress = Progress(load_pack(pack), student)
        rows: list[list[object]] = [["", "id", "title", "learner", "par", "best", ""]]
        rows[0] += ["marks"] * bool(student)
        for entry, record in zip(progress.pack.entries, progress.records, strict=True):
            stored = record.puzzle
            if record.best and stored.goal is None:
                from olgame.solver.search import search

                if (par := search(Game(stored)).par) is not None:
                    record.puzzle = stored.with_par(par)
            best, marks = record.best.score if record.best else None, marks_so_far(record)
            report.record(
                {
                    "id": stored.id,
                    "file": entry.source.file,
                    "title": stored.title,
                    "chapter": entry.chapter or None,
                    "learner": stored.player.name,
                    "par": stored.par,
                    "target": stored.target,
                    "best": best,
                    "stars": record.stars,
                    "marks": marks,
                    "unfinished": record.unfinished is not None,
                }
            )
            scores = ["-" if s is None else narration.points(s) for s in (record.puzzle.goal, best)]
            state = narration.stars(record.stars) + " in play" * bool(record.unfinished)
            rows.append([entry.number, stored.id, stored.title, stored.player.name, *scores, state])
            rows[-1] += [f"{number(marks or 0)}/{number(stored.marks)}"] * bool(student)
            for problem in record.problems:
                complain(problem)
        report.text(progress.pack.title, *aligned(rows, left=(0, 1, 2, 3, 6)))
        for file, error in progress.pack.bad_files:
            report.bad(file, error)


@click.command(
    epilog=options.examples("olgame reset", "olgame reset week-9.zip --student s1234 --yes")
)
@pack_argument
@options.student_option()
@click.option("--yes", is_flag=True, help="Do not ask first.")
def reset(pack: Path | None, student: str | None, yes: bool) -> None:
    """Erase your progress in a pack. The default is the campaign."""
    progress = Progress(load_pack(pack), student)
    if yes or click.confirm("Erase all your stars and games in this pack?"):
        progress.reset()
        say(f"Progress in {progress.pack.title} is erased.")
