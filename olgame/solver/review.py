"""Which moves of a game gave up score, and what would have been better."""

import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from olgame.core.game import Game, after_each
from olgame.core.puzzle import TOLERANCE, Puzzle
from olgame.solver.search import TIME_LIMIT, Solution, solve

STOP = "stop"  # the better move, when it is to play no more


class Verdict(NamedTuple):
    move: str
    lost: float  # how far the best reachable score fell
    better: str | None
    reachable: float  # the best score still reachable after the move
    proved: bool  # False if the solver ran out of time, which makes `lost` an estimate


class Review(NamedTuple):
    start: Solution
    verdicts: list[Verdict]
    rest: Solution  # the best way on from where the game stopped

    @property
    def proved(self) -> bool:
        return self.start.exact and all(verdict.proved for verdict in self.verdicts)

    @property
    def first_slip(self) -> int | None:
        return next((n for n, verdict in enumerate(self.verdicts, 1) if verdict.lost), None)


def review(puzzle: Puzzle, moves: Sequence[str], time_limit: float = TIME_LIMIT) -> Review:
    games = [Game(puzzle), *after_each(Game(puzzle), moves)]
    plans = list(_plans(games, time_limit))
    for index in reversed(range(len(moves))):
        # Where a search was cut short, the game itself may show a better way.
        plan, later = plans[index], plans[index + 1]
        if later.best > plan.best + TOLERANCE:
            plans[index] = Solution(later.best, (moves[index], *later.moves), plan.upper)
    verdicts = []
    for move, before, after in zip(games[-1].moves, plans, plans[1:], strict=False):
        lost = before.best - after.best
        proved = before.exact and after.exact
        if lost > TOLERANCE:
            verdicts.append(Verdict(move, lost, (*before.moves, STOP)[0], after.best, proved))
        else:
            verdicts.append(Verdict(move, 0, None, after.best, proved))
    return Review(plans[0], verdicts, plans[-1])


def _plans(games: list[Game], time_limit: float) -> Iterator[Solution]:
    """The best way on from each position."""
    deadline = time.monotonic() + time_limit

    def search(game: Game, enough: float = float("inf")) -> Solution:
        found = solve(game, (deadline - time.monotonic()) / 2, enough)
        if found.interrupted:
            raise KeyboardInterrupt
        return found

    yield (plan := search(games[0]))
    for game in games[1:]:
        if game.last_round and plan.moves[:1] == (game.last_round.move,):
            plan = Solution(plan.best, plan.moves[1:], plan.upper)
        else:  # no move can raise what is reachable, so the last upper bound still holds
            found = search(game, enough=plan.upper - 1e-9)
            upper = found.best if found.best >= plan.upper - 1e-9 else min(found.upper, plan.upper)
            plan = Solution(found.best, found.moves, upper)
        yield plan
