"""olgame run."""

import re
from pathlib import Path
from typing import Any

import click

from olgame.cli import options
from olgame.cli.launch import launch, require_terminal
from olgame.cli.output import progress_bar, reporting
from olgame.core import limits
from olgame.core.errors import OlgameError, located
from olgame.core.learner import Learner
from olgame.exercises.adversary import Adversary
from olgame.files.disk import write_whole
from olgame.files.exercise_writer import exercise_text
from olgame.files.outputs import check_outputs, refuse_to_replace
from olgame.files.pack import EXAMPLES
from olgame.files.plugin import learner_file, names_code
from olgame.learners import LEARNERS, learner_class, make_learner


def _stretch(context: click.Context, parameter: click.Parameter, text: str | None) -> range | None:
    found = re.fullmatch(r"(\d{1,12})\s*[-:]\s*(\d{1,12})", text or "")
    if text is not None and not (found and 1 <= int(found[1]) <= int(found[2])):
        raise click.BadParameter("give the first and the last round, such as 20-31.")
    return range(int(found[1]) - 1, int(found[2])) if found else None


@click.command(
    epilog=options.examples(
        "olgame run seattle --label rain --learner wm --learner rwm",
        "olgame run forecasts.csv --label actual --threshold 50 --ignore year --beta 9/10",
        "olgame run seattle --label rain --rounds 100-111 --save-puzzle april.toml",
    )
)
@click.argument("data", metavar="DATA.csv", type=options.PATH)
@click.option("--label", required=True, metavar="COLUMN", help="The column of what happened.")
@click.option(
    "--threshold",
    type=float,
    callback=options.finite,
    metavar="X",
    help="Advice of X or more says 1.",
)
@click.option("--ignore", multiple=True, metavar="COLUMN", help="Leave a column out. Repeatable.")
@click.option(
    "--learner",
    "names",
    multiple=True,
    metavar="NAME",
    help=f"Repeatable; wm by default. {options.LEARNER_HELP}",
)
@options.rate_options
@click.option(
    "--per-round", type=options.PATH, metavar="FILE", help="Write every round's figures as CSV."
)
@click.option("--watch", is_flag=True, help="Show the first learner in the app.")
@click.option(
    "--save-puzzle", type=options.PATH, metavar="FILE", help="Save a stretch as a table puzzle."
)
@click.option(
    "--rounds", "stretch", callback=_stretch, metavar="A-B", help="The stretch to watch or save."
)
@options.json_option
def run(
    data: Path,
    label: str,
    threshold: float | None,
    ignore: tuple[str, ...],
    names: tuple[str, ...],
    per_round: Path | None,
    watch: bool,
    save_puzzle: Path | None,
    stretch: range | None,
    as_json: bool,
    **rates: str | None,
) -> None:
    """Run learners on real forecasts.

    A row is a round, and a column an expert. DATA.csv may be "seattle", the built-in example.
    """
    from olgame.cli.run_report import run_record, run_report
    from olgame.data.comparison import Comparison, stretch_of
    from olgame.data.table import DataTable

    if stretch and not (watch or save_puzzle):
        raise click.UsageError("--rounds picks the stretch for --watch or --save-puzzle.")
    if watch:
        require_terminal()
    if str(data) == "seattle" and not data.exists():
        data = EXAMPLES / "seattle.csv"
    names = _split_names(names or ("wm",))
    sources = [learner_file(name) for name in names if names_code(name)]
    check_outputs([data, *sources], [path for path in (per_round, save_puzzle) if path])
    refuse_to_replace(save_puzzle)
    session = None
    with reporting(as_json) as report, report.about(str(data)):
        learners = _learners(names, rates)
        table = DataTable(data, label, threshold, ignore)
        if save_puzzle:
            # A learner of its own, since a user's may keep its state on itself.
            saved, _ = stretch_of(
                table, _learners(names, rates)[0], stretch or range(12), for_play=True
            )
        if watch:
            from olgame.play.opening import open_to_watch

            most = min(limits.ROUNDS, limits.ADVICE_CELLS // len(table.experts))
            puzzle, moves = stretch_of(table, learners[0], stretch or range(most))
            with located(data):
                session = open_to_watch(Adversary(puzzle), moves)
        # The full pass comes last, because it is the one that counts the skipped rows.
        comparison = Comparison(table, learners)
        with progress_bar("Running", data.stat().st_size) as update:
            comparison.play(per_round, update)
        if save_puzzle:
            write_whole(save_puzzle, exercise_text(Adversary(saved)))
        for each in comparison.runs:
            report.record(run_record(table, each))
        report.text(*run_report(comparison))
        if save_puzzle:
            report.text("", f"Now rewrite history: olgame play {save_puzzle}")
    if session:
        launch(session, watch=True)


def _split_names(lists: tuple[str, ...]) -> tuple[str, ...]:
    """Commas part the names, except within the path of a user's file.

    >>> _split_names(("wm, a,b/mine.py:X,rwm", "leader"))
    ('wm', 'a,b/mine.py:X', 'rwm', 'leader')
    """
    names = []
    for text in lists:
        path: list[str] = []
        for part in text.split(","):
            path.append(part)
            if re.search(r":\w+\s*$", part) or (
                len(path) == 1 and part.strip().lower() in LEARNERS
            ):
                names.append(",".join(path).strip())
                path = []
        names += path  # which are no learners, and will be refused by name
    return tuple(names)


def _learners(names: tuple[str, ...], rates: dict[str, str | None]) -> list[Learner]:
    """Each setting goes to the learners that take it."""
    learners, unused = [], {key for key, value in rates.items() if value is not None}
    for chosen in map(options.named_learner, names):
        if isinstance(chosen, str):
            takes = learner_class(chosen).takes
            settings: dict[str, Any] = {key: rates[key] for key in rates if key in takes}
            chosen, unused = make_learner(chosen, **settings), unused - set(takes)
        learners.append(chosen)
    if unused:
        raise OlgameError(f"none of these learners takes --{min(unused)}")
    return learners
