"""Reading a formula. Where people mean two things by the same text, it asks for brackets.

sum      product, joined by + and −
product  power, joined by ·, / or nothing
power    a sign and a power; or an atom, perhaps with ^ and a power
atom     a number, a name, a sum in brackets, or a function and an atom
"""

import math
import re
from collections.abc import Collection

from olgame.core.formulas.tokens import NAMES, Token, Unreadable, tokens, unreadable
from olgame.core.formulas.tree import FUNCTIONS, Formula
from olgame.core.words import listed

_CLOSERS = {"(": ")", "[": "]", "{": "}", "⌊": "⌋", "⌈": "⌉"}
_ROUNDINGS = {"⌊": "floor", "⌈": "ceil"}
_STARTERS = {*NAMES, *FUNCTIONS, *_CLOSERS, "e", "log", "frac"}
_COMPARISONS = ("≤", "≥", "<", ">", "=")
_DEEPEST = 40
_LONE_NUMBER = re.compile(r"\s*([-−]?[0-9]{1,20}(?:[.,][0-9]{1,20})?)\s?(%?)\s*")


def read_formula(text: str, names: Collection[str] = NAMES) -> Formula:
    """
    >>> print(read_formula("2.41(m + log2 N)"), read_formula("N e^(-eps M)"), read_formula("0,75"))
    2.41·(m + log₂(N)) N·e^(−ε·M) 0.75
    """
    if (lone := _LONE_NUMBER.fullmatch(text)) and ("," in text or lone[2]):
        if re.fullmatch(r"[-−]?[1-9][0-9]{0,2},[0-9]{3}", lone[1]):
            reason = "write thousands without a comma, or decimals with a point"
            raise unreadable(text, text.index(","), reason)
        text = lone[1].replace(",", ".") + ("/100" if lone[2] else "")
    parser = _Parser(text, names)
    formula = parser.sum()
    if parser.next.text in _COMPARISONS:
        raise parser.refusal("give only the formula, with nothing to compare it to")
    parser.finish()
    return formula


def read_comparison(text: str, names: Collection[str] = NAMES) -> tuple[Formula, str, Formula]:
    parser = _Parser(text, names)
    left = parser.sum()
    if parser.next.text not in _COMPARISONS:
        parser.finish()
        raise parser.refusal("a claim compares two formulas, as in M <= 2m + log2 N")
    sign, right = parser.take().text, parser.sum()
    if parser.next.text in _COMPARISONS:
        raise parser.refusal("a claim has only one comparison")
    parser.finish()
    return left, sign, right


class _Parser:
    def __init__(self, text: str, names: Collection[str]) -> None:
        self.text, self.names, self.depth = text, names, 0
        self.tokens = list(tokens(text))[::-1]
        self.last = Token("", 0)

    @property
    def next(self) -> Token:
        return self.tokens[-1]

    def take(self) -> Token:
        self.last = self.tokens.pop()
        return self.last

    def refusal(self, reason: str) -> Unreadable:
        return unreadable(self.text, self.next.start, reason)

    def finish(self, closer: str = "") -> None:
        if self.next.text == closer:
            return
        if self.next.text == ",":
            raise self.refusal("inside a formula, write decimals with a point")
        if closer:
            raise self.refusal(f"{closer} is missing")
        raise self.refusal(f"this {self.next.text} closes nothing")

    @property
    def factor_follows(self) -> bool:
        return self.next.number is not None or self.next.text in _STARTERS

    def sum(self) -> Formula:
        formula = self.product()
        while self.next.text in ("+", "−"):
            formula = Formula(self.take().text, (formula, self.product()))
        return formula

    def product(self) -> Formula:
        if self.next.text == "−":
            self.take()
            return Formula("minus", (self._product(),))
        return self._product()

    def _product(self) -> Formula:
        formula, sign = self.power(), ""
        while self.next.text in ("·", "/") or self.factor_follows:
            if not self.factor_follows:
                sign = self.take().text
            elif sign == "/":
                raise self.refusal("is this under the / or not? Write (1/2)m or 1/(2m)")
            elif self.next.number is not None and (
                self.last.number is not None or not self.next.spaced
            ):
                raise self.refusal("a sign is missing before this number")
            formula = Formula(sign or "·", (formula, self.power()))
        return formula

    def power(self) -> Formula:
        self.depth += 1
        if self.depth > _DEEPEST:
            raise self.refusal("it is nested too deeply")
        if self.next.text in ("+", "−"):
            negative, formula = self.take().text == "−", self.power()
            formula = Formula("minus", (formula,)) if negative else formula
        else:
            formula = self._raised(self.atom())
        self.depth -= 1
        return formula

    def _raised(self, base: Formula) -> Formula:
        if self.next.raised:
            digits, number = self.take().text.lstrip("-"), self.last.number or 0
            exponent = Formula(digits, number=abs(number))
            return Formula("^", (base, Formula("minus", (exponent,)) if number < 0 else exponent))
        if self.next.text != "^":
            return base
        self.take()
        first, exponent = self.next.text, self.power()
        runs_on = not self.next.spaced and first not in _CLOSERS and self.next.text not in _CLOSERS
        if self.factor_follows and (first == "−" or runs_on):
            raise self.refusal("is this in the exponent or not? Use brackets, as in e^(-εF)")
        return Formula("^", (base, exponent))

    def atom(self) -> Formula:
        text, number = self.next.text, self.next.number
        if text in NAMES and text not in self.names:
            allowed = [name for name in NAMES if name in self.names]
            use = f"use only {listed(allowed, len(NAMES))}" if allowed else "give a number"
            raise self.refusal(f"{text} has no place here: {use}")
        if text == "log":
            raise self.refusal("log can mean two things: say ln or log2")
        if not self.factor_follows or self.next.raised:
            raise self.refusal("a number, a name or a bracket should come here")
        self.take()
        if text in _CLOSERS:
            (inside,) = self._bracketed(text, several=False)
            return Formula(_ROUNDINGS[text], (inside,)) if text in _ROUNDINGS else inside
        if text == "frac":
            return Formula("/", (self._braced(), self._braced()))
        if text in FUNCTIONS:
            return Formula(text, self._arguments(text))
        return Formula(text, number=math.e if text == "e" else number)

    def _bracketed(self, opener: str, several: bool) -> tuple[Formula, ...]:
        parts = [self.sum()]
        while several and self.next.text == ",":
            self.take()
            parts.append(self.sum())
        if several and len(parts) == 1:
            raise self.refusal("give two formulas or more, with commas between")
        self.finish(_CLOSERS[opener])
        self.take()
        return tuple(parts)

    def _braced(self) -> Formula:
        if self.next.text != "{":
            raise self.refusal("write it as \\frac{a}{b}")
        return self.atom()

    def _arguments(self, function: str) -> tuple[Formula, ...]:
        several = function in ("min", "max")
        if self.next.text in ("(", "[", "{"):
            return self._bracketed(self.take().text, several)
        if several or not (self.next.text in (*NAMES, "e") or self.next.number is not None):
            raise self.refusal(f"put brackets around what {function} applies to")
        argument = self.atom()
        runs_on = self.factor_follows and not self.next.spaced and self.next.text not in _CLOSERS
        # Nobody means ln 1, which is 0, by ln 1/β.
        if runs_on or self.next.text == "^" or (argument.number == 1 and self.next.text == "/"):
            raise self.refusal(f"is this inside the {function} or not? Use brackets")
        return (argument,)
