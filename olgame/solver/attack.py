"""The shortest game that breaks a learner's bound, by exhausting small free panels."""

import time
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import NamedTuple

from olgame.core.game import Game
from olgame.core.learner import Learner
from olgame.core.panels import Free
from olgame.core.puzzle import Puzzle
from olgame.core.user_code import stopping_stuck_code
from olgame.core.user_learner import as_algorithm
from olgame.learners.multiplicative import Multiplicative
from olgame.solver.repeatable import WHERE_STATE_BELONGS, Unrepeatable, require_repeatable

_POSITION_LIMIT = 500_000  # in one round of one panel, which keeps memory under the solver's limit


class Attack(NamedTuple):
    counterexample: Game | None
    exhausted: dict[int, int]  # experts: the rounds up to which every game keeps the bound
    claimed: bool  # did a bound apply to any game at all?
    shortest: bool  # is no game with fewer rounds, on these panels, a counterexample?


def broken_bound(game: Game) -> float | None:
    """The value of a bound that applies to this game and is exceeded."""
    broken = (b.value for b in game.bounds.values() if b.applies and b.passed_by(game.mistakes))
    return next(broken, None)


class _Sweep:
    """Every game on one panel, a round at a time."""

    def __init__(self, learner: Learner, experts: int, rounds: int) -> None:
        self.experts, self.depth, self.claimed = experts, 0, False
        self.puzzle = Puzzle(learner, Free(experts), rounds=rounds)
        self.games = [Game(self.puzzle)]

    @property
    def cost(self) -> int:
        return len(self.games) << self.experts

    def deepen(self, deadline: float) -> Game | None:
        """Play every move from every game. It leaves no games if it cannot finish."""
        games, self.games = self.games, []
        reached: dict[Hashable, Game] = {}
        moves = list(self.puzzle.rules.start().legal_moves())  # with no budget, they never change
        for game in games:
            for move in moves:
                if time.monotonic() > deadline or len(reached) > _POSITION_LIMIT:
                    return None
                after = game.after(move)
                position = _position(after)
                if position not in reached or after.mistakes > reached[position].mistakes:
                    if broken_bound(after) is not None:
                        return after
                    self.claimed = self.claimed or after.bound.applies
                    reached[position] = after
        self.games, self.depth = list(reached.values()), self.depth + 1
        return None


def _position(game: Game) -> Hashable:
    state = game.state
    if isinstance(game.puzzle.algorithm, Multiplicative):
        return tuple(sorted(game.expert_mistakes))
    if game.puzzle.algorithm.symmetric:
        return frozenset(Counter(zip(game.expert_mistakes, state, strict=True)).items())
    return game.expert_mistakes, state


def attack(
    learner: Learner,
    experts: int,
    rounds: int,
    time_limit: float,
    progress: Callable[[int, int], None] = lambda experts, rounds: None,
) -> Attack:
    deadline = time.monotonic() + time_limit
    as_algorithm(learner).without_puzzle()
    with stopping_stuck_code(time_limit):
        sweeps = [_Sweep(learner, size, rounds) for size in range(1, experts + 1)]
        for sweep in sweeps:
            require_repeatable(sweep.puzzle, time_limit / experts)
        return _shortest_break(sweeps, rounds, deadline, progress)


def _shortest_break(
    sweeps: list[_Sweep], rounds: int, deadline: float, progress: Callable[[int, int], None]
) -> Attack:
    found: Game | None = None
    # The cheapest step goes first, so that large panels do not starve small ones of depth.
    while waiting := [sweep for sweep in sweeps if sweep.games and sweep.depth < rounds]:
        sweep = min(waiting, key=lambda sweep: sweep.cost)
        progress(sweep.experts, sweep.depth + 1)
        if game := sweep.deepen(deadline):
            found, rounds = game, game.rounds_played - 1
    if found:
        puzzle = replace(found.puzzle, rounds=found.rounds_played)
        found = Game(puzzle).play(*found.moves)
        if broken_bound(found) is None:
            raise Unrepeatable(f"the same game ended in two ways. {WHERE_STATE_BELONGS}")
    return Attack(
        found,
        {sweep.experts: sweep.depth for sweep in sweeps},
        claimed=bool(found) or any(sweep.claimed for sweep in sweeps),
        shortest=all(sweep.depth >= rounds for sweep in sweeps),
    )
