"""How a class did on each puzzle, and where it went wrong."""

from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

from olgame.core.bounds import TOLERANCE
from olgame.core.game import Game, after_each, learner_state
from olgame.core.puzzle import Puzzle
from olgame.solver.results import Solution
from olgame.solver.search import search
from olgame.workshop.grading import Gradebook, Result

_SECONDS_A_POSITION = 2.0


class Coach:
    """Finds where games lost par. A class shares most of its positions, so each is solved once."""

    def __init__(self, gives_solutions: bool = False) -> None:
        self.gives_solutions = gives_solutions
        self._plans: dict[Hashable, Solution] = {}
        self._slips: dict[Hashable, int | None] = {}

    def slip(self, result: Result) -> int | None:
        """The round that put par out of reach; the one after the last if the player stopped."""
        if result.puzzle.par is None or result.puzzle.reaches_goal(result.score):
            return None
        key = result.puzzle, result.moves
        if key not in self._slips:
            self._slips[key] = self._find_slip(result)
        return self._slips[key]

    def solution(self, puzzle: Puzzle) -> tuple[str, ...]:
        if puzzle.solution:
            return puzzle.solution
        plan = self._plan(Game(puzzle))
        return plan.moves if puzzle.reaches_goal(plan.best) else ()

    def _find_slip(self, result: Result) -> int | None:
        for game in after_each(Game(result.puzzle), result.moves):
            plan = self._plan(game)
            if not result.puzzle.reaches_goal(plan.best):
                return None if result.puzzle.reaches_goal(plan.upper) else game.rounds_played
        return len(result.moves) + 1

    def _plan(self, game: Game) -> Solution:
        position = game.rounds_played, game.mistakes, game.expert_mistakes, learner_state(game)
        key = game.puzzle, position
        if key not in self._plans:
            enough = (game.puzzle.goal or 0) - TOLERANCE
            self._plans[key] = search(game, _SECONDS_A_POSITION, enough)
        return self._plans[key]


class Spread(NamedTuple):
    puzzle: Puzzle
    scores: list[float]  # of the legal games handed in, lowest first
    stars: list[int]  # how many games earned 0, 1, 2 and 3
    common_slip: tuple[int, int] | None  # the round, and how many lost par in it


def class_summary(book: Gradebook, coach: Coach) -> list[Spread]:
    spreads, students = [], book.students
    for name, source in book.sources.items():
        results = [row.results[name] for row in students if name in row.results]
        results = [result for result in results if not result.problem]
        stars = Counter(result.puzzle.stars(result.score) for result in results)
        slips = Counter(sorted(filter(None, map(coach.slip, results)))).most_common(1)
        scores = sorted(result.score for result in results)
        common = slips[0] if slips else None
        spreads.append(Spread(source.puzzle, scores, [stars[n] for n in range(4)], common))
    return spreads
