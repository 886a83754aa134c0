"""Lines of styled text. Nothing here is ever read as markup."""

import re
import textwrap
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size

from olgame.common.words import is_drawing, printable

_SIGN = re.compile(" ([≤≥=<>+−]) ")
_AT_A_LOGARITHM = re.compile(r"(?<=\bln) |(?<=log₂) |(?<=[0-9]) (?=ln |log₂ )")


class Span(NamedTuple):
    text: str
    style: str = ""  # names from the palette, with spaces between
    target: object = None  # what a click on it points at


Line = list[Span]


def fit(text: str, width: int) -> str:
    """Exactly `width` cells: padded, or cut with an ellipsis."""
    text = printable(text)
    if cell_len(text) > width > 0:
        return set_cell_size(text, width - 1) + "…"
    return set_cell_size(text, max(width, 0))


def length(line: Line) -> int:
    return sum(cell_len(span.text) for span in line)


def plain(line: Line) -> str:
    return printable("".join(span.text for span in line)).rstrip()


def clipped(line: Line, width: int) -> Line:
    kept: Line = []
    for span in line:
        size = cell_len(span.text)
        if size > width:
            return [*kept, span._replace(text=fit(span.text, width))]
        kept.append(span)
        width -= size
    return kept


def spread(left: Line, right: Line, width: int) -> Line:
    """`left` and `right` at either end of a line. It is `left` that gives way."""
    room = width - length(right)
    left = clipped(left, room - 1)
    return [*left, Span(" " * (room - length(left))), *right]


def spread_whole(left: Line, right: Line, width: int) -> list[Line]:
    """As `spread`, but what does not fit goes on to another line."""
    if length(left) + length(right) < width:
        return [spread(left, right, width)]
    lines = [left] if length(left) <= width else paragraph(plain(left), width, left[-1].style)
    if length(lines[-1]) + length(right) >= width and length(right):
        lines.append([])
    return [*lines[:-1], spread(lines[-1], right, width)] if length(right) else lines


def paragraph(text: str, width: int, style: str = "") -> list[Line]:
    """Wrapped text. A blank line starts a new paragraph, and a single line break is a space."""
    lines: list[Line] = []
    width = max(width, 2)
    for block in text[:20_000].replace("\r\n", "\n").strip().split("\n\n"):
        wrapped = []
        for part in map(printable, block.split("\n") if is_drawing(block) else [block.strip()]):
            is_drawn = part.startswith(" ")
            wrapped += [part] if is_drawn else _wrapped(part, width)
        lines += [[Span(part, style)] for line in wrapped for part in chop_cells(line, width)]
        lines.append([])
    return lines[:-1]


def _wrapped(text: str, width: int) -> list[str]:
    """A formula stays on one line, if it is short.

    >>> _wrapped("so now w·x ≤ d holds", 11)
    ['so now', 'w·x ≤ d', 'holds']
    >>> _wrapped("it is near 8 ln N", 14)
    ['it is near', '8 ln N']
    """
    words = _AT_A_LOGARITHM.sub("\xa0", _SIGN.sub("\xa0\\1\xa0", text)).split(" ")
    joined = " ".join(w if len(w) <= width // 2 + 2 else w.replace("\xa0", " ") for w in words)
    lines = textwrap.wrap(joined, width, break_on_hyphens=False)
    return [line.replace("\xa0", " ") for line in lines]


def beside(left: list[Line], width: int, right: list[Line]) -> list[Line]:
    height = max(len(left), len(right))
    left, right = ([*side, *[[]] * (height - len(side))] for side in (left, right))
    pairs = zip((clipped(line, width) for line in left), right, strict=True)
    return [[*a, Span(" " * (width - length(a))), *b] for a, b in pairs]


def bar(share: float, width: int) -> str:
    """A bar to half a cell, which does not touch the next row's. Anything above 0 shows."""
    whole, half = divmod(max(round(min(share, 1) * width * 2), share > 0), 2)
    return ("■" * whole + "▪" * half).ljust(width)


def level(share: float) -> str:
    """A share between 0 and 1 in one cell."""
    return "▁▂▃▄▅▆▇"[max(0, min(6, round(share * 8) - 1))]


def window(count: int, focus: int, size: int, lead: float = 0.5) -> range:
    """At most `size` of `count` things, with `focus` about `lead` of the way along."""
    size = max(1, size)
    start = max(0, min(focus - int(size * lead), count - size))
    return range(start, min(count, start + size))
