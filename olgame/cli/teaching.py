"""olgame check, pack, hand-in and grade."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from olgame.cli import options
from olgame.cli.output import complain, progress_bar, reporting, say
from olgame.cli.solving import generated, recipe_options
from olgame.cli.sources import each_source
from olgame.core.errors import located
from olgame.core.words import number, plural, rounded
from olgame.files.archive import file_member, is_archive, members
from olgame.files.disk import distinct_files, refuse_to_replace, safe_name, write_whole
from olgame.files.hand_in import student_key
from olgame.files.pack import load_pack
from olgame.files.progress import Progress
from olgame.tui.narration import points
from olgame.workshop.handing_in import hand_in_name, marks_so_far, write_hand_in

if TYPE_CHECKING:
    from olgame.workshop.grading import Gradebook

_PATH = click.Path(path_type=Path)


@click.command(
    epilog=options.examples("olgame check my-puzzle.toml", "olgame check week-9.zip --json")
)
@click.argument(
    "puzzles",
    metavar="PUZZLE|PACK...",
    nargs=-1,
    required=True,
    shell_complete=options.puzzle_names,
)
@options.time_limit_option()
@options.json_option
def check(puzzles: tuple[str, ...], time_limit: float, as_json: bool) -> None:
    """Validate puzzles, prove their pars, and warn when a naive strategy wins."""
    from olgame.workshop.check import check as check_puzzle

    with reporting(as_json) as report:
        for file, source in each_source(puzzles, report):
            with report.about(file):
                found, puzzle = check_puzzle(source, time_limit), source.puzzle
                record = {"file": file, "id": puzzle.id, "ok": not found.failure}
                report.record({**record, **vars(found), "target": puzzle.target})
                if found.failure:
                    report.fail()
                    report.text(f"FAIL  {puzzle.id}: {found.failure}")
                    continue
                goal = (
                    f"target {points(puzzle.target)}" if puzzle.target else f"par {found.par:.10g}"
                )
                variants = f" in all {len(source.variants)} variants" * (len(source.variants) > 1)
                naive = ", ".join(f"{name} {number(score)}" for name, score in found.naive.items())
                warnings = [f"      warning: {warning}" for warning in found.warnings]
                report.text(f"ok    {puzzle.id}: {goal}{variants}", f"      {naive}", *warnings)


@click.command(
    epilog=options.examples(
        "olgame pack week-9.zip 1.3 plan-the-survivor my-puzzle.toml",
        "olgame pack week-9.zip --generate 3 --variants 8 --no-hints",
        "olgame pack week-9.zip homework --no-hints",
    )
)
@click.argument("out", type=_PATH)
@click.argument(
    "puzzles", metavar="[PUZZLE|PACK]...", nargs=-1, shell_complete=options.puzzle_names
)
@click.option("--id", "pack_id", help="Hand-ins carry it. The default is OUT's name.")
@click.option("--title", help="The default is the id.")
@click.option("--no-hints", is_flag=True, help="Hide hints, review and solutions.")
@click.option(
    "--marks", type=click.FloatRange(0, 1e6), callback=options.finite, help="For each puzzle."
)
@click.option(
    "--generate", type=click.IntRange(0, 100), default=0, metavar="N", help="Add N new puzzles."
)
@recipe_options
def pack(
    out: Path,
    puzzles: tuple[str, ...],
    pack_id: str | None,
    title: str | None,
    no_hints: bool,
    marks: float | None,
    generate: int,
    learner: str,
    difficulty: str,
    seed: int | None,
    variants: int,
) -> None:
    """Make a pack for students, as a folder or a .zip.

    Its puzzles are built in, your own, or generated with the last four options.
    """
    from olgame.workshop.packing import write_pack

    if not puzzles and not generate:
        raise click.UsageError("Name some puzzles, or give --generate N.")
    if variants > 1 and not generate:
        raise click.UsageError("--variants is for new puzzles, so it needs --generate N.")
    refuse_to_replace(out)
    with reporting(as_json=False) as report:
        sources = [source for _, source in each_source(puzzles, report)]
    for count in range(generate):
        sources.append(
            generated(learner, difficulty, None if seed is None else seed + count, variants)
        )
    if marks is not None:
        worth = rounded(marks)
        sources = [
            replace(s, variants=(*(replace(p, marks=worth) for p in s.variants),)) for s in sources
        ]
    pack_id = pack_id or out.resolve().stem
    write_pack(out, sources, pack_id, title or pack_id, hints=not no_hints)
    total = plural(sum(source.puzzle.marks for source in sources), "mark")
    say(f"Wrote {out}: {plural(len(sources), 'puzzle')}, {total}, every par proved.")
    say(f"Students run: olgame play {out.name} --student THEIR-ID")


@click.command(
    "hand-in", epilog=options.examples("olgame hand-in week-9.zip --student s1234 --out s1234.toml")
)
@click.argument("pack", type=_PATH)
@options.student_option(required=True)
@click.option("--out", type=_PATH, help="The default is PACK-ID.handin.toml.")
@options.json_option
def hand_in(pack: Path, student: str, out: Path | None, as_json: bool) -> None:
    """Write a student's best games into one small file."""
    with reporting(as_json) as report, report.about(str(pack)):
        progress = Progress(load_pack(pack), student)
        out = out or Path(hand_in_name(progress))
        games, records = write_hand_in(progress, out), progress.records
        for problem in (problem for record in records for problem in record.problems):
            complain(problem)
        if not games:
            anonymous = any(record.best for record in Progress(progress.pack).records)
            why = " (those played without --student do not count)" * anonymous
            complain(f"no games yet{why}; play with: olgame play {pack} --student {student}")
        known = [marks for marks in map(marks_so_far, records) if marks is not None]
        marks = sum(known) if len(known) == len(records) else None
        worth = "" if marks is None else f", worth {plural(marks, 'mark')}"
        report.record({"file": str(out), "student": student, "games": games, "marks": marks})
        report.text(f"Wrote {out}: {games} of {plural(len(records), 'puzzle')}{worth}.")


@click.command(
    epilog=options.examples(
        "olgame grade week-9.zip submissions.zip --out grades.csv",
        "olgame grade week-9.zip inbox --out grades.csv --roster export.csv --feedback notes",
        "olgame grade week-9.zip submission --gradescope results.json",
    )
)
@click.argument("pack", type=_PATH)
@click.argument("hand_ins", metavar="HANDINS", type=_PATH)
@click.option("--out", type=_PATH, help="The sheet of grades, as CSV.")
@click.option("--roster", type=_PATH, help="A gradebook exported from Canvas or Moodle.")
@click.option("--roster-out", type=_PATH, help="Its filled copy. The default is OUT-import.csv.")
@click.option(
    "--column", help="The roster's column to fill or add. The default is the pack's title."
)
@click.option("--gradescope", type=_PATH, help="Write one student's results.json.")
@click.option("--feedback", type=_PATH, help="A folder for a note to each student.")
@click.option("--solutions", is_flag=True, help="Put a perfect game in the feedback.")
@options.json_option
def grade(
    pack: Path,
    hand_ins: Path,
    out: Path | None,
    roster: Path | None,
    roster_out: Path | None,
    column: str | None,
    gradescope: Path | None,
    feedback: Path | None,
    solutions: bool,
    as_json: bool,
) -> None:
    """Grade a folder or zip of hand-ins, or a single one."""
    from olgame.cli.class_report import class_report, student_record
    from olgame.workshop import exports
    from olgame.workshop.roster import Roster
    from olgame.workshop.summary import Coach

    out = out or (None if gradescope else Path("grades.csv"))
    if roster:
        roster_out = roster_out or (out or roster).with_name(f"{(out or roster).stem}-import.csv")
    elif roster_out or column:
        raise click.UsageError("--roster-out and --column need --roster.")
    outputs = [path for path in (out, roster_out, gradescope) if path]
    distinct_files([pack, hand_ins, *filter(None, [roster])], outputs)
    people = Roster(roster) if roster else None
    book, coach = _graded(pack, hand_ins, [*outputs, *filter(None, [feedback])]), Coach(solutions)
    matching = people.fill(book, column) if people else None

    if gradescope:
        write_whole(gradescope, exports.gradescope_results(book, coach))
    if out:
        write_whole(out, exports.grades_sheet(book))
    if matching and roster_out:
        write_whole(roster_out, matching.text)
    if feedback:
        for row in book.students:
            name = f"{safe_name(student_key(row.student))}.txt"
            write_whole(feedback / name, exports.feedback(book, row, coach))
    with reporting(as_json) as report:
        for row in book.rows:
            report.record(student_record(book, row))
        if not as_json:
            written = ", ".join(map(str, filter(None, [*outputs, feedback])))
            report.text(*class_report(book, coach, matching), "", f"Wrote {written}.")


def _graded(pack: Path, hand_ins: Path, outputs: list[Path]) -> "Gradebook":
    from olgame.workshop.grading import Gradebook

    book = Gradebook(load_pack(pack))
    with located(hand_ins):
        hand_ins.stat()
        if not is_archive(hand_ins):
            book.add(file_member(hand_ins.name, hand_ins))
            return book
        # An earlier run may have written its results into the same folder.
        root = hand_ins.resolve()
        inside = [p.resolve().relative_to(root) for p in outputs if root in p.resolve().parents]
        ours = tuple(f"{path.as_posix()}/" for path in inside)
        with members(hand_ins) as found, progress_bar("Grading", len(found)) as update:
            for done, member in enumerate(found):
                if not f"{member.name}/".startswith(ours):
                    book.add(member)
                update(done)
    return book
