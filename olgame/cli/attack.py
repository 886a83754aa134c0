"""olgame attack."""

from pathlib import Path

import click

from olgame.cli import options
from olgame.cli.output import progress_bar, reporting
from olgame.core.errors import OlgameError
from olgame.core.words import plural
from olgame.exercises.adversary import Adversary
from olgame.files.disk import safe_name, unused_path, write_whole
from olgame.files.exercise_writer import scenario_text
from olgame.files.outputs import check_outputs
from olgame.files.plugin import learner_file
from olgame.learners import make_learner
from olgame.play import words


@click.command(epilog=options.examples("olgame attack mine.py:Mine --out broken.toml"))
@click.argument("learner", metavar="FILE.py:CLASS")
@click.option(
    "--experts", type=click.IntRange(1, 12), default=5, show_default=True, help="At most."
)
@click.option(
    "--rounds", type=click.IntRange(1, 100), default=10, show_default=True, help="At most."
)
@options.time_limit_option(20)
@click.option("--out", type=options.PATH, help="Where to save the game that breaks it.")
@options.json_option
def attack(
    learner: str, experts: int, rounds: int, time_limit: float, out: Path | None, as_json: bool
) -> None:
    """Find the shortest game that breaks your learner's bound.

    Exits with 1 if there is one.
    """
    from olgame.solver.attack import attack as find_attack
    from olgame.solver.attack import broken_bound

    check_outputs([learner_file(learner)], [out] if out else [])
    with reporting(as_json) as report, report.about(learner):
        chosen = options.named_learner(learner, time_limit)
        target = make_learner(chosen) if isinstance(chosen, str) else chosen
        with progress_bar("Attacking", time_limit) as update:
            found = find_attack(
                target,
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
        name = safe_name(f"breaks-{game.puzzle.algorithm.title.lower()}")
        out = out or unused_path(Path(), name)
        write_whole(out, scenario_text(Adversary(game.puzzle).changed(id=name), game))
        claim = broken_bound(game)
        figures = {"mistakes": game.mistakes, "claim": claim, "shortest": found.shortest}
        report.record({**record, **figures, "moves": game.moves, "scenario": str(out)})
        report.text(
            f"Broken with {plural(game.puzzle.panel.size, 'expert')}: {' '.join(game.moves)}",
            f"{words.tally(game)} Its claim was {claim:.6g}.",
            f"No shorter game with up to {plural(experts, 'expert')} breaks it."
            if found.shortest
            else "Time ran out before every shorter game was tried.",
            f"Saved. See it with: olgame replay {out} --learner {learner}",
        )
        report.fail()
