"""What every kind of question has: its answer, its wording, its working and its slips."""

import math
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from decimal import Decimal
from functools import cached_property
from itertools import islice
from typing import Any, ClassVar, NamedTuple

from olgame.common.words import as_written
from olgame.formulas import Formula, Number, arithmetic
from olgame.formulas.agreeing import NEAR
from olgame.formulas.arithmetic import as_number, compare, written
from olgame.formulas.parser import read_answer
from olgame.formulas.prose import as_typed
from olgame.play.replies import Block
from olgame.rules.game import Game

PASS = "?"
_MOST_TERMS = 10
Slips = Iterator[tuple[str, Number | float]]  # a name in SLIPS or a sentence, and its answer

SLIPS = {
    "ln for log₂": "It looks as if you mixed up ln and log₂. They differ by a factor of 1.44.",
    "weights changed only on mistakes": "It looks as if you changed the weights only when the "
    "learner was wrong. Some courses do that, but here a wrong expert loses weight in every round.",
    "weights changed in every round": "It looks as if you changed the weights in every round. "
    "Some courses do that, but here they change only when the learner is wrong.",
    "a tie said 0": "It looks as if you let a tie say 0. Here a tie says 1.",
    "a tie said 1": "It looks as if you let a tie say 1. Here a tie says 0.",
    "another rule for ties": "It looks as if you used another rule for ties. Courses differ, so "
    "the question states its own.",
    "ε for β": "It looks as if you used ε for β. A wrong expert keeps β, and loses ε = 1 − β.",
    "the share for the weight": "That is a share of the total. The weight itself is β^mistakes.",
    "the round before": "That is the answer for the round before.",
    "the chance of 0": "That is the chance of saying 0.",
    "the chance of being right": "That is the chance of being right. The loss is the rest.",
    "M for regret": "That is M. Regret is M − m.",
    "too few figures": "That is close. Give two significant figures, or the fraction itself.",
    "the other dimension": "That is the other dimension. VC fixes its instances in advance, and "
    "Littlestone's tree may choose each one after seeing the labels so far.",
    "log₂ N for the dimension": "That is ⌊log₂ N⌋, which is only an upper bound.",
}


class Asked(NamedTuple):
    """One [[ask]] of a file."""

    what: str
    round: int = 0  # counted from 1; 0 is before the first
    expert: int | None = None  # or a feature, counted from 0
    say: str = ""  # in place of the usual wording
    hint: str = ""


class Key(NamedTuple):
    found: Number | float
    evidence: Any = None  # for the working: a best game, a tree, or a round

    @property
    def exact(self) -> Number:
        return as_number(self.found)

    @property
    def value(self) -> float:
        """For the working. A weight can be too small for it."""
        return self.found if isinstance(self.found, int) else float(self.found)


class Question(ABC):
    what: ClassVar[str]  # its name in a file
    hint: str
    shows: tuple[str, ...]  # of "learner", "game", "panel" and "rules"
    subjects: ClassVar[tuple[str, ...]] = ()  # such as "M =", which may be typed before an answer
    first_round: ClassVar[int | None] = None  # that it may be about; None if it is about none
    needs_learner: ClassVar[bool] = True
    takes_expert: ClassVar[bool] = False
    is_slow: ClassVar[bool] = False  # does its answer take a search?

    def __init__(self, given: Game, asked: Asked) -> None:
        self.given, self.asked = given, asked
        self.puzzle, self.learner = given.puzzle, given.algorithm

    def check(self) -> None:
        """Refuse it if the given game cannot answer it."""
        return

    @abstractmethod
    def find_key(self) -> Key: ...

    @cached_property
    def key(self) -> Key:
        return self.find_key()

    @property
    def text(self) -> str:
        return self.asked.say or self.puzzle.letters.shown(self.wording())

    @property
    def nudge(self) -> str:
        return self.asked.hint or self.worded(self.hint)

    def worded(self, text: str) -> str:
        """Of its working or its hint. An expert whose name is a letter keeps that name."""
        letters = self.puzzle.letters
        clash = letters.written and any(letters.shown(n) != n for n in self.puzzle.panel.experts)
        return self.puzzle.panel.in_its_words(text) if clash else self.puzzle.worded(text)

    @abstractmethod
    def wording(self) -> str: ...

    @abstractmethod
    def working(self) -> Iterable[str | Block]:
        """As it would be written on the board."""

    def slips(self) -> Slips:
        """A wrong answer is explained by making each slip on purpose."""
        return iter(())

    def reference(self) -> list[Block]:
        """What it needs to have in view, besides the game."""
        return []

    def read(self, text: str, stored: bool) -> Formula:
        return read_answer(text, (), self.puzzle.letters, stored)

    def has_value(self, answer: Formula) -> bool:
        return answer.value({}) is not None

    def model_answer(self) -> str:
        return written(self.key.exact)

    def shown_answer(self) -> str:
        return written(self.key.exact, 4)

    def keys(self) -> dict[str, Any]:
        """Its [[ask]] section."""
        what, number, expert, say, hint = self.asked
        return {
            "what": what,
            "round": None if self.first_round is None else number,
            "feature" if self.learner.sees_features else "expert": (
                None if expert is None else expert + 1
            ),
            "say": as_typed(say),
            "hint": as_typed(hint),
        }

    @property
    def identity(self) -> Hashable:
        return self.asked[:3]

    @property
    def without_wording(self) -> Hashable:
        return self.identity

    def refuse_impossible(self, value: Number) -> None:
        return

    def accepts(self, answer: Formula) -> bool:
        return stands_for(answer, self.key.found)

    def slip_behind(self, answer: Formula) -> str | None:
        given = answer.as_float({})
        if given % 1 and given == float(f"{self.key.value:.1g}"):
            return "too few figures"
        return next((name for name, value in self.slips() if stands_for(answer, value)), None)

    def nearness(self, answer: Formula) -> str:
        """Of a wrong answer. It does not say on which side the right one lies."""
        given, right = answer.as_float({}), self.key.value
        if given == -right:
            return "Check its sign."
        return (
            "That is close, but not close enough."
            if math.isclose(given, right, rel_tol=0.1)
            else ""
        )

    def remark_on(self, right_answer: Formula) -> str:
        """If it was rounded."""
        if compare(right_answer.value({}) or 0, self.key.exact) == 0:
            return ""
        value = written(self.key.exact)
        return f"{'Exactly' if '/' in value else 'More precisely'}, it is {value}."


# How near is near enough.


def stands_for(answer: Formula, figure: Number | float) -> bool:
    """A whole number must be exact. Any other may be a little off, or correctly rounded."""
    given = answer.value({})
    if given is None or (isinstance(figure, float) and not math.isfinite(figure)):
        return False
    right = as_number(figure)
    if compare(right, arithmetic.floor(right)) == 0:
        return compare(given, right) == 0
    share = arithmetic.multiply(NEAR, arithmetic.size(right))
    allowed = arithmetic.largest(share, arithmetic.divide(_last_place(answer), 2))
    return compare(arithmetic.size(arithmetic.subtract(given, right)), allowed) <= 0


def _last_place(answer: Formula) -> Number:
    """What its last digit is worth, if it is a decimal with two significant figures or more.

    >>> from olgame.formulas import read_formula
    >>> [str(_last_place(read_formula(text))) for text in ("0.33", "33%", "1.5*10^3", "0.3", "1/3")]
    ['1/100', '1/100', '100', '0', '0']
    """
    if answer.head == "minus":
        return _last_place(answer.parts[0])
    if answer.head in ("·", "/") and re.fullmatch(r"100|10\^\(?−?[0-9]+\)?", str(answer.parts[1])):
        place = Formula("place", number=_last_place(answer.parts[0]))
        return answer._replace(parts=(place, answer.parts[1])).value({}) or 0
    if not re.match(r"[0-9.]", answer.head):
        return 0
    _, digits, exponent = Decimal(answer.head).as_tuple()
    return arithmetic.power(10, int(exponent)) if len(digits) >= 2 else 0


# Writing the working.


def short(value: float) -> str:
    return as_written(value, 4)


def added(terms: list[float]) -> str:
    total = short(sum(terms))
    if len(terms) > _MOST_TERMS:
        parts = [f"{count}×{short(term)}" for term, count in Counter(terms).items()]
        return f"{' + '.join(parts)} = {total}" if len(parts) <= _MOST_TERMS else total
    return f"{' + '.join(map(short, terms))} = {total}" if len(terms) > 1 else total


def spaced(numbers: Iterable[object], gap: str = " ") -> str:
    first = list(islice(map(str, numbers), 2 * _MOST_TERMS + 1))
    gap = ", " if any(len(each) > 1 for each in first) else gap  # 1 4/9 would be one number
    return gap.join(first if len(first) <= 2 * _MOST_TERMS else [*first[:-1], "…"])
