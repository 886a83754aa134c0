"""The adversary's seat: the running bound, the learner's vote, and what each label would do."""

from functools import partial

from olgame.common.words import points, sentence
from olgame.exercises import game_words as words
from olgame.exercises.adversary.score_chart import bound_caption, bound_title, score_chart
from olgame.exercises.adversary.session import EVEN, AdversarySession
from olgame.play.glossary import STORY
from olgame.rules.advice import Advice
from olgame.rules.panels import Move
from olgame.ui.app.seats.base import Seat
from olgame.ui.app.widgets.vote import Choice


class AdversarySeat(Seat[AdversarySession]):
    has_study, story = True, STORY

    def hides_vote(self, advice: Advice) -> bool:
        return self.session.hides_vote(advice)

    def draw(self, width: int, narrow: bool) -> None:
        game, offer = self.session.attempt, self.draft.offer
        self.chart.caption(bound_title(game), bound_caption(game))
        self.chart.show(partial(score_chart, game, self.session.puzzle.goal))
        zero, even, one = self.choices
        asking = offer is not None and self.hides_vote(offer.advice)
        even.display = asking and self.session.can_be_even
        if offer is None:
            self.vote.show_remark("No rounds are left.")
            self.draw_no_choice()
        elif asking:
            self.vote.show_remark("Hidden: work it out.")
            coin = game.algorithm.randomized
            even.offer(
                f"Quiz: press {EVEN}",
                ["if both are equally likely." if coin else "if it is a tie."],
            )
            verb = "is likelier to say" if coin else "will say"
            for label, choice in enumerate((zero, one)):
                choice.offer(
                    f"Quiz: press {label}",
                    [f"if the learner {verb} {game.puzzle.panel.words[label]}."],
                )
        else:
            self.vote.show_vote(game, offer.advice)
            for label, choice in enumerate((zero, one)):
                self._draw_effect(choice, Move(offer, label), width // 2 - 4, narrow)

    def _draw_effect(self, choice: Choice, move: Move, room: int, narrow: bool) -> None:
        effect = words.effect(self.draft.game, move, 2 * room - 6 if narrow else room)
        name = self.draft.panel.label_name(move.label)
        title = (
            f"Press {self.draft.panel.key_name(move.label)}" if self.playing else f"Label {name}"
        )
        gain, subtitle = effect.gain or 0, ""
        if abs(gain) > 1e-12:
            subtitle = f"score {'+' if gain > 0 else '−'}{points(abs(gain))}"
        look = "illegal" if effect.gain is None else ""
        if narrow:
            choice.offer(
                f"Label {name}", [sentence(effect.verdict), effect.lines[0]], subtitle, look
            )
        else:
            lines = effect.lines[:1] if "chart" in self.draft.withheld else effect.lines
            choice.offer(f"{title} · {effect.verdict}", lines, subtitle, look)

    def takes(self, key: str) -> bool:
        return key == EVEN and self.session.can_be_even

    def move_for(self, key: str) -> str | None:
        offer = self.draft.offer
        if offer is None or (key == EVEN and not self.hides_vote(offer.advice)):
            return None
        return offer.labelled(key)

    def take_up(self, move: str) -> tuple[str, bool]:
        offer, label = self.session.attempt.position.read(move)
        self.draft.take_up(offer)
        return str(label), bool(offer.name)
