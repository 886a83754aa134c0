"""Claims about a game, in the letters that the theorems use."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from olgame.core.formulas import NAMES, Formula, Values, read_comparison
from olgame.core.game import Game
from olgame.core.learner import Algorithm

MARGIN = 1e-9  # by which a claim must fail to be broken
_COUNTS = {"N", "M", "m", "t"}
_TOO_LIGHT = 1e-280  # for a float to divide by


@dataclass(frozen=True)
class Claim:
    """It is meant to hold after every round."""

    left: Formula
    sign: str
    right: Formula
    on_mistakes: bool = False  # does it speak only of rounds in which the learner was wrong?

    @cached_property
    def names(self) -> frozenset[str]:
        return self.left.names | self.right.names

    def sides(self, values: Values) -> tuple[float, float] | None:
        """None if it says nothing here, or if a side has no value."""
        if self.on_mistakes and not values["loss"]:
            return None
        left, right = self.left.value(values), self.right.value(values)
        return None if math.isnan(left) or math.isnan(right) else (left, right)

    def broken_by(self, values: Values) -> bool:
        sides = self.sides(values)
        if sides is None:
            return False
        excess = sides[0] - sides[1]
        excess = abs(excess) if self.sign == "=" else -excess if self.sign in "≥>" else excess
        return excess > (-MARGIN if self.sign in "<>" else MARGIN)

    def breaks_in(self, before: Game, after: Game) -> bool:
        """In the round between these two."""
        weighed = not self.names <= _COUNTS
        return self.broken_by(letters(before, after) if weighed else counts(after))

    @property
    def lean(self) -> int:
        """1 if a larger M can only help to break it, −1 if a smaller, and 0 if that is not plain.

        >>> [read_claim(text).lean for text in ("M - m <= sqrt t", "2m <= M", "W <= N/2^M")]
        [1, -1, 0]
        """
        signs = {*_signs_of_loss(self.left, 1), *_signs_of_loss(self.right, -1)} or {1}
        if len(signs) > 1 or self.sign == "=":
            return 0
        return signs.pop() * (-1 if self.sign in "≥>" else 1)

    @property
    def limits_loss(self) -> bool:
        """Is it an upper bound on M, in terms of what a puzzle's rules can fix?"""
        return self.lean == 1 and "M" in self.names and not self.names & {"W", "F"}

    def most_loss(self, values: Values) -> float:
        """The M at which the two sides of such a claim are equal."""
        at_0, at_1 = ({**values, "M": loss} for loss in (0, 1))
        gaps = [self.right.value(each) - self.left.value(each) for each in (at_0, at_1)]
        return gaps[0] / (gaps[0] - gaps[1]) if gaps[0] != gaps[1] else math.nan

    def __str__(self) -> str:
        return f"{self.left} {self.sign} {self.right}"


def _signs_of_loss(formula: Formula, sign: int) -> Iterator[int]:
    if formula.head in ("+", "−"):
        yield from _signs_of_loss(formula.parts[0], sign)
        yield from _signs_of_loss(formula.parts[1], sign if formula.head == "+" else -sign)
    elif "M" in formula.names:
        yield 0 if formula.parts else sign


def read_claim(text: str, learner: Algorithm | None = None) -> Claim:
    """A learner whose weights are no powers of β has no W, F, β, ε or η to speak of."""
    weighs = learner is None or learner.base(2, 1) is not None
    return Claim(*read_comparison(text, NAMES if weighs else _COUNTS))


def counts(game: Game) -> dict[str, float]:
    experts, best, played, _ = game.tally
    loss = game.step(played - 1).loss if played else 0
    return {"N": experts, "M": game.mistakes, "m": best, "t": played, "loss": loss}


def total_weight(game: Game) -> float:
    learner = game.algorithm
    beta = learner.base(game.tally.N, max(game.rounds_played, 1)) or 0.0
    return sum([count * beta**k for k, count in Counter(learner.exponents(game.state)).items()])


def letters(before: Game, after: Game) -> dict[str, float]:
    """After the round between these two. F is the share of the weight that was wrong in it, or
    for a randomized learner its loss. `new W/old W` is what the round multiplied W by."""
    values, learner = counts(after), after.algorithm
    beta = learner.base(after.tally.N, after.rounds_played)
    if beta is None:
        return values
    weight, earlier, wrong = total_weight(after), total_weight(before), values["loss"]
    if not learner.randomized:
        changes = zip(before.weights, before.expert_mistakes, after.expert_mistakes, strict=True)
        wrong = sum([share for share, then, now in changes if now > then])
    return {
        **values,
        **{"β": beta, "ε": 1 - beta, "η": -math.log(beta) if beta else math.nan},
        **{
            "W": weight,
            "F": wrong,
            "new W/old W": weight / earlier if earlier > _TOO_LIGHT else math.nan,
        },
    }
