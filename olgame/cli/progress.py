"""olgame list, reset, export and import."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from olgame.cli import options
from olgame.cli.output import reporting
from olgame.common import limits
from olgame.common.errors import located
from olgame.common.words import number, plural, points
from olgame.course.listing import badge, shows_marks
from olgame.exercises.game import GameExercise
from olgame.files.archive import file_member
from olgame.files.store import data_folder
from olgame.play.ending import NO_SCORE_SHOWN
from olgame.play.exercise import AnyExercise
from olgame.play.hints import par_search
from olgame.play.record import Record
from olgame.storage import transfer
from olgame.storage.outputs import Outputs
from olgame.storage.pack import (
    Entry,
    load_pack,
)
from olgame.storage.progress import Progress
from olgame.ui.plain.pages import aligned, complain, say

_SECONDS_FOR_PARS = 0.25  # in all, so that `list` answers at once
pack_argument = click.argument("pack", type=options.PATH, required=False)


@options.command("olgame list", "olgame list week-9.zip --student s1234", name="list")
@pack_argument
@options.student_option()
@options.json_option
def list_puzzles(pack: Path | None, student: str | None, as_json: bool) -> None:
    """List a pack's puzzles and your progress. The default is the campaign."""
    with reporting(as_json) as report, report.about(str(pack)):
        progress = Progress(data_folder(), load_pack(pack), student)
        _find_easy_pars(progress.records)
        graded = shows_marks(progress.pack, student)
        rows: list[list[object]] = [["", "id", "title", "learner", "par", "best", "", "marks"]]
        for entry, record in zip(progress.pack.entries, progress.records, strict=True):
            listed = _listing(entry, record, student)
            report.record(listed)
            scores = [
                "-" if s is None else points(s)
                for s in (record.exercise.scoring.goal, listed["best"])
            ]
            stars = "" if graded and not record.exercise.hides_score else badge(record)
            state = stars + (" in play" if record.in_play else "")
            marks = "?" if record.marks is None else number(record.marks)
            words = [listed["id"], listed["title"], _who(record.exercise)]
            worth = number(record.exercise.about.marks)
            rows.append([entry.number, *words, *scores, state, f"{marks}/{worth}"])
            for problem in record.problems:
                complain(problem)
        shown = rows if graded else [row[:-1] for row in rows]
        report.text(progress.pack.title, *aligned(shown, left=(0, 1, 2, 3, 6)))
        if any(record.exercise.hides_score for record in progress.records):
            report.text(NO_SCORE_SHOWN)
        if not student and not progress.pack.built_in:
            report.text("To list the games that were played under an id, give --student ID.")
        for file, error in progress.pack.bad_files:
            report.bad(file, error)


def _who(exercise: AnyExercise) -> str:
    return (
        (exercise.learner_name or "you")
        if isinstance(exercise, GameExercise)
        else f"({exercise.kind})"
    )


def _find_easy_pars(records: Sequence[Record]) -> None:
    """Stars need a par. One that is hard to find is left for the app to solve and remember."""
    unsolved = [
        record for record in records if record.best and record.exercise.scoring.goal is None
    ]
    if unsolved:
        import olgame.search.fast  # noqa: F401 (loading NumPy must not use up the time)
    deadline = time.monotonic() + _SECONDS_FOR_PARS
    for done, record in enumerate(unsolved):
        if (left := deadline - time.monotonic()) > 0:
            _find_par(record, max(left / (len(unsolved) - done), left / 2))


def _listing(entry: Entry, record: Record, student: str | None) -> dict[str, Any]:
    stored, hides_score = entry.source.exercise_for(student), record.exercise.hides_score
    return {
        "id": stored.id,
        "kind": stored.kind,
        "file": entry.source.file,
        "title": stored.about.title,
        "chapter": entry.chapter or None,
        "learner": stored.learner_name,
        "par": stored.scoring.par,
        "target": stored.scoring.target,
        "floor": stored.about.floor,
        "best": record.best.score if record.best and not hides_score else None,
        "stars": None if hides_score else record.stars,
        "unaided": record.won_unaided,
        "marks": record.marks,
        "unfinished": record.in_play,
        "optional": stored.about.optional,
    }


@options.command("olgame reset", "olgame reset week-9.zip --student s1234 --yes")
@pack_argument
@options.student_option()
@click.option("--yes", is_flag=True, help="Do not ask first.")
def reset(pack: Path | None, student: str | None, yes: bool) -> None:
    """Erase your progress in a pack. The default is the campaign."""
    progress = Progress(data_folder(), load_pack(pack), student)
    if yes or click.confirm("Erase all your stars and games in this pack?"):
        progress.reset()
        say(f"Progress in {progress.pack.title} is erased.")


@options.command("olgame export", "olgame export progress.toml")
@click.argument("out", type=options.PATH, default=transfer.EXPORT_NAME)
def export(out: Path) -> None:
    """Write all your progress to one file, for another computer or the browser."""
    text, games = transfer.exported(data_folder())
    outputs = Outputs([])
    outputs.write(out, text)
    say(f"Wrote {out}: {plural(games, 'game')}.", *outputs.kept_words())


@options.command(f"olgame import {transfer.EXPORT_NAME}", name="import")
@click.argument("file", type=options.PATH)
def import_progress(file: Path) -> None:
    """Add exported progress to your own. Where both have an exercise, the better game or
    the later answer is kept.
    """
    with located(file):
        data = file_member(file.name, file).read(limits.PROGRESS_BYTES, "exported progress")
        say(transfer.import_into(data_folder(), data))


def _find_par(record: Record, seconds: float) -> None:
    if search := par_search(record, seconds):
        search.then(search.job().uninterrupted())
