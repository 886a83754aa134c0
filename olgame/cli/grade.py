"""olgame grade."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from olgame.cli import options
from olgame.cli.output import progress_bar, reporting
from olgame.core import limits
from olgame.core.errors import OlgameError, located
from olgame.files.archive import Member, file_member, is_archive, members
from olgame.files.disk import safe_name
from olgame.files.hand_in import is_hand_in, student_key
from olgame.files.outputs import Output, check_outputs, write_outputs
from olgame.files.pack import load_pack

if TYPE_CHECKING:
    from olgame.classroom.grading import Gradebook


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
    from olgame.classroom import exports
    from olgame.classroom.roster import Roster
    from olgame.classroom.summary import Coach
    from olgame.cli.class_report import class_report, student_record

    named = {out, roster_out, gradescope}
    out = out or (None if gradescope else Path("grades.csv"))
    if roster:
        roster_out = roster_out or (out or roster).with_name(f"{(out or roster).stem}-import.csv")
    elif roster_out or column:
        raise click.UsageError("--roster-out and --column need --roster.")
    paths = [path for path in (out, roster_out, gradescope) if path]
    inputs = [pack, hand_ins, *filter(None, [roster])]
    check_outputs(inputs, paths)
    people = Roster(roster) if roster else None
    book, coach = _graded(pack, hand_ins, paths, feedback), Coach(solutions)
    matching = people.fill(book, column) if people else None

    texts = {}
    if gradescope:
        texts[gradescope] = exports.gradescope_results(book, coach)
    if out:
        texts[out] = exports.grades_sheet(book)
    if matching and roster_out:
        texts[roster_out] = matching.text
    for row in book.students if feedback else ():
        note = Path(feedback or "", f"{safe_name(student_key(row.student))}.txt")
        texts[note] = exports.feedback(book, row, coach)
    backups = write_outputs(inputs, [Output(p, text, p in named) for p, text in texts.items()])
    with reporting(as_json) as report:
        for row in book.rows:
            report.record(student_record(book, row))
        if not as_json:
            written = ", ".join(map(str, filter(None, [*paths, feedback])))
            report.text(*class_report(book, coach, matching), "", f"Wrote {written}.")
            if backups:
                more = f" and {len(backups) - 3} more" if backups[3:] else ""
                report.text(f"What was there is kept as {', '.join(map(str, backups[:3]))}{more}.")


def _graded(pack: Path, hand_ins: Path, outputs: list[Path], feedback: Path | None) -> "Gradebook":
    from olgame.classroom.grading import Gradebook

    with progress_bar("Proving pars"):
        book = Gradebook(load_pack(pack))
    with located(hand_ins):
        hand_ins.stat()
        if not is_archive(hand_ins):
            book.add(file_member(hand_ins.name, hand_ins))
            return book
        with members(hand_ins) as found, progress_bar("Grading", len(found)) as update:
            for done, member in enumerate(found):
                if not _is_earlier_output(member, hand_ins / member.name, outputs, feedback):
                    book.add(member)
                update(done)
    return book


def _is_earlier_output(
    member: Member, path: Path, outputs: list[Path], feedback: Path | None
) -> bool:
    """An earlier run may have written its results, and their backups, among the hand-ins."""
    original = Path(re.sub(r"(-\d+)?\.bak$", "", str(path))).absolute()
    is_note = (
        feedback and original.suffix == ".txt" and original.parent.resolve() == feedback.resolve()
    )
    if not is_note and not any(
        o.name == original.name and o.resolve() == original.resolve() for o in outputs
    ):
        return False
    try:
        return not is_hand_in(member.read(limits.PUZZLE_BYTES, "a hand-in"))
    except OlgameError:
        return False
