"""The blocks of play's pages, as Textual's widgets."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static

from olgame.common.words import is_drawing
from olgame.play.lines import Line, Span, beside, paragraph
from olgame.play.replies import Block, Figure, Table, Term, Terms, Text
from olgame.ui.app import palette
from olgame.ui.app.widgets.canvas import Canvas

_LONGEST_TEXT = 20_000
_ITEM = re.compile(r"[0-9]\. |[✓✗●] +")
_TONES = {"Upper": "bound", "Lower": "expert", "So": "accent"}


def block_widget(block: Block, dark: bool) -> Widget:
    if isinstance(block, Figure):
        canvas = Canvas(block.draw)
        canvas.styles.height = block.height
        return canvas
    if isinstance(block, Table):
        from olgame.ui.app.widgets.table import BlockTable  # it would slow the first frame

        return BlockTable(block, dark)
    if isinstance(block, Terms):
        return _Terms(block.lines)
    return Static(text_content([block], dark))


def text_content(texts: Sequence[Text], dark: bool) -> Content:
    """A blank line starts a new paragraph. A single line break is a space, unless it indents."""
    lines = []
    for text, tone in texts:
        text = text[:_LONGEST_TEXT].replace("\r\n", "\n")
        parts = text.split("\n") if text.startswith(" ") else _paragraphs(text)
        lines += [[Span(part, tone)] for part in parts]
    return palette.content(lines, dark)


def _paragraphs(text: str) -> list[str]:
    spaced: list[str] = []
    for part in text.strip().split("\n\n"):
        spaced += [*part.split("\n"), ""] if is_drawing(part) else [part.strip(), ""]
    return spaced[:-1]


def terms_lines(terms: Sequence[Term], width: int) -> list[Line]:
    """The names in a column, and beside each its claim and then its reason."""
    indent = min(15, max(len(term.name) for term in terms)) + 1
    lines: list[Line] = []
    for name, claim, why, holds in terms:
        tone = _TONES.get(name, "learner" if claim else "") if holds else "bad"
        claim = claim if holds or name == "So" else f"{claim}  × does not follow"
        right = paragraph(claim, width - indent, tone) + paragraph(why, width - indent)
        lines += beside(paragraph(name, indent - 1, f"{tone} bold"), indent, right)
    return lines


class _Terms(Canvas):
    def __init__(self, terms: Sequence[Term]) -> None:
        super().__init__(lambda width, _: terms_lines(terms, width))
        self.terms, self.styles.height = terms, "auto"

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(terms_lines(self.terms, max(width, 16)))


class Blocks(Canvas):
    """Blocks that change with every key, drawn as lines so that nothing has to be mounted."""

    @dataclass
    class Clicked(Message):
        target: object

    def __init__(self) -> None:
        super().__init__()
        self.blocks: Sequence[Block] = ()
        self.styles.height = "auto"

    def show_blocks(self, blocks: Sequence[Block]) -> None:
        self.blocks, rows = blocks, len(self._lines)
        self.show(lambda width, _: block_lines(blocks, width))
        if len(self._lines) != rows or not rows:
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(block_lines(self.blocks, max(width, 16)))

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Clicked(self.target_of(event)))


def block_lines(blocks: Sequence[Block], width: int) -> list[Line]:
    lines: list[Line] = []
    for block in blocks:
        if isinstance(block, Figure):
            lines += block.draw(width, block.height)
        elif isinstance(block, Table):
            lines += _table_lines(block, width)
        elif isinstance(block, Terms):
            lines += terms_lines(block.lines, width)
        elif item := _ITEM.match(block.text):  # it hangs from its number or mark
            text = paragraph(block.text[item.end() :], width - item.end(), block.tone)
            lines += beside([[Span(item[0], block.tone)]], item.end(), text)
        else:
            lines += paragraph(block.text, width, block.tone)
    return lines


def _table_lines(table: Table, width: int) -> list[Line]:
    rows = [table.headings, *table.rows]
    sizes = [max(map(len, column)) for column in zip(*rows, strict=True)]
    gap, lines = "  " if sum(sizes) + 2 * len(sizes) <= width else " ", []
    for row, tone in zip_longest(rows, ["dim", *table.tones]):
        cells = zip(row, sizes, strict=True)
        texts = [t.ljust(s) if n in table.left else t.rjust(s) for n, (t, s) in enumerate(cells)]
        lines.append([Span(gap.join(texts).rstrip(), tone or "")])
    return lines
