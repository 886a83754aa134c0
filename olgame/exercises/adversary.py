"""The adversary's seat: pick the labels that cost a given learner the most.

The solver is imported only when it is asked for, so that playing starts without NumPy.
"""

import math
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any, Self

from olgame.core.game import Game
from olgame.core.puzzle import Puzzle
from olgame.core.totals import Totals
from olgame.exercises.base import Exercise, OnProgress, Sections
from olgame.solver.results import Naive, Outlook, Review, Solution


class Adversary(Exercise[Game]):
    kind = "adversary"

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = self.about = puzzle
        self.par, self.target, self.solution = puzzle.par, puzzle.target, puzzle.solution
        self.learner_name = puzzle.algorithm.name

    def start(self) -> Game:
        return Game(self.puzzle)

    def split_moves(self, text: str) -> tuple[str, ...]:
        return self.puzzle.panel.split_moves(text)

    def stars(self, score: float) -> int:
        return self.puzzle.stars(score)

    def marks_for(self, score: float) -> float:
        return self.puzzle.marks_for(score)

    def counted(self, attempt: Game) -> Game:
        """Up to the earliest round with the top score. Regret can fall, so it may not be last."""
        score_of = self.puzzle.rules.score_of
        scores = [0, *(round(score_of(step.mistakes, step.best), 9) for step in attempt.steps)]
        return attempt.prefix(scores.index(max(scores)))

    def report(self, attempt: Game) -> dict[str, Any]:
        learner = self.puzzle.algorithm
        return {
            "learner": learner.name,
            "settings": learner.settings(),
            **totals_report(attempt),
            "score": attempt.score,
        }

    def round_report(self, attempt: Game) -> dict[str, Any]:
        step = attempt.step(attempt.rounds_played - 1)._asdict()
        played = {key: step[key] for key in ("move", "p_one", "prediction", "label", "loss")}
        return {**played, "score": attempt.score, **_weights_and_bounds(attempt)}

    def expectations(self, attempt: Game) -> dict[str, Any]:
        if not self.repeatable:
            return {}
        return {"mistakes": attempt.mistakes, "best_expert_mistakes": attempt.best_expert_mistakes}

    def solve(
        self,
        time_limit: float,
        start: Game | None = None,
        enough: float = math.inf,
        progress: OnProgress | None = None,
    ) -> Solution:
        from olgame.solver.search import solve

        return solve(start or self.start(), time_limit, enough, progress)

    def review(self, moves: Sequence[str], time_limit: float) -> Review:
        from olgame.solver.review import review

        return review(self.puzzle, moves, time_limit)

    def outlook(self, moves: Sequence[str], time_limit: float) -> Outlook:
        from olgame.solver.review import outlook

        return outlook(self.puzzle, moves, time_limit)

    def naive(self, deadline: float, variants: int) -> Naive:
        from olgame.solver.naive import RANDOM_GAMES, naive_scores, random_play

        scores = dict(naive_scores(self.puzzle, deadline))
        games = max(20, min(RANDOM_GAMES, 100 * RANDOM_GAMES // variants))
        luck = random_play(self.puzzle, self.goal or 0, games, deadline)
        return Naive({**scores, "random": luck.mean}, luck.wins)

    def situation(self, attempt: Game) -> Hashable:
        return attempt.rounds_played, attempt.mistakes, attempt.expert_mistakes, attempt.state

    def changed(self, **changes: Any) -> Self:
        return type(self)(replace(self.puzzle, **changes))

    def with_par(self, par: float) -> Self:
        return type(self)(self.puzzle.with_par(par))

    def sections(self) -> Sections:
        puzzle = self.puzzle
        return {
            "learner": {"name": puzzle.algorithm.name, **puzzle.algorithm.settings()},
            "panel": puzzle.panel.keys(),
            "rules": {
                "rounds": None if puzzle.rounds == puzzle.panel.most_rounds else puzzle.rounds,
                "budget": puzzle.budget,
                "score": None if puzzle.score == "mistakes" else puzzle.score,
                "peek": puzzle.peek or None,
                "par": puzzle.par,
                "target": puzzle.target,
                "solution": puzzle.solution or None,
            },
        }

    @property
    def essence(self) -> Hashable:
        puzzle, panel = self.puzzle, self.puzzle.panel
        learner = puzzle.algorithm.name, *puzzle.algorithm.settings().items()
        rules = puzzle.rounds, puzzle.budget, puzzle.score, puzzle.peek
        return self.kind, learner, panel.kind, panel.size, panel.rows, rules

    @property
    def repeatable(self) -> bool:
        return self.puzzle.algorithm.built_in


def totals_report(totals: Totals) -> dict[str, Any]:
    return {
        "rounds_played": totals.rounds_played,
        "mistakes": totals.mistakes,
        "score": totals.mistakes,
        "regret": totals.regret,
        "best_expert_mistakes": totals.best_expert_mistakes,
        "expert_mistakes": list(totals.expert_mistakes),
        **_weights_and_bounds(totals),
    }


def _weights_and_bounds(totals: Totals) -> dict[str, Any]:
    bounds = {
        key: {"value": bound.value, "applies": bound.applies, "reason": bound.reason or None}
        for key, bound in totals.bounds.items()
    }
    size = totals.expert_mistakes.count(0)
    return {"weights": totals.weights, "version_space_size": size, "bounds": bounds}
