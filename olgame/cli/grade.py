"""olgame grade."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from olgame.cli import options
from olgame.cli.output import progress_bar, reporting
from olgame.core.errors import located
from olgame.files.archive import file_member, is_archive, members
from olgame.files.disk import distinct_files, safe_name, write_whole
from olgame.files.hand_in import student_key
from olgame.files.pack import load_pack

if TYPE_CHECKING:
    from olgame.workshop.grading import Gradebook


@click.command(
    epilog=options.examples(
        "olgame grade week-9.zip submissions.zip --out grades.csv",
        "olgame grade week-9.zip inbox --out grades.csv --roster export.csv --feedback notes",
        "olgame grade week-9.zip submission --gradescope results.json",
    )
)
@click.argument("pack", type=options.PATH)
@click.argument("hand_ins", metavar="HANDINS", type=options.PATH)
@click.option("--out", type=options.PATH, help="The sheet of grades, as CSV.")
@click.option("--roster", type=options.PATH, help="A gradebook exported from Canvas or Moodle.")
@click.option(
    "--roster-out", type=options.PATH, help="Its filled copy. The default is OUT-import.csv."
)
@click.option(
    "--column", help="The roster's column to fill or add. The default is the pack's title."
)
@click.option("--gradescope", type=options.PATH, help="Write one student's results.json.")
@click.option("--feedback", type=options.PATH, help="A folder for a note to each student.")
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

    with progress_bar("Proving pars"):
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
