"""olgame solve, review, new and attack."""

import random
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from pathlib import Path

import click

from olgame.cli import options
from olgame.cli.output import aligned, progress_bar, reporting
from olgame.cli.sources import each_source, moves_option, read_moves
from olgame.core.errors import OlgameError, located
from olgame.core.game import Game
from olgame.core.learners import make_learner
from olgame.core.words import plural
from olgame.files.disk import distinct_files, refuse_to_replace, safe_name, unused_path, write_whole
from olgame.files.puzzle_reader import Override, PuzzleFile
from olgame.files.puzzle_writer import puzzle_text, scenario_text
from olgame.solver.recipes import DIFFICULTIES, RECIPES
from olgame.solver.results import Solution
from olgame.tui import narration


@click.command(
    epilog=options.examples(
        "olgame solve plan-the-survivor", "olgame solve big.toml --time-limit 5 --beta 3/4 --json"
    )
)
@click.argument("puzzles", nargs=-1, required=True, shell_complete=options.puzzle_names)
@options.time_limit_option()
@options.student_option()
@options.json_option
@options.override_options
def solve(
    puzzles: tuple[str, ...],
    time_limit: float,
    student: str | None,
    as_json: bool,
    override: Override,
) -> None:
    """Find par, and a game that reaches it.

    At the time limit or on Ctrl+C, give the best game so far and a proven upper bound.
    """
    interrupted = False
    with reporting(as_json) as report:
        for file, source in each_source(puzzles, report, override):
            if interrupted:
                raise KeyboardInterrupt
            with report.about(file), located(file):
                puzzle = source.puzzle_for(student)
                found = _solve_with_bar(Game(puzzle), time_limit)
                interrupted = found.interrupted
                figures = {key: getattr(found, key) for key in ("best", "upper", "exact", "par")}
                report.record({"file": file, "id": puzzle.id, **figures, "moves": found.moves})
                verdict = f"par {found.best:.10g}"
                if not found.exact:
                    verdict = (
                        f"par is from {found.best:.10g} (found) to {found.upper:.10g} (proved)"
                    )
                report.text(
                    f"{puzzle.id}: {verdict}", f"  moves: {' '.join(found.moves) or 'none'}"
                )


def _solve_with_bar(game: Game, time_limit: float) -> Solution:
    from olgame.solver import search

    with progress_bar(game.puzzle.id, time_limit) as update:

        def progress(best: float, upper: float) -> None:
            update(None, f"best {best:.6g}, at most {upper:.6g}")

        return search.solve(game, time_limit, progress=progress)


@click.command(
    epilog=options.examples("olgame review my-game.toml", 'olgame review 3.3 --moves "0 0 0"')
)
@click.argument("scenarios", nargs=-1, required=True, shell_complete=options.puzzle_names)
@moves_option
@options.time_limit_option()
@options.student_option()
@options.json_option
@options.override_options
def review(
    scenarios: tuple[str, ...],
    moves: str | None,
    time_limit: float,
    student: str | None,
    as_json: bool,
    override: Override,
) -> None:
    """Say which moves of a game gave up score, and what was better."""
    from olgame.solver.review import review as review_game

    given = None if moves is None else read_moves(moves)
    with reporting(as_json) as report:
        for file, source in each_source(scenarios, report, override):
            with report.about(file), located(file):
                game = Game(source.puzzle_for(student)).play(
                    *source.moves if given is None else given
                )
                found = review_game(game.puzzle, game.moves, time_limit)
                rounds = [verdict._asdict() for verdict in found.verdicts]
                figures = {
                    "score": game.score,
                    "par": found.start.par,
                    "reachable": found.rest.best,
                }
                report.record({"file": file, **figures, "exact": found.proved, "rounds": rounds})
                rows: list[list[object]] = [["round", "move", "reachable", "lost", "better"]]
                for number, (move, lost, better, reachable, _) in enumerate(found.verdicts, 1):
                    loss = narration.points(lost) if lost else ""
                    rows.append([number, move, narration.points(reachable), loss, better or ""])
                summary = narration.review_summary(found, game.score)
                report.text(game.puzzle.title, *aligned(rows), summary, gap=True)


def recipe_options(command: options.Command) -> options.Command:
    def choice(*names: str) -> click.Choice[str]:
        return click.Choice(names, case_sensitive=False)

    decorators: list[Callable[[options.Command], options.Command]] = [
        click.option("--learner", type=choice(*RECIPES), default="wm", show_default=True),
        click.option(
            "--difficulty", type=choice(*DIFFICULTIES), default="medium", show_default=True
        ),
        click.option("--seed", type=int, help="The same seed gives the same puzzle."),
        click.option(
            "--variants",
            type=click.IntRange(1, 500),
            default=1,
            metavar="N",
            help="Make N tables with one par, of which each student gets one.",
        ),
    ]
    for decorator in reversed(decorators):
        command = decorator(command)
    return command


def generated(learner: str, difficulty: str, seed: int | None, variants: int) -> PuzzleFile:
    from olgame.solver.generate import generate

    tables = []
    seed = random.randrange(1, 100_000) if seed is None else seed
    with progress_bar("Searching for tables", variants) as update:
        for puzzle in islice(generate(learner, difficulty, seed), variants):
            tables.append(puzzle)
            update(len(tables))
    return PuzzleFile(tables[0].id, tuple(tables), (), {})


@click.command(
    epilog=options.examples(
        "olgame new --learner halving --difficulty hard --out hard.toml",
        "olgame new --seed 7 --variants 8 > homework.toml",
    )
)
@recipe_options
@click.option(
    "--out", type=click.Path(path_type=Path), help="A new file. The default is to print it."
)
@options.json_option
def new(
    learner: str, difficulty: str, seed: int | None, variants: int, out: Path | None, as_json: bool
) -> None:
    """Generate a table puzzle that no naive strategy wins."""
    refuse_to_replace(out)
    source = generated(learner, difficulty, seed, variants)
    text, puzzle = puzzle_text(*source.variants), source.puzzle
    if out:
        write_whole(out, text)
    with reporting(as_json) as report:
        file = str(out) if out else None
        report.record({"file": file, "id": puzzle.id, "par": puzzle.par, "toml": text})
        report.text(*([f"Wrote {out}, with par {puzzle.par:g}."] if out else text.splitlines()))


@click.command(epilog=options.examples("olgame attack mine.py:Mine --out broken.toml"))
@click.argument("learner", metavar="FILE.py:CLASS")
@click.option(
    "--experts", type=click.IntRange(1, 12), default=5, show_default=True, help="At most."
)
@click.option(
    "--rounds", type=click.IntRange(1, 100), default=10, show_default=True, help="At most."
)
@options.time_limit_option(20)
@click.option(
    "--out", type=click.Path(path_type=Path), help="Where to save the game that breaks it."
)
@options.json_option
def attack(
    learner: str, experts: int, rounds: int, time_limit: float, out: Path | None, as_json: bool
) -> None:
    """Search for the shortest game that breaks your learner's claimed bound.

    Exits with 1 if there is one.
    """
    from olgame.solver.attack import attack as find_attack
    from olgame.solver.attack import broken_bound

    distinct_files([Path(learner.rpartition(":")[0])], [out] if out else [])
    with reporting(as_json) as report, report.about(learner):
        chosen = options.named_learner(learner)
        player = make_learner(chosen) if isinstance(chosen, str) else chosen
        with progress_bar("Attacking", time_limit) as update:
            found = find_attack(
                player,
                experts,
                rounds,
                time_limit,
                lambda n, t: update(None, f"{n} experts, round {t}"),
            )
        if not found.claimed and any(found.exhausted.values()):
            raise OlgameError(
                f"{learner}: it claims no bound; add claim(self, experts, best, rounds)"
            )
        sizes = [{"experts": n, "rounds": t} for n, t in found.exhausted.items()]
        record = {"file": learner, "broken": bool(found.counterexample), "exhausted": sizes}
        if not (game := found.counterexample):
            report.record(record)
            report.text("The claim holds in every game of these sizes. Larger ones were not tried.")
            report.text(
                *(
                    f"  {plural(n, 'expert')}: up to {plural(t, 'round')}"
                    for n, t in found.exhausted.items()
                )
            )
            return
        name = safe_name(f"breaks-{game.puzzle.player.title.lower()}")
        out = out or unused_path(Path(), name)
        write_whole(out, scenario_text(Game(replace(game.puzzle, id=name)).play(*game.moves)))
        claim = broken_bound(game)
        figures = {"mistakes": game.mistakes, "claim": claim, "shortest": found.shortest}
        report.record({**record, **figures, "moves": game.moves, "scenario": str(out)})
        report.text(
            f"Broken with {plural(game.puzzle.panel.size, 'expert')}: {' '.join(game.moves)}",
            f"{narration.tally(game)} Its claim was {claim:.6g}.",
            f"No shorter game with up to {plural(experts, 'expert')} breaks it."
            if found.shortest
            else "Time ran out before every shorter game was tried.",
            f"Saved. See it with: olgame replay {out} --learner {learner}",
        )
        report.fail()
