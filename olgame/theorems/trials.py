"""The games on which a proof's step is tried. They are always the same, and the shortest go first.

Small panels are played in every way for a few rounds. Larger ones follow a few plans for long,
and a proof's file may add games of its own.
"""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain, count, islice, pairwise, product, takewhile, zip_longest

from olgame.common.errors import IllegalMove, LearnerError
from olgame.learners import retuned
from olgame.learners.by_features import of_features
from olgame.rules.game import Game, after_each
from olgame.rules.panels import Free, Move
from olgame.rules.puzzle import Puzzle
from olgame.rules.reweighing import TooLong
from olgame.search.by_features import mistaken_games
from olgame.search.weight_bounds import barely_half
from olgame.theorems.figures import Figures
from olgame.theorems.proof import GameSection, Proof
from olgame.theorems.sweep import Sweep

_SWEPT = {1: 4, 2: 4, 3: 3, 4: 2, 5: 2, 8: 1}  # experts: rounds
_SWEPT_WITH_A_PERFECT_EXPERT = {**dict.fromkeys(range(1, 6), 3), **dict.fromkeys(range(6, 17), 1)}
_MOST_MOVES = 3000  # in one round of a sweep
_MOST_INSTANCES = 600  # the same on a class, where the games that are full of mistakes find more
Rounds = Iterator[tuple[Game, Game]]  # each as the game before it and after it
Plan = Callable[[Game], tuple[int, ...]]  # 1 for each expert who is to be wrong


def _even_split(game: Game) -> tuple[int, ...]:
    return barely_half(game.weights, spare_the_best=False)


def _spare_the_best(game: Game) -> tuple[int, ...]:
    return barely_half(game.weights, spare_the_best=True)


def _split_the_leaders(game: Game) -> tuple[int, ...]:
    """At a small β only the leaders count. Half of them are wrong, and everyone else is spared."""
    best = game.best_expert_mistakes
    leaders = [expert for expert, wrong in enumerate(game.expert_mistakes) if wrong == best]
    chosen = leaders[: len(leaders) // 2 + 1]
    return tuple(int(expert in chosen) for expert in range(game.tally.N))


def _the_light_half(game: Game) -> tuple[int, ...]:
    """The same experts are wrong again and again, which is what a floor under the weights fears."""
    weights, wrong, missing = game.weights, [0] * game.tally.N, 0.5 - 1e-13
    for expert in sorted(range(game.tally.N), key=weights.__getitem__):
        wrong[expert], missing = int(missing > 0), missing - weights[expert]
    return tuple(wrong)


def _only_the_leader(game: Game) -> tuple[int, ...]:
    leader = game.expert_mistakes.index(game.best_expert_mistakes)
    return tuple(int(expert == leader) for expert in range(game.tally.N))


def _outvote_the_first(game: Game) -> tuple[int, ...]:
    return (0,) + (1,) * (game.tally.N - 1)


def _take_turns(game: Game) -> tuple[int, ...]:
    """The learner is seldom wrong, and yet every expert is."""
    return tuple(int(expert == game.rounds_played % game.tally.N) for expert in range(game.tally.N))


def _all_right(game: Game) -> tuple[int, ...]:
    return (0,) * game.tally.N


# A plan and whether a tie is right in it, with its panels as experts: rounds.
_PLANS: dict[tuple[Plan, int], dict[int, int]] = {
    (_even_split, 0): {1: 12, 2: 160, 3: 24, 4: 24, 7: 24, 16: 24, 128: 16},
    (_spare_the_best, 0): {3: 16, 7: 16, 31: 16},
    (_split_the_leaders, 0): {31: 20},
    (_the_light_half, 0): {8: 12, 64: 12},
    (_only_the_leader, 0): {2: 60},
    (_outvote_the_first, 0): {2: 24, 3: 40, 9: 24},
    (_take_turns, 1): {3: 12},
    (_even_split, 1): {4: 8},
    (_all_right, 0): {2: 12},
}
_LARGE_PANELS = (*range(6, 64), *(2**power for power in range(6, 14)))
_PLANS_WITH_A_PERFECT_EXPERT: dict[tuple[Plan, int], dict[int, int]] = {
    (_spare_the_best, 0): {experts: experts.bit_length() - 1 for experts in _LARGE_PANELS},
    (_all_right, 0): {2: 64},
}


def trials(proof: Proof) -> Iterator[Figures]:
    """After each round that the proof speaks of. They are made as needed, and then kept."""
    made, making, _ = _library(proof)
    for index in count():
        if index == len(made):
            if (trial := next(making, None)) is None:
                return
            made.append(trial)
        yield made[index]


@lru_cache(maxsize=16)
def _library(proof: Proof) -> tuple[list[Figures], Iterator[Figures], list[LearnerError]]:
    failures: list[LearnerError] = []
    rounds = _shortest_first(_sources(proof), failures)
    return [], filter(proof.admits, (Figures(after, before) for before, after in rounds)), failures


def failures_so_far(proof: Proof) -> list[LearnerError]:
    """The games in which a rule gave an impossible weight. They were followed no further."""
    return _library(proof)[2]


def _shortest_first(sources: list[Iterator[Rounds]], failures: list[LearnerError]) -> Rounds:
    """A source is not started until those before it have given their first rounds."""
    waiting = deque(sources)
    while waiting:
        source = waiting.popleft()
        try:
            if (rounds := next(source, None)) is not None:
                yield from rounds
                waiting.append(source)
        except (IllegalMove, TooLong):  # the budget ends a game, and so do very long fractions
            continue
        except LearnerError as error:
            failures.append(error)


def _sources(proof: Proof) -> list[Iterator[Rounds]]:
    """Each gives its first rounds, then its second, and so on."""
    learners, budget = proof.learners, proof.budget
    if proof.learner.sees_features:
        return _on_classes(proof)
    if rules := proof.rules:
        puzzles = [
            Puzzle(each, rules.panel, rounds=rules.rounds, budget=budget) for each in learners
        ]
        return [_swept(proof, puzzle) for puzzle in puzzles]

    def on_free_panels(panels: dict[int, int], at_least: int) -> Iterator[Puzzle]:
        if fixed := proof.experts:
            panels = {fixed: rounds} if (rounds := panels.get(fixed, at_least)) else {}
        for learner, (experts, rounds) in product(learners, panels.items()):
            yield Puzzle(learner, Free(experts), rounds=rounds, budget=budget)

    swept = _SWEPT_WITH_A_PERFECT_EXPERT if budget == 0 else _SWEPT
    plans = _PLANS_WITH_A_PERFECT_EXPERT if budget == 0 else _PLANS
    return [
        *(_swept(proof, puzzle) for puzzle in on_free_panels(swept, 1)),
        *(_planned(puzzle, *plan) for plan in plans for puzzle in on_free_panels(plans[plan], 24)),
        *(_replayed(proof, game) for game in proof.written.game),
    ]


def _on_classes(proof: Proof) -> list[Iterator[Rounds]]:
    learner, rules = of_features(proof.learner), proof.rules
    assert learner
    panels, rounds = ([rules.panel], rules.rounds) if rules else (learner.small_panels(), 30)
    puzzles = [Puzzle(learner, panel, rounds=rounds, budget=proof.budget) for panel in panels]
    short = [replace(puzzle, rounds=min(rounds, 3)) for puzzle in puzzles]
    most = _MOST_MOVES if rules else _MOST_INSTANCES
    return [*(_swept(proof, each, most) for each in short), *map(_full_of_mistakes, puzzles)]


def _full_of_mistakes(puzzle: Puzzle) -> Iterator[Rounds]:
    start = Game(puzzle)
    games = [pairwise(chain([start], after_each(start, moves))) for moves in mistaken_games(puzzle)]
    yield from (filter(None, rounds) for rounds in zip_longest(*games))


def _swept(proof: Proof, puzzle: Puzzle, most_moves: int = _MOST_MOVES) -> Iterator[Rounds]:
    sweep, admitted = Sweep(puzzle, lean=0, trusting=True), False
    # Only the first value of an open setting is worth the last round, which is by far the largest.
    later = proof.rules is None and puzzle.learner is not proof.learners[0]
    while sweep.depth < max(1, puzzle.rounds - later) and sweep.cost <= most_moves:
        yield sweep.deepen()
        # Once some games fit the assumption, those that do not are followed no further.
        fitting = [game for game in sweep.games if proof.admits(Figures(game))]
        admitted |= bool(fitting)
        sweep.games = fitting if admitted else sweep.games


def _planned(puzzle: Puzzle, plan: Plan, tie_is_right: int) -> Iterator[Rounds]:
    game, label = Game(puzzle), int(tie_is_right == puzzle.algorithm.tie)
    while not game.over:
        offer = puzzle.panel.offer(tuple([wrong ^ label for wrong in plan(game)]))
        before, game = game, game.after(Move(offer, label))
        yield iter([(before, game)])


def _replayed(proof: Proof, written: GameSection) -> Iterator[Rounds]:
    start, moves = game_to_try(proof, written), written.each_move
    yield from (iter([pair]) for pair in pairwise(chain([start], after_each(start, moves))))


def game_to_try(proof: Proof, written: GameSection) -> Game:
    """Before its moves. Its own β counts only where the proof is for every β."""
    moves = written.each_move or [""]
    beta = written.beta if proof.for_every == "beta" else None
    learner = proof.learner if beta is None else retuned(proof.learner, {"beta": beta})
    panel = Free(len(moves[0].partition(":")[0]))
    return Game(Puzzle(learner, panel, rounds=len(moves), budget=proof.budget))


_EXAMPLE_ROUNDS = 4


def _mostly_even_splits(game: Game) -> tuple[int, ...]:
    """In one round the learner is right, so that M and t differ."""
    if game.rounds_played == 2:
        return _all_right(game)
    return _spare_the_best(game) if game.puzzle.budget == 0 else _even_split(game)


@lru_cache(maxsize=16)
def example_rounds(proof: Proof) -> list[Figures]:
    """A short game that the proof speaks of, after each of its rounds. There may be none."""
    learner, panel = proof.learners[0], proof.rules and proof.rules.panel
    if seeing := of_features(learner):
        panel = panel or max(seeing.small_panels(), key=lambda each: each.size)
    usual = Free(proof.experts or (8 if proof.budget == 0 else 4))
    rounds = min(_EXAMPLE_ROUNDS, proof.rules.rounds) if proof.rules else _EXAMPLE_ROUNDS
    puzzle = Puzzle(learner, panel or usual, rounds=rounds, budget=proof.budget)
    played = _contradicting(puzzle) if panel else _planned(puzzle, _mostly_even_splits, 0)
    figures = (Figures(after, before) for before, after in _shortest_first([played], []))
    return list(takewhile(proof.admits, figures))


def _contradicting(puzzle: Puzzle) -> Iterator[Rounds]:
    game = Game(puzzle)
    while not game.over:
        options = map(game.after, islice(game.position.legal_moves(), 64))
        before, game = game, max(options, key=_worth_showing)
        yield iter([(before, game)])


def _worth_showing(game: Game) -> tuple[float, int, int]:
    """Mistakes come first, then having shown both labels, and then a large version space."""
    labels = {game.step(index).label for index in range(game.rounds_played)}
    return game.mistakes, len(labels), len(game.version_space)
