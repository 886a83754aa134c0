"""olgame replay."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import click

from olgame.cli import options
from olgame.cli.launch import launch
from olgame.cli.output import Report, aligned, complain, reporting
from olgame.cli.sources import each_source, moves_option, read_moves
from olgame.core.advice import write_advice
from olgame.core.errors import located
from olgame.core.game import Game, after_each
from olgame.core.session import Session
from olgame.files.puzzle_reader import Override, PuzzleFile
from olgame.files.report import game_report, round_report, unmet_expectations
from olgame.tui import narration


@click.command(
    epilog=options.examples(
        "olgame replay my-game.toml",
        'olgame replay plan-the-survivor --moves "0 0 1" --json',
        "olgame replay my-game.toml --learner rwm --beta 3/4 --watch",
    )
)
@click.argument("puzzles", nargs=-1, required=True, shell_complete=options.puzzle_names)
@moves_option
@click.option("--watch", is_flag=True, help="Show it in the app, with step, rewind and speed.")
@options.student_option()
@options.json_option
@options.override_options
def replay(
    puzzles: tuple[str, ...],
    moves: str | None,
    watch: bool,
    student: str | None,
    as_json: bool,
    override: Override,
) -> None:
    """Replay games round by round, and check their expectations."""
    if watch and as_json:
        raise click.UsageError("Give --watch or --json, not both.")
    given = None if moves is None else read_moves(moves)
    sessions = []
    with reporting(as_json) as report:
        for file, source in each_source(puzzles, report, override):
            source = source if given is None else replace(source, moves=given, expect={})
            with report.about(file), located(file):
                if watch:
                    sessions.append(Session(source.puzzle_for(student), source.moves))
                else:
                    _replay(file, source, Game(source.puzzle_for(student)), report)
    for session in sessions:
        launch(session)


def _replay(file: str, source: PuzzleFile, start: Game, report: Report) -> None:
    def rounds() -> Iterator[dict[str, Any]]:
        return map(round_report, after_each(start, source.moves))

    game = start.play(*source.moves)
    summary = game_report(game)
    if not game.puzzle.player.proven:
        for _ in rounds():  # let a user's learner fail now, and not halfway through a JSON line
            pass
    failures = unmet_expectations(game, source.expect)
    report.record(
        {"file": file, "ok": not failures, "unmet": failures, **summary}, ("rounds", rounds())
    )
    if not report.as_json:
        report.text(*_story(start, game), gap=True)
        if source.expect and not failures:
            report.text("Expectations: all met.")
    for failure in failures:
        report.fail()
        complain(f"{file}: [expect] {failure}")


def _story(start: Game, end: Game) -> Iterator[str]:
    puzzle = start.puzzle
    yield f"{puzzle.title} · {puzzle.player}"
    rows: list[list[object]] = [
        ["round", "move", "advice", "p(1)", "says", "label", "loss", "M", "m", "space", "bound"]
    ]
    for game in after_each(start, end.moves):
        assert game.last_round
        move, advice, p_one, prediction, label, loss = game.last_round
        bits = [
            text if len(text) <= 18 else f"{text[:15]}..." for text in (move, write_advice(advice))
        ]
        figures = [narration.points(loss), narration.points(game.mistakes)]
        limit = narration.figure(game.bound) if game.bound.applies else "void"
        state = [game.best_expert_mistakes, game.expert_mistakes.count(0), limit]
        rows.append(
            [
                game.rounds_played,
                *bits,
                narration.points(p_one),
                prediction,
                label,
                *figures,
                *state,
            ]
        )
    if puzzle.panel.kind != "pool":  # the move is the label, or the advice and the label
        rows = [[row[0], *row[2:]] for row in rows]
    yield from aligned(rows) if end.rounds_played else ["No moves: give --moves, or a scenario."]
    yield narration.tally(end)
    if puzzle.goal is None:
        yield f"Score: {narration.points(end.score)} ({puzzle.score})."
    else:
        goal = f"{narration.goal_word(puzzle)} is {narration.points(puzzle.goal)}"
        yield f"Score: {narration.points(end.score)} ({puzzle.score}); {goal}."
    for key, bound in end.bounds.items():
        yield narration.bound_status(key, bound, end.mistakes)
