"""olgame grade."""

import io
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path

import click

from olgame.cli import options
from olgame.cli.marking import Marking, marking_options
from olgame.cli.output import progress_bar, reporting
from olgame.core.errors import located
from olgame.files.archive import Member
from olgame.files.hand_in import student_key
from olgame.files.pack import Pack, load_pack


def _aliases(
    context: click.Context, parameter: click.Parameter, texts: list[str]
) -> dict[str, str]:
    pairs = [text.partition("=")[::2] for text in texts]
    if not all(typed.strip() and meant.strip() for typed, meant in pairs):
        raise click.BadParameter("give the id that was typed and the right one, as in s1O02=s1002.")
    return {student_key(typed): meant.strip() for typed, meant in pairs}


@click.command(
    epilog=options.examples(
        "olgame grade week-9.zip submissions.zip --out grades.csv",
        "olgame grade week-9.zip inbox --roster export.csv --scale 100 --late-penalty 10%",
        "olgame grade week-9.zip submission --gradescope results.json",
    )
)
@click.argument("pack", type=options.PATH)
@click.argument("hand_ins", metavar="HANDINS", type=options.PATH)
@marking_options
@click.option(
    "--metadata",
    type=options.PATH,
    help="Gradescope's submission_metadata.json: only its uploaders' hand-ins count.",
)
@click.option(
    "--alias",
    "aliases",
    multiple=True,
    callback=_aliases,
    metavar="TYPED=ID",
    help="Count a mistyped id's work for this student. Repeatable.",
)
@click.option("--solutions", is_flag=True, help="Put a perfect game in the feedback.")
@options.json_option
def grade(
    pack: Path,
    hand_ins: Path,
    marking: Marking,
    metadata: Path | None,
    aliases: dict[str, str],
    solutions: bool,
    as_json: bool,
) -> None:
    """Grade a folder or zip of hand-ins, a single one, or a room's store."""
    from olgame.classroom.coach import Coach
    from olgame.classroom.copies import note_copies
    from olgame.classroom.gradescope import uploaders_ids
    from olgame.classroom.grading import Gradebook
    from olgame.cli.class_report import class_report

    marking.will_read(pack, hand_ins, metadata)
    # An instructor's own trial submission has no uploader.
    only_for = (uploaders_ids(metadata) or None) if metadata else None
    with progress_bar("Proving pars"):
        book = Gradebook(load_pack(pack), marking.policy, Coach(solutions), only_for)
    book.aliases = aliases
    with (
        _from_a_room(hand_ins, book.pack) or marking.uploads(hand_ins, book) as (found, count),
        progress_bar("Grading", count) as update,
    ):
        for done, member in enumerate(found):
            book.add(member)
            update(done)
    with progress_bar("Comparing"):
        note_copies(book)
    with reporting(as_json) as report:
        ending = marking.finish(book, report, one_team=bool(metadata))
        if not as_json:
            report.text(*class_report(book), *ending)


def _from_a_room(path: Path, pack: Pack) -> "nullcontext[tuple[Iterator[Member], int]] | None":
    from olgame.room.database import hand_ins, is_store

    with located(path):
        if not is_store(path):
            return None
    # The names must not look like a bulk download's, whatever a student has called themselves.
    found = [
        Member(f"{path.name}, student {place}", partial(io.BytesIO, text.encode()))
        for place, text in enumerate(hand_ins(path, pack), 1)
    ]
    return nullcontext((iter(found), len(found)))
