"""An author's own questions: a number, a formula in symbols, or a choice."""

import math
import re
from collections.abc import Hashable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Any

import msgspec

from olgame.common import limits
from olgame.common.errors import MalformedMove, OlgameError, Unfit, located, quoted
from olgame.common.words import listed
from olgame.exercises.questions.question import Asked, Key, Question, stands_for
from olgame.exercises.schema import AskSection
from olgame.formulas import Claim, Formula, Letters, Number, Values, arithmetic, read_claim
from olgame.formulas.agreeing import is_near, same, same_or_rounded
from olgame.formulas.arithmetic import in_digits
from olgame.formulas.own_names import read_number, read_symbols, typed_answers
from olgame.formulas.parser import read_answer
from olgame.formulas.prose import Prose, in_signs
from olgame.formulas.samples import Samples, samples_in
from olgame.formulas.tokens import Unreadable, how_to_type
from olgame.play.replies import Block, Text
from olgame.rules.game import Game

_SLOT = re.compile(r"\{\{([^{}]*)\}\}")
_LONGEST_WRITTEN = 200  # bits of a number that is shown in full


class Scope:
    """The names that an author's formulas may use in one variant, and their values."""

    def __init__(
        self, letters: Letters, varied: Mapping[str, Fraction], figures: list[str], game: Values
    ) -> None:
        self.letters, self.varied, self._game = letters.without(varied), varied, game
        for name, meaning in self.letters.meanings.items():
            for taken in meaning.names & varied.keys() & set(figures):
                raise OlgameError(
                    f"[vary]: {taken} would hide the game's {name}; choose another name"
                )
        self.names = tuple(dict.fromkeys([*varied, *figures]))

    def values_for(self, formula: Formula) -> Values:
        known = formula.names & set(self.names)
        return {name: (self.varied if name in self.varied else self._game)[name] for name in known}

    def slots(self, text: str) -> dict[str, Formula]:
        found = _SLOT.findall(text)
        limits.check_count(len(found), limits.OWN_NAMES, "{{…}} in one text")
        return {each: read_answer(each.strip(), self.names, self.letters, False) for each in found}

    def filled(self, text: str) -> Prose:
        """With each {{…}} replaced by its value."""
        formulas = self.slots(text)

        def value(found: re.Match[str]) -> str:
            formula = formulas[found[1]]
            if (number := formula.value(self.values_for(formula))) is None:
                raise Unfit(f"{found[0]} has no value")
            return _set_in(in_full(number), text[: found.start()], text[found.end() :])

        return Prose(_SLOT.sub(value, text), typed=text)


def _set_in(number: str, before: str, after: str) -> str:
    """In brackets, if its neighbours would change its meaning.

    >>> _set_in("3", "$2", "$"), _set_in("-2", "$", " ^ 2$"), _set_in("1/2", "Take ", " of it")
    ('(3)', '(-2)', '1/2')
    """
    gap = r"\s*" if before.count("$") % 2 else ""
    near, far = before[-20:], after[:20]
    if re.search(rf"([0-9]|\}}\}}){gap}$", near) or re.match(rf"{gap}[0-9]", far):
        return f"({number})"
    operator = re.search(r"[\^/]\s*$", near) or re.match(r"\s*[\^/]", far)
    beside = re.search(r"[\w)]$", near) or re.match(rf"{gap}[\w(\\]", far)
    signed = number.startswith("-") and re.search(rf"[-+−*·\w)]{gap}$", near)
    return (
        f"({number})" if signed or ((operator or beside) and re.search("[-/e]", number)) else number
    )


def in_full(number: Number) -> str:
    """
    >>> [in_full(each) for each in (2**40, Fraction(1, 4), Fraction(241, 100), arithmetic.ln(2))]
    ['1099511627776', '1/4', '2.41', '0.693147']
    """
    if not isinstance(number, int | Fraction) or arithmetic.bits(number) > _LONGEST_WRITTEN:
        return arithmetic.written(number)
    is_decimal = number.denominator >= 10 and Fraction(f"{float(number):.6g}") == number
    return (
        f"{float(number):.6g}" if is_decimal and number.denominator.bit_count() > 1 else str(number)
    )


class OwnQuestion(Question):
    what = "own"
    subjects = ("M ≤", "M =")
    hint = ""
    needs_learner = False

    def __init__(self, given: Game, asked: Asked, written: AskSection, scope: Scope) -> None:
        super().__init__(given, asked)
        self.written, self.scope = written, scope
        self.symbols = read_symbols(written.symbols)
        for name in self.symbols.keys() & set(scope.varied):
            raise OlgameError(f"symbols: {name} is in [vary] too")
        self.letters = scope.letters.without(self.symbols)
        with located("answer"):
            names = (*scope.names, *self.symbols)
            typed = typed_answers(written.answer)
            limits.check_count(len(typed), limits.CHOICES, "answers")
            self.answers = [read_answer(each, names, self.letters, False) for each in typed]
        with located("assume"):
            self.premise = (
                read_claim(written.assume, names, self.letters) if written.assume else None
            )
            if self.premise and not self.symbols:
                raise OlgameError("it narrows the values of symbols, and there are none")
        with located("tolerance"):
            self.tolerance = _read_tolerance(written.tolerance)
        for key, text in self._texts():
            with located(key):
                scope.slots(text)

    @property
    def formula(self) -> Formula:
        return self.answers[0]

    def _texts(self) -> list[tuple[str, str]]:
        texts = [(key, getattr(self.written, key)) for key in ("say", "working", "hint")]
        return texts + [("choices", str(choice)) for choice in self.written.choices]

    def work_out(self) -> None:
        """Raise now if anything that it shows has no value."""
        _ = self.key
        for key, text in self._texts():
            with located(key):
                self.scope.filled(text)

    @cached_property
    def with_numbers(self) -> Formula:
        """The author's answer, with this variant's numbers in it."""
        return self._filled(self.formula)

    def _filled(self, formula: Formula) -> Formula:
        known = self.scope.values_for(formula).items()
        return formula.replaced({k: _number(value) for k, value in known if k not in self.symbols})

    def accepts(self, answer: Formula) -> bool:
        return any(self.agrees(answer, self._filled(right)) for right in self.answers)

    def agrees(self, answer: Formula, right: Formula) -> bool:
        given, value = answer.value({}), right.value({})
        if given is None or value is None:
            return False
        if self.tolerance is None:
            return stands_for(answer, value)
        amount, is_share = self.tolerance
        if is_share:
            return is_near(given, value, amount)
        return arithmetic.compare(arithmetic.size(arithmetic.subtract(given, value)), amount) <= 0

    def find_key(self) -> Key:
        if (value := self.with_numbers.value({})) is None:
            raise Unfit(f"answer: {self.with_numbers} has no value")
        return Key(value)

    @property
    def text(self) -> str:
        return self.scope.filled(self.written.say)

    @property
    def nudge(self) -> str:
        return self.scope.filled(self.written.hint)

    def wording(self) -> str:
        """What to type. The question itself is on the sheet."""
        return "Give a number, or a formula for one."

    def working(self) -> list[Block]:
        if self.written.working:
            return [Text(self.scope.filled(self.written.working))]
        formula = self.with_numbers
        return [Text(f"It is {formula} = {self.shown_answer()}.")] if formula.parts else []

    def shown_answer(self) -> str:
        return in_full(self.key.exact)

    def model_answer(self) -> str:
        """The shortest form that is near enough."""
        for text in (self.shown_answer(), arithmetic.in_digits(self.key.exact, 15)):
            with suppress(OlgameError):
                if self.accepts(self.read(text, stored=False)):
                    return text
        return str(self.with_numbers)

    def keys(self) -> dict[str, Any]:
        return dict(msgspec.to_builtins(self.written))

    @property
    def identity(self) -> Hashable:
        """It is the same in a students' copy, and after the author has corrected the answer."""
        asked = self.written.round, self.written.say, repr(self.symbols)
        return *asked, tuple(map(str, self.written.choices))

    @property
    def without_wording(self) -> Hashable:
        """Its answers stand in for its words. A students' copy has none, so it keeps the words."""
        answers = tuple(typed_answers(self.written.answer)) or self.written.say
        return (
            self.written.round,
            answers,
            repr(self.symbols),
            tuple(map(str, self.written.choices)),
        )


class OwnNumber(OwnQuestion):
    def slip_behind(self, answer: Formula) -> str | None:
        return super().slip_behind(answer) if self.tolerance is None else None


class OwnFormula(OwnQuestion):
    @cached_property
    def samples(self) -> Samples:
        if self.premise is None:
            return samples_in(self.symbols, lambda values: True)
        left, right = map(self._filled, (self.premise.left, self.premise.right))
        premise = Claim(left, self.premise.sign, right)
        return samples_in(self.symbols, lambda values: not premise.broken_by(values))

    def check(self) -> None:
        if self.tolerance and self.tolerance[0] and not self.tolerance[1]:
            raise OlgameError('tolerance: for a formula, give a share such as "2%", or 0')

    def find_key(self) -> Key:
        if not self.has_value(self.with_numbers):
            raise Unfit(f"answer: {self.with_numbers} has no value in those ranges")
        return Key(0)

    def wording(self) -> str:
        names = [self.letters.shown(name) for name in self.symbols]
        return f"Give a formula in {listed(names, len(names))}. {how_to_type(names)}".strip()

    def read(self, text: str, stored: bool) -> Formula:
        return read_answer(text, tuple(self.symbols), self.letters, stored)

    def has_value(self, answer: Formula) -> bool:
        return any(answer.value(values) is not None for values in self.samples.everyday)

    def agrees(self, answer: Formula, right: Formula) -> bool:
        if self.tolerance is None:
            return same_or_rounded(answer, right, self.samples)
        return same(answer, right, self.samples, self.tolerance[0])

    def slip_behind(self, answer: Formula) -> str | None:
        for values in self.samples.everyday:
            given, right = answer.value(values), self.with_numbers.value(values)
            if (
                given is not None
                and right is not None
                and not is_near(given, right, Fraction(1, 50))
            ):
                at = [f"{self.letters.shown(n)} = {in_full(values[n])}" for n in self.symbols]  # type: ignore[arg-type]
                both = f"it is {in_digits(right)}, and yours is {in_digits(given)}"
                return f"At {listed(at, len(at))} {both}."
        return None

    def nearness(self, answer: Formula) -> str:
        pairs = [(answer.as_float(v), self.with_numbers.as_float(v)) for v in self.samples.everyday]
        gaps = [
            (given - right, given / right) for given, right in pairs if right and given == given
        ]
        for figures, how in zip(zip(*gaps, strict=True), ("term", "factor"), strict=False):
            if all(math.isclose(each, figures[0], rel_tol=1e-6) for each in figures):
                return f"It has the right form, but a constant {how} is wrong."
        return ""

    def working(self) -> list[Block]:
        return super().working() if self.written.working else []

    def shown_answer(self) -> str:
        typed = typed_answers(self.written.answer)[0]
        return Prose(in_signs(typed)) if self.with_numbers == self.formula else self.model_answer()

    def model_answer(self) -> str:
        return self.letters.shown(self.with_numbers)

    def remark_on(self, right_answer: Formula) -> str:
        return ""


class OwnChoice(OwnQuestion):
    def check(self) -> None:
        count = len(self.written.choices)
        if not 2 <= count <= limits.CHOICES:
            raise OlgameError(f"choices: give from 2 to {limits.CHOICES} of them")
        if self.symbols or self.tolerance:
            raise OlgameError("a question with choices takes no symbols and no tolerance")
        if self.answers and not self.formula.names:
            self.find_key()

    def find_key(self) -> Key:
        key, count = super().find_key(), len(self.written.choices)
        if key.exact not in range(1, count + 1):
            raise Unfit(f"answer: give a choice's number, from 1 to {count}")
        return key

    def wording(self) -> str:
        return "Give the number of your choice."

    def reference(self) -> list[Block]:
        choices = enumerate(self.written.choices, 1)
        return [Text(self.scope.filled(f"{number}. {choice}")) for number, choice in choices]

    def read(self, text: str, stored: bool) -> Formula:
        try:
            return super().read(text, stored)
        except Unreadable:
            count = len(self.written.choices)
            raise MalformedMove(f"give the number of your choice, from 1 to {count}") from None

    def refuse_impossible(self, value: Number) -> None:
        if value not in range(1, len(self.written.choices) + 1):
            raise OlgameError(f"give a number from 1 to {len(self.written.choices)}")

    def working(self) -> list[Block]:
        chosen = self.reference()[int(self.key.value) - 1]
        return [chosen, *(super().working() if self.written.working else [])]

    def slip_behind(self, answer: Formula) -> str | None:
        return None

    def nearness(self, answer: Formula) -> str:
        return ""


def own_question(given: Game, number: int, written: AskSection, scope: Scope) -> OwnQuestion:
    if written.expert is not None:
        raise OlgameError("only a built-in question takes an expert")
    kind = OwnChoice if written.choices else OwnFormula if written.symbols else OwnNumber
    return kind(given, Asked("own", number), written, scope)


def _number(value: Number | float) -> Formula:
    if value != value:  # as η is at β = 0
        return Formula("ln", (Formula("0", number=0),))
    number = arithmetic.as_number(value)
    text = arithmetic.in_digits(number, 15) if isinstance(value, float) else in_full(number)
    return Formula(f"({text})" if re.search("[-/]", text) else text, number=number)


def _read_tolerance(typed: float | str | None) -> tuple[Fraction, bool] | None:
    """An amount, and whether that is a share of the answer."""
    if typed is None:
        return None
    amount = read_number(typed)
    if amount < 0 or ("%" in str(typed) and amount >= 1):
        raise OlgameError(
            f'give a share such as "2%", or an amount such as 0.01, not {quoted(typed)}'
        )
    return amount, "%" in str(typed)
