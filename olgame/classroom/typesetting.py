"""A worksheet as HTML or LaTeX. Every value goes through an escape, so users' text stays text."""

from collections.abc import Sequence

import jinja2

from olgame.classroom.paper import Section
from olgame.core.words import printable
from olgame.files.latex import latex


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
