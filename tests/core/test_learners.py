"""One set of checks for every learner, against a naive model in exact fractions."""

import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from olgame.core.learners import LEARNERS
from olgame.core.proof import squeeze
from tests.support import children, puzzles, random_game

SIZES = {"table": (9, 25), "pool": (8, 10), "free": (3, 10)}
every_learner = pytest.mark.parametrize("name", LEARNERS)


def dimension(experts, rows):
    splits = [[{e for e in experts if row[e] == bit} for bit in (0, 1)] for row in rows]
    depths = [1 + min(dimension(part, rows) for part in pair) for pair in splits if all(pair)]
    return max(depths, default=0) if experts else -1


def naive_p_one(puzzle, history, advice):
    learner, everyone = puzzle.player, range(puzzle.panel.size)
    wrong = [sum(past.advice[e] != past.label for past in history) for e in everyone]
    if learner.name == "leader":
        return advice[wrong.index(min(wrong))]
    if learner.name == "soa":
        parts = [{e for e in everyone if not wrong[e] and advice[e] == bit} for bit in (0, 1)]
        return dimension(parts[1], puzzle.panel.rows) >= dimension(parts[0], puzzle.panel.rows)
    if learner.name == "restart":
        alive = set(everyone)
        for past in history:
            alive = {e for e in alive if past.advice[e] == past.label} or set(everyone)
        weights = [int(e in alive) for e in everyone]
    elif learner.name == "hedge":
        eta = learner.eta or math.sqrt(8 * math.log(len(wrong)) / (len(history) + 1))
        weights = [Fraction(math.exp(-eta * m)) for m in wrong]
    else:
        weights = [learner.beta**m for m in wrong]
    ones, total = sum(w for w, said in zip(weights, advice, strict=True) if said), sum(weights)
    return (ones / total if total else 1) if learner.randomized else 2 * ones >= total


@every_learner
@settings(max_examples=60)
@given(data=st.data())
def test_games_match_the_model_and_keep_their_bounds(name, data):
    puzzle = data.draw(puzzles(name, SIZES))
    for game in random_game(data.draw, puzzle)[1:]:
        *history, last = game.rounds
        assert last.p_one == approx(float(naive_p_one(puzzle, history, last.advice)), abs=1e-9)
        assert game.mistakes == approx(sum(played.loss for played in game.rounds))
        assert sum(game.weights) in (approx(1), 0)
        for bound in game.bounds.values():
            assert not bound.applies or game.mistakes <= bound.value + 1e-9
        if (now := squeeze(game)) and now.ceiling is not None and now.floor > -math.inf:
            assert now.floor <= now.weight <= now.ceiling + 1e-9


@every_learner
@settings(max_examples=15)
@given(data=st.data())
def test_the_prediction_is_fixed_before_the_label(name, data):
    puzzle = data.draw(puzzles(name, SIZES))
    game = random_game(data.draw, puzzle, puzzle.rounds - 1)[-1]
    before = game.moves, game.expert_mistakes, game.weights
    for child in children(game):
        assert child.last_round.p_one == game.p_one(child.last_round.advice)
    assert (game.moves, game.expert_mistakes, game.weights) == before


@every_learner
def test_each_learner_explains_itself(name):
    assert len(LEARNERS[name].pseudocode) == 5
    assert "M ≤" in LEARNERS[name].theorem
