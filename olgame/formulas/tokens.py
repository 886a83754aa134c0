"""A formula's text, cut into numbers, names and signs, however they were typed or pasted."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from olgame.common import limits
from olgame.common.errors import MalformedMove, quoted
from olgame.common.words import read_fraction
from olgame.formulas.arithmetic import Number

NAMES = ("N", "M", "m", "t", "W", "F", "β", "ε", "η")
_LETTERS = {name: name for name in NAMES} | {"n": "N", "T": "t", "b": "β", "ϵ": "ε", "e": "e"}
# In any letter case. LaTeX's commands are here too, and most may be typed without the backslash.
_WORDS = {
    **{"beta": "β", "epsilon": "ε", "varepsilon": "ε", "eps": "ε", "eta": "η"},
    **dict.fromkeys(("log2", "log₂", "log_2", "log_{2}", "lg"), "log₂"),
    **dict.fromkeys(("log10", "log₁₀", "log_10"), "log₁₀"),
    **{name: name for name in ("ln", "exp", "floor", "ceil", "min", "max", "log", "log_")},
    **{"before": "before", "if": "if", "choose": "choose", "\\binom": "binom"},
    **dict.fromkeys(("frac", "\\tfrac", "\\dfrac", "\\nicefrac"), "frac"),
    **{"sqrt": "√", "cdot": "·", "times": "·", "\\div": "/", "\\lt": "<", "\\gt": ">"},
    **{"\\lfloor": "⌊", "\\rfloor": "⌋", "\\lceil": "⌈", "\\rceil": "⌉", "\\{": "{", "\\}": "}"},
    **dict.fromkeys(("<=", "=<", "≤", "⩽", "≦", "\\le", "\\leq", "\\leqq", "\\leqslant"), "≤"),
    **dict.fromkeys((">=", "≥", "⩾", "≧", "\\ge", "\\geq", "\\geqq", "\\geqslant"), "≥"),
    **dict.fromkeys(("!=", "≠", "\\ne", "\\neq"), "≠"),
    **{"**": "^", "==": "=", "÷": "/", "⁄": "/", "∕": "/"},
    **dict.fromkeys("-−–", "−"),
    **dict.fromkeys("*×·⋅∙∗", "·"),
    **{sign: sign for sign in "+/^√,<>=()[]{}⌊⌋⌈⌉"},
}
_GREEK = {
    unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda"): letter
    for letter in "αβγδεζηθικλμνξπρστυφχψω"
}
_GREEK |= {word.title(): letter.upper() for word, letter in _GREEK.items()}
_GREEK |= {"eps": "ε", "varepsilon": "ε", "varphi": "φ", "ell": "ℓ"}
SPELLED_GREEK = rf"\\?(?<![A-Za-z])(?:{'|'.join(sorted(_GREEK, key=len, reverse=True))})(?![a-z])"
_FONT = r"\\(?:math(?:rm|bb|bf|it|sf|cal)|operatorname\*?|text(?:rm)?)"
# These change only how a formula looks. Each is read as spaces, so that no character moves.
_LOOKS = re.compile(
    rf"{_FONT}\s*\{{\s*\\?(?P<inside>[A-Za-z]+)\s*\}}|{_FONT}"
    r"|\\(?i:left|right|bigg?[lrm]?|q?quad|displaystyle|textstyle)(?![a-z]{3})"
    r"|\\(?:begin|end)\{(?:equation|align)\*?\}|\\[][(),;:! \\]|[$&~]"
    r"|(?<=[^0-9\s])\s*[.,](?=(?:\s|\$|\\[])])*\Z)|,(?=(?:\s|\$|\\[])])*\Z)"  # a sentence's end
)
# Inside TOML's double quotes, \beta and \times begin with a control character.
_ESCAPES = {"\b": "b", "\f": "f", "\t": "t", "\r": "r", "\n": "n"}
_ESCAPED = re.compile(
    r"[\b\f](?=[a-z])|\t(?=imes|ext|frac|heta|au)|\r(?=ight|floor|ceil|ho)|\n(?=eq)"
)
_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?)"
    r"|(?P<fraction>[¼-¾⅐-⅞])"
    r"|(?P<raised>⁻?[⁰¹²³⁴-⁹]+)"
    r"|(?P<expectation>\\?E(?=\s*[\[(])|𝔼)"
    rf"|\\?(?P<word>(?ai:{'|'.join(map(re.escape, sorted(_WORDS, key=len, reverse=True)))}))"
    rf"|(?P<letter>[{''.join(_LETTERS)}])"
    r"|\s+"
)
# Lecture notes write M^{(T)} and W_t for figures after the latest round, and m_i or m^* for m.
_LATEST = r"_[tT]|_\{[tT]\}|\^\([tT]\)|\^\{\([tT]\)\}"
_INDICES = {
    **dict.fromkeys("MWF", re.compile(_LATEST)),
    **dict.fromkeys("βεη", re.compile(r"_[tT]|_\{[tT]\}")),
    "m": re.compile(rf"(?:{_LATEST}|_i|_\{{i\}}|\^\*|\^\{{\*\}})+"),
}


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
    number: Number | None = None
    raised: bool = False  # is it a superscript?
    own: bool = False  # is it a name that a file has brought?


def in_greek(name: str) -> str:
    """
    >>> in_greek(r"\\Phi_t"), in_greek("| C|"), in_greek("eta'")
    ('Φ_t', '|C|', 'η′')
    """
    spelled = re.sub(SPELLED_GREEK, lambda found: _GREEK[found[0].lstrip("\\")], name)
    plain = re.sub(r"\s|\^|(?<=[\^_])\{(?=[\w*]+\}$)", "", spelled).replace("'", "′")
    return plain if "{" in plain else plain.removesuffix("}")


@lru_cache(maxsize=64)
def pattern_of(names: frozenset[str]) -> re.Pattern[str] | None:
    """It matches any of these names, the longest first. A Greek letter may be spelled out."""

    def ways_to_type(character: str) -> str:
        words = [rf"\\?{word}" for word, letter in _GREEK.items() if letter == character]
        signs = {"′": "['′]", "|": r"\|\s*|\s+\|", "*": r"\^\{\*\}|\^?\*"}
        return f"(?:{'|'.join([*words, signs.get(character, re.escape(character))])})"

    forms = ["".join(map(ways_to_type, name)) for name in sorted(names, key=len, reverse=True)]
    forms[:0] = [
        re.escape(name.replace("_", "_{") + "}") for name in names if "_" in name.strip("_")
    ]
    return re.compile("|".join(forms)) if forms else None


def tokens(typed: str, own_names: re.Pattern[str] | None = None) -> Iterator[Token]:
    """An own name comes before anything else that is no longer than it."""
    if len(typed) > limits.FORMULA:
        raise unreadable(typed, limits.FORMULA, f"the limit is {limits.FORMULA} characters")
    typed = _ESCAPED.sub(lambda found: "\\" + _ESCAPES[found[0]], typed)
    text = _LOOKS.sub(lambda found: (found["inside"] or "").rjust(len(found[0])), typed)
    index = 0
    while index < len(text):
        found = _TOKEN.match(text, index)
        spaced = text[index - 1 : index].isspace()
        own = own_names.match(text, index) if own_names and not text[index].isspace() else None
        if own and own.end() >= (found.end() if found else 0):
            yield Token(in_greek(own[0]), index, spaced, own=True)
            index = (_INDICES["η"].match(text, own.end()) or own).end()
            continue
        if not found:
            raise unreadable(typed, index, _why_unknown(text, index))
        end = found.end()
        if found["number"] or found["raised"]:
            digits = unicodedata.normalize("NFKC", found[0]).replace("−", "-")
            if math.isinf(float(digits)) or re.search(r"[eE][-+]?[0-9]{9}", digits):
                raise unreadable(typed, index, "this number is too large or too small")
            yield Token(digits, index, spaced, _number(digits), bool(found["raised"]))
        elif found["fraction"]:
            share = Fraction(unicodedata.numeric(found[0])).limit_denominator(10)
            yield Token(found[0], index, spaced, share)
        elif found["expectation"]:
            yield Token("E", index, spaced)
        elif found["letter"] or found["word"]:
            word = _LETTERS[found[0]] if found["letter"] else _WORDS[found["word"].lower()]
            yield Token(word, index, spaced)
            if word in _INDICES and (indexed := _INDICES[word].match(text, end)):
                end = indexed.end()
        index = end
    yield Token("", len(text))


def _number(digits: str) -> Number:
    exact = read_fraction(digits)
    return Decimal(digits) if exact is None else exact


def _why_unknown(text: str, index: int) -> str:
    character = text[index]
    if command := re.match(r"\\[A-Za-z]+", text[index:]):
        return f"the LaTeX command {command[0]} is not known here"
    words = re.finditer(r"[^\W\d_]{3,}", text)
    if word := next((each[0] for each in words if each.start() <= index < each.end()), None):
        return f"{quoted(word)} is not known here: use numbers and symbols, as in 1/2"
    if character == "%":
        return "% can only follow a number that stands alone"
    if character == "_" and index:
        return "each letter stands for its value after the latest round, so leave out the subscript"
    if re.match(r"E\s*[-+−]?\s*[0-9]", text[index:]):
        return "write a power of ten with no spaces, as in 9.39E+1"
    if character.swapcase() in _LETTERS:
        return f"letter case matters: did you mean {character.swapcase()}?"
    if character.isalpha():
        return f"{character} cannot be used in this formula"
    return f"{character if character.isprintable() else 'this character'} has no meaning here"


def is_word(name: str) -> bool:
    return name.lower() in _WORDS


def how_to_type(names: Sequence[str]) -> str:
    """
    >>> how_to_type(["N", "β", "ε"]), how_to_type(["Φ", "η"])
    ('Type b for β, and eps for ε.', 'Type Phi for Φ, and eta for η.')
    """
    words = {letter: word for word, letter in reversed(_GREEK.items())} | {"β": "b", "ε": "eps"}
    words |= {"β": "beta"} if "b" in names else {}
    ways = [f"{words[name]} for {name}" for name in names if name in words][:3]
    return f"Type {', and '.join(filter(None, [', '.join(ways[:-1]), ways[-1]]))}." if ways else ""


def has_unknown_commands(text: str) -> bool:
    """So that \\leftarrow is not read as \\le and some letters."""
    commands = re.findall(r"\\([A-Za-z]+)", _LOOKS.sub(" ", text))
    return not all(is_word(each) or is_word(f"\\{each}") or each in _GREEK for each in commands)
