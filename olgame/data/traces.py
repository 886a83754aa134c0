"""A view's table as Markdown, LaTeX or CSV. Names stay text in each."""

import re
from collections.abc import Callable

from olgame.core.words import printable
from olgame.data.showing import View, written
from olgame.files.latex import latex
from olgame.files.spreadsheet import sheet_text


def _markdown(view: View) -> str:
    def escaped(cell: object) -> str:
        return re.sub(r"[\\`*_\[\]<>$|~&#!]", r"\\\g<0>", printable(written(cell)))

    headings, *rows = ([escaped(cell) for cell in row] for row in view.rows)
    return "".join(f"| {' | '.join(row)} |\n" for row in (headings, ["--:"] * len(headings), *rows))


def _latex(view: View) -> str:
    headings, *rows = (
        " & ".join(f"{{{latex(written(cell))}}}" for cell in row) for row in view.rows
    )
    lines = [
        r"\providecommand{\other}[2]{[U+#2]}% for a letter that pdflatex lacks",
        rf"\begin{{tabular}}{{{'r' * len(view.rows[0])}}}",
        rf"{headings} \\ \hline",
        *(rf"{row} \\" for row in rows),
        r"\end{tabular}",
    ]
    return "\n".join(lines) + "\n"


def _csv(view: View) -> str:
    def cell(value: object) -> object:
        return float(f"{value:.14g}") if isinstance(value, float) else printable(value)

    return sheet_text([*map(cell, row)] for row in view.rows)


WRITERS: dict[str, Callable[[View], str]] = {".md": _markdown, ".tex": _latex, ".csv": _csv}
