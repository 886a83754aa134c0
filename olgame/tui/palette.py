"""The two themes. They are RGB, because an ANSI theme turns black on black under NO_COLOR."""

from functools import cache

from rich.style import Style
from textual.theme import Theme

# name: (dark, light)
_COLOURS = {
    "background": ("#14171f", "#fbfaf6"),
    "surface": ("#1c212c", "#f0eee6"),
    "highlight": ("#2e364a", "#e2e0d2"),
    "text": ("#dfe3ec", "#23262e"),
    "dim": ("#8c95a8", "#666b78"),
    "faint": ("#596277", "#a3a6ae"),
    "accent": ("#f5c359", "#955f00"),
    "zero": ("#6cb6ff", "#1460b8"),
    "one": ("#ffa56b", "#b04a00"),
    "good": ("#72d69a", "#17733d"),
    "bad": ("#ff7b86", "#c01f35"),
    "learner": ("#cfa2ff", "#7134bd"),
    "bound": ("#5fd7d7", "#00707a"),
    "weight": ("#9db0d6", "#5a6f9c"),
}


def _colour(name: str, dark: bool) -> str:
    return _COLOURS[name][not dark]


def theme(dark: bool) -> Theme:
    return Theme(
        name="olgame-dark" if dark else "olgame-light",
        dark=dark,
        primary=_colour("zero", dark),
        secondary=_colour("learner", dark),
        accent=_colour("accent", dark),
        warning=_colour("accent", dark),
        success=_colour("good", dark),
        error=_colour("bad", dark),
        foreground=_colour("text", dark),
        background=_colour("background", dark),
        surface=_colour("surface", dark),
        panel=_colour("highlight", dark),
    )


@cache
def style(names: str, dark: bool, base: Style) -> Style:
    """The style for a span's names, such as "accent bold"."""
    special = {
        "bold": Style(bold=True),
        "now": Style(bgcolor=_colour("highlight", dark)),
        "key": Style(color=_colour("accent", dark), bold=True),
        "expert": Style(color=_colour("good", dark)),
        "wrong": Style(color=_colour("bad", dark), underline=True),
    }
    parts = [special.get(name) or Style(color=_colour(name, dark)) for name in names.split()]
    return Style.chain(base, *parts)
