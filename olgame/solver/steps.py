"""The verdict on a step of a proof: right, false, weak or unproved."""

import math
import random
from dataclasses import replace
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from olgame.core.errors import MalformedMove, quoted
from olgame.core.formulas import Formula, Values, read_formula
from olgame.core.game import Game
from olgame.core.panels import Table
from olgame.learners.proofs import Blank, Proof

_SAMPLES = 60
_SHARES = (0.5, 0.25, 0.1, 0.6, 0.68, 0.75, 0.9, 0.01, 0.99, 0.001, 0.999, 1e-5)  # for ε and F


class Judgement(NamedTuple):
    verdict: str
    game: Game | None = None  # whose last round breaks a false step
    values: Values | None = None  # at which a false step fails


def read_step(proof: Proof, blank: Blank, text: str) -> Formula:
    formula = read_formula(text, set(blank.names))
    if all(math.isnan(formula.value(values)) for values in _samples(proof.largest_epsilon)):
        raise MalformedMove(f"{quoted(text)} has no value: it is undefined, or too large")
    return formula


@lru_cache(4096)  # a class gives few different answers, and each is replayed many times
def is_right(proof: Proof, blank: Blank, formula: Formula) -> bool:
    """Is it the answer, or the answer rounded, in any form?"""
    return any(_agree(formula, form, proof) for form in _forms(blank))


def judge(proof: Proof, blank: Blank, formula: Formula) -> Judgement:
    from olgame.solver.trials import trials  # which only a wrong step needs

    if is_right(proof, blank, formula):
        return Judgement("right")
    claim, tried = blank.claim(formula), set()
    if blank.algebra:
        for epsilon, loss in product(_SHARES, (*_SHARES, 1, 0)):
            values: Values = {"ε": epsilon, "β": 1 - epsilon, "F": loss}
            if epsilon <= proof.largest_epsilon and claim.broken_by(values):
                return Judgement("false", values=values)
    for game, values in () if blank.algebra else trials(proof):
        key = (values["loss"] > 0, *map(values.__getitem__, claim.names))
        if key not in tried and claim.broken_by(values):
            return Judgement("false", _by_itself(game), values)
        tried.add(key)
    return Judgement("weak" if _gives_away(proof, blank, formula) else "unproved")


def _forms(blank: Blank) -> list[Formula]:
    return [blank.answer, Formula("floor", (blank.answer,))] if blank.whole else [blank.answer]


def _agree(formula: Formula, answer: Formula, proof: Proof) -> bool:
    """A form may lack a value here and there, as m·(1 + ln N/m) does at m = 0."""
    missing = 0
    for values in _samples(proof.largest_epsilon):
        value = formula.value(values)
        missing += math.isnan(value)
        if not (math.isnan(value) or _same(value, answer.value(values))):
            return False
    return missing <= _SAMPLES // 4


def _gives_away(proof: Proof, blank: Blank, formula: Formula) -> bool:
    """Does the right step imply it?"""
    strongest, direction = _forms(blank)[-1], {"≤": 1, "≥": -1, "=": 0}[blank.sign]
    samples = _samples(proof.largest_epsilon)
    ends = [epsilon for epsilon in (0.001, 0.999) if epsilon <= proof.largest_epsilon]
    extremes = [{**values, "ε": end, "β": 1 - end} for values in samples for end in ends]
    for values in (*samples, *extremes):
        value, answer = formula.value(values), strongest.value(values)
        if direction * (value - answer) <= 0 and not _same(value, answer):  # NaN says nothing
            return False
    return True


def _same(first: float, second: float) -> bool:
    return math.isclose(first, second, rel_tol=1e-9, abs_tol=0 if first and second else 1e-12)


@cache
def _samples(largest_epsilon: float) -> list[Values]:
    """Small and large, so that a formula cannot pass by agreeing on a few."""
    generator, samples = random.Random(0), []
    for number in range(_SAMPLES):
        scale = (3, 8, 40)[number % 3]
        epsilon = largest_epsilon * (0.02 + 0.96 * generator.random())
        experts, mistakes, best, quiet = (
            int(generator.random() * most) for most in (scale**4, scale, scale, scale)
        )
        counts = {"N": experts + 1, "M": mistakes, "m": best, "t": max(mistakes, best) + quiet + 1}
        samples.append({**counts, "ε": epsilon, "β": 1 - epsilon, "F": generator.random()})
    return list(samples)


def _by_itself(game: Game) -> Game:
    """The same game, in a puzzle that ends where it does."""
    puzzle, rounds = game.puzzle, game.rounds_played
    panel = puzzle.panel if puzzle.panel.timeless else Table(puzzle.panel.rows[:rounds])
    return Game(replace(puzzle, panel=panel, rounds=rounds)).play(*game.moves)
