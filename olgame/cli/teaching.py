"""olgame check, pack and hand-in: what comes before grading."""

from dataclasses import replace
from pathlib import Path

import click

from olgame.cli import options
from olgame.cli.new import Order, generated, order_options
from olgame.cli.output import complain, progress_bar, reporting, say
from olgame.cli.sources import each_source
from olgame.core.words import number, plural, points, rounded
from olgame.files.outputs import refuse_to_replace
from olgame.files.pack import load_pack
from olgame.files.store import FolderStore
from olgame.play.course import Course
from olgame.play.hand_in import hand_in_name, write_hand_in
from olgame.play.host import this_computer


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
@options.time_limit_option(None, "For each file. The default is 60 for each of its variants.")
@options.json_option
def check(puzzles: tuple[str, ...], time_limit: float | None, as_json: bool) -> None:
    """Prove puzzles' pars, and warn when a naive strategy wins."""
    from olgame.classroom.check import check as check_puzzle

    with reporting(as_json) as report:
        for file, source in each_source(puzzles, report):
            with report.about(file):
                puzzle = source.exercise
                with progress_bar(f"Checking {puzzle.id}"):
                    found = check_puzzle(source, time_limit)
                record = {
                    "file": file,
                    "id": puzzle.id,
                    "kind": puzzle.kind,
                    "ok": not found.failure,
                }
                report.record({**record, **vars(found), "target": puzzle.target})
                if found.failure:
                    report.fail()
                    report.text(f"FAIL  {puzzle.id}: {found.failure}")
                    continue
                goal = (
                    f"target {points(puzzle.target)}" if puzzle.target else f"par {found.par:.10g}"
                )
                variants = f" in all {len(source.variants)} variants" if source.variants[1:] else ""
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
@click.argument("out", type=options.PATH)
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
@order_options
def pack(
    out: Path,
    puzzles: tuple[str, ...],
    pack_id: str | None,
    title: str | None,
    no_hints: bool,
    marks: float | None,
    generate: int,
    order: Order,
) -> None:
    """Make a pack for students, as a folder or a .zip.

    Its puzzles are built in, your own, or generated with the options from --topic on.
    """
    from olgame.classroom.packing import write_pack

    if not puzzles and not generate:
        raise click.UsageError("Name some puzzles, or give --generate N.")
    if not generate and (order.variants > 1 or order.seat == "learner" or order.topic):
        option = "--variants" if order.variants > 1 else "--topic" if order.topic else "--seat"
        raise click.UsageError(f"{option} is for new puzzles, so it needs --generate N.")
    refuse_to_replace(out)
    with reporting(as_json=False) as report:
        sources = [source for _, source in each_source(puzzles, report)]
    for count in range(generate):
        seed = None if order.seed is None else order.seed + count
        sources.append(generated(order._replace(seed=seed)))
    if marks is not None:
        worth = rounded(marks)
        sources = [
            replace(s, variants=(*(v.changed(marks=worth) for v in s.variants),)) for s in sources
        ]
    pack_id = pack_id or out.resolve().stem
    with progress_bar("Proving pars"):
        write_pack(out, sources, pack_id, title or pack_id, hints=not no_hints)
    total = plural(sum(source.exercise.about.marks for source in sources), "mark")
    say(f"Wrote {out}: {plural(len(sources), 'puzzle')}, {total}, every par proved.")
    say(f"Students run this, which asks for their id: olgame play {out.name}")


@click.command(
    "hand-in", epilog=options.examples("olgame hand-in week-9.zip --student s1234 --out s1234.toml")
)
@click.argument("pack", type=options.PATH)
@options.student_option(required=True)
@click.option("--out", type=options.PATH, help="The default is PACK-ID.handin.toml.")
@click.option("--carry-over", is_flag=True, help="Count the games played without an id too.")
@options.json_option
def hand_in(pack: Path, student: str, out: Path | None, carry_over: bool, as_json: bool) -> None:
    """Write a student's best games into one small file.

    If the file is there already, the better game of each puzzle is kept.
    """
    with reporting(as_json) as report, report.about(str(pack)):
        course = Course(this_computer(), load_pack(pack), student)
        if carry_over:
            course.carry_over()
        name = str(out or hand_in_name(course.progress))
        handed = write_hand_in(course.progress, FolderStore(Path()), name)
        for problem in (each for record in course.progress.records for each in record.problems):
            complain(problem)
        if stranded := len(course.stranded()):
            complain(
                f"{plural(stranded, 'game')} played without an id would count with --carry-over"
            )
        elif not handed.games:
            complain(f"no games yet; play with: olgame play {pack} --student {student}")
        record = {"file": name, "student": student, "games": handed.games, "marks": handed.marks}
        report.record(record)
        report.text(f"Wrote {name}: {handed}.")
