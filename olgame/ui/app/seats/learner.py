"""The learner's seat and the duel: who says what, the dial, and what each label leaves."""

from fractions import Fraction
from functools import partial
from itertools import compress

from olgame.common.words import plural
from olgame.exercises.learner import counting
from olgame.exercises.learner.duel import DuelSession
from olgame.exercises.learner.session import LearnerSession
from olgame.play.glossary import LEARNERS_STORY
from olgame.play.lines import Line, Span, paragraph
from olgame.play.replies import Note
from olgame.rules.learner import Side
from olgame.rules.panels import Offer
from olgame.rules.position import Position
from olgame.ui.app.draft import Draft, clamp
from olgame.ui.app.seats.base import Seat
from olgame.ui.app.widgets.vote import dial_lines, vote_lines

_COLUMN_STYLES = ("bold", "zero", "one", "bound bold")


class PredictingSeat(Seat[LearnerSession]):
    story = LEARNERS_STORY

    def __init__(self, session: LearnerSession, draft: Draft, playing: bool) -> None:
        super().__init__(session, draft, playing)
        self.steps = session.puzzle.steps
        self.dial = self.steps // 2
        self.watched: Offer | None = None
        self.narrow = False
        self.choices[1].display = False

    @property
    def predicting(self) -> bool:
        return self.draft.offer is not None

    @property
    def p_one(self) -> Fraction:
        return Fraction(self.dial, self.steps)

    def prepare(self) -> None:
        self.draft.impose(self.session.offer if self.playing else self.watched)

    def start_afresh(self) -> None:
        self.dial = self.steps // 2

    @property
    def needed(self) -> tuple[str, ...]:
        dial, table = self.steps > 1, self.session.counting > 0
        return tuple(compress(("vote", "chart"), (dial, table)))

    def draw(self, width: int, narrow: bool) -> None:
        self.narrow = narrow
        session, offer, position = self.session, self.draft.offer, self.session.attempt.position
        if offer is None:
            text = "The game is over." if position.over else "The adversary is thinking…"
            self.chart.caption("Who says what")
            self.chart.show(lambda width, _: paragraph(counting.who_is_left(position), width))
            self.vote.show_remark("No rounds are left." if position.over else "No advice yet.")
            self.draw_no_choice(text)
            return
        marks = session.puzzle.panel.marks
        left = plural(session.puzzle.rounds - position.played - 1, "round")
        self.chart.caption("Who says what", f"{left} after this")
        self.chart.show(partial(_sides_lines, position, offer, session.counting > 0))
        if self.steps > 1 and self.predicting:
            keys = "←→ slides · enter plays" if self.playing else ""
            self.vote.caption(f"Chance of {marks[1]}: {self.p_one}", keys)
            self.vote.show(partial(dial_lines, self.dial, self.steps, marks))
        else:
            self.vote.caption("A show of hands")
            self.vote.show(partial(vote_lines, _hands(position, offer), marks))
        self.draw_choices(offer)

    def draw_choices(self, offer: Offer) -> None:
        name = self.draft.panel.label_name
        if self.steps > 1:
            self._draw_labels(offer)
            return
        for said, choice in enumerate(self.choices[::2]):
            left = self.session.leaves(offer, 1 - said)
            text = f"A mistake leaves {left}."
            if left is None:
                other = self.draft.panel.words[1 - said]
                text = f"You cannot be wrong: label {other} would put every expert out."
            verb = f"Press {said} · predict" if self.playing and not self.narrow else "Predict"
            choice.offer(f"{verb} {name(said)}", [text], self.session.volume_left(offer, 1 - said))

    def _draw_labels(self, offer: Offer) -> None:
        """With a dial the boxes are no choices. They say what each label would then do."""
        for label, choice in enumerate(self.choices[::2]):
            left, text = self.session.leaves(offer, label), "That label is not allowed."
            if left is not None:
                text = f"You lose {abs(label - self.p_one)}. It leaves {left}."
            title = f"If the label is {self.draft.panel.label_name(label)}"
            title = f"If {self.draft.panel.label_name(label)}" if self.narrow else title
            choice.offer(title, [text], self.session.volume_left(offer, label))

    def click(self, label: str) -> str:
        return "" if self.steps > 1 else label

    def takes(self, key: str) -> bool:
        return key == "enter" and self.steps > 1

    def move_for(self, key: str) -> str | None:
        if not self.predicting:
            return None
        return str(self.p_one) if key == "enter" else key

    def take_up(self, move: str) -> tuple[str, bool]:
        if "@" in move:
            (self.watched, _), p_one = self.session.attempt.read(move)
        else:
            p_one = self.session.puzzle.read_prediction(move)
        self.dial = int(p_one * self.steps)
        return (str(p_one), False) if p_one.denominator == 1 else ("enter", True)

    def sideways(self, step: int) -> None:
        if self.steps > 1 and self.predicting and self.playing:
            self.dial = clamp(self.dial + step, 0, self.steps)
        else:
            super().sideways(step)

    def leap(self, direction: int) -> None:
        if self.steps > 10 and self.predicting:
            self.sideways(direction * self.steps // 10)
        else:
            super().leap(direction)

    def turn_to(self, notch: int) -> bool:
        before, self.dial = self.dial, notch
        return notch != before


class DuelSeat(PredictingSeat):
    session: DuelSession

    @property
    def predicting(self) -> bool:
        return self.session.offer is not None and self.session.p_one is None

    def prepare(self) -> None:
        if self.session.offer is None:
            self.draft.release()
        else:
            self.draft.impose(self.session.offer, self.session.p_one)

    def usual_note(self, note: Note) -> Note:
        if self.session.attempt.over:
            return note
        return Note(f"{self.session.whose_turn()} {note.text}", "")

    def draw_choices(self, offer: Offer) -> None:
        p_one, name = self.session.p_one, self.draft.panel.label_name
        if self.predicting:
            super().draw_choices(offer)
            return
        for label, choice in enumerate(self.choices[::2]):
            left = self.session.leaves(offer, label)
            word = self.draft.panel.words[label]
            texts = [f"Label {word} leaves {left}." if left else f"Label {word} is not allowed."]
            if p_one is None:
                choice.offer("" if label else "Press enter when it is set", texts, look="idle")
            else:
                gain = f"score +{abs(label - p_one)}" if left and label != p_one else ""
                look = "" if left else "illegal"
                choice.offer(f"Press {label} · label {name(label)}", texts, gain, look)

    def takes(self, key: str) -> bool:
        return key == "enter"

    def move_for(self, key: str) -> str | None:
        if self.session.offer is None:
            return self.draft.offer.name if self.draft.offer and key == "enter" else None
        if key == "enter":
            return str(self.p_one) if self.predicting and self.steps > 1 else None
        return key

    def click(self, label: str) -> str:
        if self.session.offer is None:
            return "enter"
        return super().click(label) if self.predicting else label

    def take_up(self, move: str) -> tuple[str, bool]:
        self.draft.take_up(self.session.attempt.read(move)[0].offer)
        return super().take_up(move)


def _hands(position: Position, offer: Offer) -> tuple[Side, Side]:
    rungs = counting.rungs(position, offer.advice)
    counts = [sum(rung.say[label] for rung in rungs) for label in (0, 1)]
    zeros, ones = (Side(count / sum(counts), f"has {plural(count, 'vote')}") for count in counts)
    return zeros, ones


def _sides_lines(
    position: Position, offer: Offer, counted: bool, width: int, height: int
) -> list[Line]:
    headings, rows, *_ = counting.sides_table(position, offer.advice, counted)
    notes: list[Line] = []
    if counted:
        q, (fits, falls_short) = counting.volume_checks(position)
        notes = [[Span(fits, "bound")], [Span(falls_short, "dim")]]
        notes.append([Span(f"the largest q is {q}", "dim")])
    sizes = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    gap = "  " if sum(sizes) + 2 * len(sizes) <= width else " "
    lines = [
        [Span(f"{text:>{size}}{gap}", "dim") for text, size in zip(headings, sizes, strict=True)]
    ]
    for row in rows:
        lines.append(
            [
                Span(f"{text:>{size}}{gap}", "faint" if text == "0" and style != "bold" else style)
                for text, size, style in zip(row, sizes, _COLUMN_STYLES, strict=False)
            ]
        )
    if len(lines) > height:
        lines[height - 1 :] = [[Span(f"and {len(lines) - height + 1} more rows", "dim")]]
    blank: list[Line] = [[]] if len(lines) + len(notes) < height else []
    return [*lines, *blank, *notes][:height]
