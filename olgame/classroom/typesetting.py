"""A worksheet as HTML or LaTeX. Every value goes through an escape, so users' text stays text."""

import unicodedata
from collections.abc import Sequence

import jinja2

from olgame.classroom.paper import Section
from olgame.core.words import printable

_TEXT = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    **{"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\textquotedbl{}"},
    **{"[": "{[}", "]": "{]}", "*": "{*}", "-": "-{}", "`": r"\textasciigrave{}", "\xa0": "~"},
    **{",": ",{}", "'": "'{}"},
    **{"…": r"\ldots{}", "–": "--", "—": "---", "‘": "{}`", "’": "'", "“": "{}``", "”": "''"},
    **{"€": r"\texteuro{}", "─": "-{}", "│": r"\textbar{}", "┬": "+", "└": "+", "━": "="},
}
_MATHS = {
    **{"≤": r"\le", "≥": r"\ge", "≠": r"\ne", "≈": r"\approx", "−": "-", "×": r"\times"},
    **{"·": r"\cdot", "√": r"\surd", "⌊": r"\lfloor", "⌋": r"\rfloor", "⌈": r"\lceil"},
    **{"⌉": r"\rceil", "→": r"\to", "←": r"\leftarrow", "↑": r"\uparrow", "↓": r"\downarrow"},
    **{
        "∞": r"\infty",
        "∈": r"\in",
        "★": r"\star",
        "○": r"\circ",
        "ε": r"\varepsilon",
        "ο": "o",
        "⁻": "^{-}",
    },
    **{"λ": r"\lambda", "Λ": r"\Lambda", "ς": r"\varsigma"},
    **{c: f"\\{unicodedata.name(c).split()[-1].lower()}" for c in "αβγδζηθικμνξπρστυφχψω"},
    **{c: f"\\{unicodedata.name(c).split()[-1].title()}" for c in "ΓΔΘΞΠΣΦΨΩ"},
    **{c: f"_{{{unicodedata.digit(c)}}}" for c in "₀₁₂₃₄₅₆₇₈₉"},
    **{c: f"^{{{unicodedata.digit(c)}}}" for c in "⁰¹²³⁴⁵⁶⁷⁸⁹"},
}
_NOT_IN_PDFLATEX = "ĦħĸĿŀŉŦŧſ"  # of the Latin letters up to U+017F


def latex(value: object) -> str:
    """
    >>> print(latex("50% of β ≤ $x_1, for Zoë and 李"))
    50\\% of \\ensuremath{\\beta} \\ensuremath{\\le} \\$x\\_1,{} for Zoë and \\other{李}{674E}
    """
    text = unicodedata.normalize("NFC", printable(value))
    return "".join(map(_character, text))


def _character(character: str) -> str:
    if character in _MATHS:
        return f"\\ensuremath{{{_MATHS[character]}}}"
    if character in _TEXT or (character <= "\u017f" and character not in _NOT_IN_PDFLATEX):
        return _TEXT.get(character, character)
    return f"\\other{{{character}}}{{{ord(character):04X}}}"


def worksheet(suffix: str, title: str, student: str, key: bool, sections: Sequence[Section]) -> str:
    loader = jinja2.PackageLoader("olgame.classroom")
    if suffix == ".tex":
        environment = jinja2.Environment(
            *("<%", "%>", "<<", ">>", "<#", "#>"), loader=loader, finalize=latex
        )
    else:
        environment = jinja2.Environment(loader=loader, autoescape=True, finalize=printable)
    environment.trim_blocks = environment.lstrip_blocks = environment.keep_trailing_newline = True
    template = environment.get_template(f"worksheet{suffix}")
    return template.render(title=title, student=student, key=key, sections=sections)
