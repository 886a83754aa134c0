"""Strategies that need no thought. A puzzle that one of them wins teaches little."""

import random
from collections.abc import Callable, Iterator
from itertools import compress
from typing import NamedTuple

from olgame.core.advice import Advice, Mistakes
from olgame.core.bounds import TOLERANCE
from olgame.core.errors import IllegalMove
from olgame.core.game import Game
from olgame.core.panels import Free, Pool, Table
from olgame.core.puzzle import Puzzle

_EFFORT = 4_000_000  # experts × moves tried, for one game: very large puzzles are cut short
_RANDOM_GAMES = 200

# What a strategy thinks of a move, given the games before and after it. It takes the first best.
Taste = Callable[[Game, Game], tuple[float, ...]]


class Luck(NamedTuple):
    mean: float
    wins: float  # the share of random games that reach the goal


def naive_scores(puzzle: Puzzle) -> Iterator[tuple[str, float]]:
    """Each strategy's score, the most dangerous first. Each stops at its best round."""
    yield "contradict", _play(puzzle, lambda _, after: (_loss(after),))
    if puzzle.player.randomized and isinstance(puzzle.panel, Table):
        yield "contradict_lucky", _contradict_with_lucky_ties(puzzle)
    yield "closest_vote", _play(puzzle, _closest_vote)
    yield "constant", max(_play(puzzle, _constant(label)) for label in (0, 1))
    # With budget 0 every legal game follows some expert, and finding which is the puzzle.
    experts = 1 if puzzle.budget == 0 else min(puzzle.panel.size, 16)
    yield "follow_expert", max(_play(puzzle, _follow(expert)) for expert in range(experts))


def random_play(puzzle: Puzzle, goal: float) -> Luck:
    generator, start = random.Random(0), Game(puzzle)
    cost = (puzzle.panel.size + 100) * puzzle.rounds
    scores = []
    for _ in range(max(1, min(_RANDOM_GAMES, _EFFORT // cost))):
        game, best = start, 0.0
        while not game.over:
            written = _random_choice(game, generator)
            label = int(generator.random() < 0.5)
            game = _try(game, f"{written}{label}") or game.play(f"{written}{1 - label}")
            best = max(best, game.score)
        scores.append(best)
    wins = sum(score >= goal - TOLERANCE for score in scores)
    return Luck(sum(scores) / len(scores), wins / len(scores))


def _play(puzzle: Puzzle, taste: Taste) -> float:
    game = Game(puzzle)
    best = game.score
    tries_left = _EFFORT // (puzzle.panel.size + 100)
    while not game.over and tries_left > 0:
        before, moves = game, list(_moves(game))
        legal = filter(None, (_try(before, move) for move in moves))
        game = max(legal, key=lambda after: taste(before, after))
        best, tries_left = max(best, game.score), tries_left - len(moves)
    return best


def _contradict_with_lucky_ties(puzzle: Puzzle) -> float:
    """A randomized learner's losses can be equal, and a player may break such ties either way."""
    games, best = [Game(puzzle)], 0.0
    for _ in range(min(puzzle.rounds, _EFFORT // (32 * (puzzle.panel.size + 100)))):
        reached: dict[Mistakes, Game] = {}
        for game in sorted(games, key=lambda game: game.score)[-16:]:
            legal = list(filter(None, (_try(game, move) for move in _moves(game))))
            most = max(map(_loss, legal))
            reached |= {after.expert_mistakes: after for after in legal if _loss(after) == most}
        games = list(reached.values())
        best = max(best, *(game.score for game in games))
    return best


def _loss(game: Game) -> float:
    return round(game.last_round.loss, 9) if game.last_round else 0


def _lopsidedness(weights: list[float], advice: Advice) -> float:
    return round(abs(sum(compress(weights, advice)) - 0.5), 9)


def _closest_vote(before: Game, after: Game) -> tuple[float, ...]:
    """Contradict on the closest vote. A table has just one, so set up a close one next."""
    panel = before.puzzle.panel
    if isinstance(panel, Table):
        if after.over:
            return (_loss(after),)
        return -_lopsidedness(after.weights, panel.rows[after.rounds_played]), _loss(after)
    assert after.last_round
    return -_lopsidedness(before.weights, after.last_round.advice), _loss(after)


def _constant(label: int) -> Taste:
    def taste(before: Game, after: Game) -> tuple[float, ...]:
        return bool(after.last_round and after.last_round.label == label), _loss(after)

    return taste


def _follow(expert: int) -> Taste:
    return lambda _, after: (-after.expert_mistakes[expert], _loss(after))


def _try(game: Game, move: str) -> Game | None:
    try:
        return game.play(move)
    except IllegalMove:
        return None


def _moves(game: Game) -> Iterator[str]:
    panel = game.puzzle.panel
    for label in (0, 1):
        if isinstance(panel, Pool):
            yield from (Pool.move(instance, label) for instance in range(panel.instance_count))
        elif isinstance(panel, Free):
            yield from (Free.move(advice, label) for advice in _obvious_advice(game))
        else:
            yield str(label)


def _obvious_advice(game: Game) -> Iterator[Advice]:
    """The first few experts against the rest, and two sides dealt to be as even as they can."""
    size, weights = game.puzzle.panel.size, game.weights
    for count in range(0, size + 1, 1 + size // 32):
        yield (1,) * count + (0,) * (size - count)
    sides, dealt = [0.0, 0.0], [0] * size
    for expert in sorted(range(size), key=lambda expert: -weights[expert]):
        dealt[expert] = int(sides[1] <= sides[0])
        sides[dealt[expert]] += weights[expert]
    yield tuple(dealt)


def _random_choice(game: Game, generator: random.Random) -> str:
    """A move, up to its label."""
    panel = game.puzzle.panel
    if isinstance(panel, Pool):
        return Pool.move(generator.randrange(panel.instance_count), 0)[:-1]
    if isinstance(panel, Free):
        return f"{generator.getrandbits(panel.size):0{panel.size}b}:"
    return ""
