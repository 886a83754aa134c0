"""The vote, with what speaks for each label, and the boxes in which a label is chosen."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from textual import events
from textual.binding import Binding
from textual.message import Message
from textual.widget import Widget

from olgame.common.errors import LearnerError
from olgame.exercises import game_words as words
from olgame.play.lines import Line, Span, bar, paragraph, spread
from olgame.rules.advice import UNDECIDED, Advice
from olgame.rules.game import Game
from olgame.rules.learner import Side
from olgame.ui.app.widgets.canvas import Canvas, Lines


class Vote(Canvas):
    @dataclass
    class Turned(Message):
        """The dial was clicked."""

        notch: int

    def on_click(self, event: events.Click) -> None:
        if isinstance(notch := self.target_of(event), int):
            self.post_message(self.Turned(notch))

    def show_vote(self, game: Game, advice: Advice) -> None:
        try:
            p_one, sides = game.p_one(advice), game.algorithm.sides(game.state, advice)
        except LearnerError:
            self.show_remark("Your learner has failed.")
            return
        marks = game.puzzle.panel.marks
        by_weight = game.algorithm.votes_by_weight and not game.algorithm.sees_features
        title, caption = f"The learner {words.vote(game, p_one)}", ""
        if game.puzzle.hides_coin:
            title = f"Chance it says {marks[1]}: {p_one:.1%}"
        if p_one is UNDECIDED:
            caption = "a tie is a mistake"
        elif sides and by_weight and not any(side.share for side in sides):
            caption = f"nobody votes, so it says {marks[round(p_one)]}"
        elif (
            sides
            and abs(sides[0].share - sides[1].share) < 1e-6
            and game.algorithm.ties(game.state, advice)
        ):
            caption = f"a tie, and a tie says {marks[round(p_one)]}"
        if sides:
            self.caption(title, caption)
            self.show(partial(vote_lines, sides, marks))
        else:
            self.show_remark("It shows no weights.", title)


def vote_lines(
    sides: tuple[Side, Side], marks: Sequence[str], width: int, height: int
) -> list[Line]:
    """A bar for each side. The heavier fills the room, and is the longer however close it is."""
    caption_width = max(len(side.caption) for side in sides)
    mark_width = max(map(len, marks))
    cells = max(2, width - caption_width - mark_width - 2)
    most = max(side.share for side in sides) or 1
    lines = []
    for label, (side, style) in enumerate(zip(sides, ("zero", "one"), strict=True)):
        share = side.share / most
        share = share if share > 1 - 1e-12 else min(share, 1 - 0.5 / cells)
        caption = Span(f" {side.caption:<{caption_width}} ")
        mark = Span(marks[label].rjust(mark_width), f"{style} bold")
        lines.append([mark, caption, Span(bar(share, cells), style)])
    return lines


def dial_lines(
    notch: int, steps: int, labels: Sequence[str], width: int, height: int
) -> list[Line]:
    cells = max(2, width - 4)
    marks = {round(each * (cells - 1) / steps) for each in range(steps + 1)} if steps <= 12 else ()
    track = []
    for cell in range(cells):
        target = round(cell * steps / (cells - 1))
        if cell == round(notch * (cells - 1) / steps):
            track.append(Span("●", "learner bold", notch))
        else:
            track.append(Span("┼" if cell in marks else "─", "faint", target))
    ends = [Span(f"always {labels[0]}", "zero")], [Span(f"always {labels[1]}", "one")]
    return [[Span("0 ", "zero bold"), *track, Span(" 1", "one bold")], spread(*ends, width)]


class Choice(Lines, can_focus=True):
    BINDINGS = [Binding("enter", "choose", show=False)]  # noqa: RUF012
    FOCUS_ON_CLICK = False  # or the next Enter would choose it again, whatever had been set since

    @dataclass
    class Chosen(Message):
        label: str

    def __init__(self, label: str, id: str) -> None:
        super().__init__(id=id, classes="box")
        self.label = label

    def offer(self, title: str, texts: Sequence[str], subtitle: str = "", look: str = "") -> None:
        """`look` is "illegal", "idle" or nothing."""
        self.caption(title, subtitle)
        self.set_class(look == "illegal", "illegal")
        tone = "dim" if look in ("illegal", "idle") else ""
        self.show(
            lambda width, _: [line for text in texts for line in paragraph(text, width, tone)]
        )

    def grow(self, rows: int) -> None:
        """With its neighbour."""
        assert isinstance(self.parent, Widget)
        self.parent.styles.min_height = self.outer_size.height + rows

    def action_choose(self) -> None:
        self.post_message(self.Chosen(self.label))

    def on_click(self, event: events.Click) -> None:
        if event.chain == 1:  # a double click is meant as one choice
            self.action_choose()
