"""The vote: what speaks for 0, and what speaks for 1."""

from functools import partial

from olgame.core.advice import Advice
from olgame.core.errors import LearnerError
from olgame.core.game import Game
from olgame.core.learner import Side
from olgame.play import words
from olgame.play.lines import Line, Span, bar, paragraph
from olgame.tui.widgets.canvas import Canvas


class Vote(Canvas):
    def show_vote(self, game: Game, advice: Advice) -> None:
        try:
            p_one, sides = game.p_one(advice), game.algorithm.sides(game.state, advice)
        except LearnerError:
            self.show_remark("Your learner has failed.")
            return
        title, caption = f"The learner {words.vote(game, p_one)}", ""
        if game.puzzle.hides_coin:
            title = f"Chance it says 1: {p_one:.1%}"
        if sides and not any(side.share for side in sides):
            caption = "nobody votes, so it says 1"
        elif (
            sides
            and abs(sides[0].share - sides[1].share) < 1e-6
            and game.algorithm.ties(game.state, advice)
        ):
            caption = "a tie, and a tie says 1"
        if sides:
            self.caption(title, caption)
            self.show(partial(vote_lines, sides))
        else:
            self.show_remark("It shows no weights.", title)

    def show_remark(self, text: str, title: str = "The vote") -> None:
        self.caption(title)
        self.show(lambda width, _: paragraph(text, width, "dim"))


def vote_lines(sides: tuple[Side, Side], width: int, height: int) -> list[Line]:
    """A bar for each side. The heavier fills the room, and is the longer however close it is."""
    caption_width = max(len(side.caption) for side in sides)
    cells = max(2, width - caption_width - 3)
    most = max(side.share for side in sides) or 1
    lines = []
    for label, (side, style) in enumerate(zip(sides, ("zero", "one"), strict=True)):
        share = side.share / most
        share = share if share > 1 - 1e-12 else min(share, 1 - 0.5 / cells)
        caption = Span(f" {side.caption:<{caption_width}} ")
        lines.append([Span(str(label), f"{style} bold"), caption, Span(bar(share, cells), style)])
    return lines
