"""What a player who does not think earns in the learner's seat: by a habit, or by guessing."""

import math
import random
import time
from collections.abc import Iterator

from olgame.core.learner_seat import LearnerPuzzle
from olgame.solver.habits import RULES, Habit

_MOST_GAMES = 64  # followed at once; beyond that, a sample of them stands for the rest


def habit_scores(puzzle: LearnerPuzzle, deadline: float = math.inf) -> Iterator[tuple[str, float]]:
    """Against the built-in adversary. `constant` gets the better of its two labels."""
    for rule in RULES:
        habits = [Habit(rule), Habit(rule, 0)] if rule == "constant" else [Habit(rule)]
        scores = []
        for habit in habits:
            game = puzzle.start()
            while not game.over:
                if time.monotonic() > deadline:
                    return
                game = game.play(habit.predict(game.position, game.turn.offer.advice))
            scores.append(game.score)
        yield rule, min(scores)


def guessers_chance(puzzle: LearnerPuzzle, deadline: float = math.inf) -> float:
    """That predictions drawn at random reach the value, for which each must be a best one."""
    games, chance_of_each, generator = [puzzle.start()], 1.0, random.Random(0)
    for _ in range(puzzle.rounds):
        if len(games) > _MOST_GAMES:
            chance_of_each *= len(games) / _MOST_GAMES
            games = generator.sample(games, _MOST_GAMES)
        if time.monotonic() > deadline or chance_of_each * len(games) < 1e-9:
            return 0
        games = [game.play(str(p)) for game in games for p in game.turn.stakes.best_predictions]
        chance_of_each /= puzzle.steps + 1
    return chance_of_each * len(games)
