"""A formula's text, cut into numbers, names and signs, however they were typed or pasted."""

import math
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from olgame.core import limits
from olgame.core.errors import MalformedMove, quoted

NAMES = ("N", "M", "m", "t", "W", "F", "β", "ε", "η")
_LETTERS = {name: name for name in NAMES} | {"n": "N", "T": "t", "b": "β", "ϵ": "ε", "e": "e"}
# In any letter case. LaTeX's commands are here too, without their backslash.
_WORDS = {
    **{"beta": "β", "epsilon": "ε", "varepsilon": "ε", "eps": "ε", "eta": "η"},
    **dict.fromkeys(("log2", "log₂", "log_2", "log_{2}", "lg"), "log₂"),
    **{name: name for name in ("ln", "exp", "floor", "ceil", "min", "max", "log", "frac")},
    **{"sqrt": "√", "cdot": "·", "times": "·", "\\left": "", "\\right": "", "\\,": "", "$": ""},
    **dict.fromkeys(("<=", "=<", "≤", "⩽", "\\le", "\\leq"), "≤"),
    **dict.fromkeys((">=", "≥", "⩾", "\\ge", "\\geq"), "≥"),
    **{"**": "^", "==": "=", "÷": "/", "⁄": "/", "∕": "/"},
    **dict.fromkeys("-−–", "−"),
    **dict.fromkeys("*×·⋅∙∗", "·"),
    **{sign: sign for sign in "+/^√,<>=()[]{}⌊⌋⌈⌉"},
}
_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?)"
    r"|(?P<fraction>[¼-¾⅐-⅞])"
    r"|(?P<raised>⁻?[⁰¹²³⁴-⁹]+)"
    rf"|\\?(?P<word>(?ai:{'|'.join(map(re.escape, sorted(_WORDS, key=len, reverse=True)))}))"
    rf"|(?P<letter>[{''.join(_LETTERS)}])"
    r"|\s+"
)


class Unreadable(MalformedMove):
    """It says where and why."""

    index, reason = 0, ""


def unreadable(text: str, index: int, reason: str) -> Unreadable:
    where = "at its end" if index >= len(text) else f"at character {index + 1}"
    error = Unreadable(f"{quoted(text)} cannot be read {where}: {reason}")
    error.index, error.reason = index, reason
    return error


class Token(NamedTuple):
    text: str  # in its usual form; "" is the end
    start: int
    spaced: bool = True  # does a space come before it?
    number: float | None = None
    raised: bool = False  # is it a superscript?


def tokens(text: str) -> Iterator[Token]:
    if len(text) > limits.FORMULA:
        raise unreadable(text, limits.FORMULA, f"the limit is {limits.FORMULA} characters")
    index = 0
    while index < len(text):
        found = _TOKEN.match(text, index)
        if not found:
            raise unreadable(text, index, _why_unknown(text, index))
        spaced = text[index - 1 : index].isspace()
        if found["number"] or found["raised"]:
            digits = unicodedata.normalize("NFKC", found[0]).replace("−", "-")
            if math.isinf(float(digits)):
                raise unreadable(text, index, "this number is too large")
            yield Token(digits, index, spaced, float(digits), bool(found["raised"]))
        elif found["fraction"]:
            yield Token(found[0], index, spaced, unicodedata.numeric(found[0]))
        elif found["letter"]:
            yield Token(_LETTERS[found[0]], index, spaced)
        elif found["word"] and (word := _WORDS[found["word"].lower()]):
            yield Token(word, index, spaced)
        index = found.end()
    yield Token("", len(text))


def _why_unknown(text: str, index: int) -> str:
    character = text[index]
    words = re.finditer(r"[^\W\d_]{3,}", text)
    if word := next((each[0] for each in words if each.start() <= index < each.end()), None):
        return f"{quoted(word)} is not known here: use numbers and symbols, as in 1/2"
    if character == "%":
        return "% can only follow a number that stands alone"
    if character.swapcase() in _LETTERS:
        return f"letter case matters: did you mean {character.swapcase()}?"
    if character.isalpha():
        return f"{character} stands for nothing here"
    return f"{character if character.isprintable() else 'this character'} has no meaning here"
