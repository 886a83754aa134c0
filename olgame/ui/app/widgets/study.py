"""What a game's screen can add: the live proof, the pseudocode and the rounds so far."""

from dataclasses import dataclass
from functools import partial

from textual.containers import Vertical
from textual.message import Message
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from olgame.common.errors import LearnerError
from olgame.common.words import points
from olgame.exercises import game_words as words
from olgame.exercises.adversary.live_proof import bounds_figure, letters, live_lines, without_proof
from olgame.exercises.adversary.score_chart import bound_title
from olgame.exercises.adversary.session import AdversarySession
from olgame.play.glossary import pseudocode
from olgame.play.lines import Line, Span, paragraph, spread
from olgame.rules.game import Game, Step
from olgame.rules.panels import Offer
from olgame.ui.app import palette
from olgame.ui.app.widgets.blocks import terms_lines
from olgame.ui.app.widgets.canvas import Canvas, Captioned, Frame, Lines
from olgame.ui.app.widgets.lists import ChangingList

_MOST_ROUNDS = 50  # and at times up to twice that, so that the list is seldom rebuilt


class Study(Vertical):
    def __init__(self) -> None:
        self.code, self.rounds = Lines("pseudocode", "box"), Rounds()
        super().__init__(self.code, self.rounds, id="study")

    def show(self, session: AdversarySession, offer: Offer | None) -> None:
        game = session.attempt
        lit, values = "update", {}
        if offer and session.hides_vote(offer.advice):
            lit = "vote"
        elif offer:
            lit, values = "predict", _values(game, offer)
        self.code.caption(f"What {game.algorithm.title} does")
        self.code.show(partial(_pseudocode_lines, game, lit, values))
        # The list needs a layout, which the move's own frame should not wait for.
        self.set_timer(0.02, lambda: self.rounds.show(session.attempt))


def _values(game: Game, offer: Offer) -> dict[str, str]:
    """What the lines come to in this round."""
    try:
        return {"predict": f"it {words.vote(game, game.p_one(offer.advice))}", "label": "your move"}
    except LearnerError:
        return {}


def _pseudocode_lines(
    game: Game, lit: str, values: dict[str, str], width: int, height: int
) -> list[Line]:
    lines = []
    for part, text in pseudocode(game.algorithm):
        text = game.puzzle.worded(text)
        now, value = " now" if part == lit else "", values.get(part, "")
        left = [Span("▸ " if now else "  ", "accent"), Span(text, "bold" if now else "dim")]
        right = [Span(value, "learner")] if len(text + value) + 3 <= width else []
        lines.append([span._replace(style=span.style + now) for span in spread(left, right, width)])
    return lines


class Rounds(Captioned, ChangingList, can_focus=False):
    """The latest rounds. A click on one goes back to it."""

    @dataclass
    class Chosen(Message):
        place: int

    def __init__(self) -> None:
        super().__init__(id="rounds", classes="box", markup=False)
        self._shown: list[tuple[int, Step, bool]] = []

    def show(self, game: Game) -> None:
        dark, played = self.app.current_theme.dark, game.rounds_played
        self.caption("The rounds so far", "click one to go back to it" if played else "")
        first = max(0, played - _MOST_ROUNDS) // _MOST_ROUNDS * _MOST_ROUNDS
        wanted = [(index, game.step(index), dark) for index in range(first, played)]
        if wanted == self._shown:
            return
        if wanted[: len(self._shown)] != self._shown:
            self._shown = []
            self.clear_options()
        self.add_options(
            Option(palette.content([_round_line(game, index)], dark), id=str(index))
            for index, *_ in wanted[len(self._shown) :]
        )
        self._shown = wanted
        self.scroll_end(animate=False)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.highlighted = None
        self.post_message(self.Chosen(int(event.option.id or 0)))


def _round_line(game: Game, index: int) -> Line:
    step = game.step(index)
    bound = game.algorithm.main_bound(game.tally_after(index + 1))
    panel, (loss, best) = game.puzzle.panel, map(game.puzzle.worded, "Mm")
    move = panel.in_full(step.move if len(step.move) <= 10 else f"{step.move[:7]}…:{step.label}")
    places = 5 if game.puzzle.hides_coin else 1
    said = f"said {panel.said(step.prediction, short=True)}"
    said = f"{step.p_one:.0%} for {panel.marks[1]}" if game.puzzle.hides_coin else said
    return [
        Span(f"{index + 1:>3} ", "dim"),
        Span(f"{said:<10} ", "learner"),
        Span(f"you {move:<{min(10, len(move) + 2)}}"),
        Span(f" loss {points(step.loss):<{places}} ", "bad" if step.loss else "dim"),
        Span(f" {loss} {points(step.mistakes):<{places + 1}} ", "learner"),
        Span(f" {best} {step.best} ", "expert"),
        Span(f" bound {bound.figure if bound.applies else 'none'}", "bound"),
    ]


_LEAST_FIGURE = 2  # rows


class ProofPanel(Frame, can_focus=False):
    """The figure takes the room that the words leave. If they leave none, it scrolls."""

    def __init__(self) -> None:
        self.page = _Page(id="proof-page")
        super().__init__(self.page, id="proof", classes="box")

    def show(self, session: AdversarySession, caption: str) -> None:
        self.caption(f"The proof · {bound_title(session.attempt)}", caption)
        self.page.show(partial(self.page.draw, session))


class _Page(Canvas):
    def draw(self, session: AdversarySession, width: int, height: int) -> list[Line]:
        game = session.attempt
        steps = live_lines(game)
        lines = paragraph(letters(game), width, "dim")
        lines += terms_lines(steps, width) if steps else paragraph(without_proof(game), width)
        needed = len(lines) + _LEAST_FIGURE
        if needed > height or self.styles.min_height:
            self.styles.min_height = needed
        if height - len(lines) > 8:
            lines.append([])
        return lines + bounds_figure(
            session.history, width, max(_LEAST_FIGURE, height - len(lines))
        )
