"""The experts, a row each or in groups: their advice, their mistakes and their weight."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from olgame.common.errors import LearnerError
from olgame.common.words import number, percent, plural
from olgame.play.lines import Line, Span, bar, fit, level, window
from olgame.rules.advice import Advice
from olgame.rules.game import Round
from olgame.rules.learner_seat import LearnerGame
from olgame.rules.weights import Weights
from olgame.ui.app.boards.grid import Grid, Spot
from olgame.ui.app.draft import Draft, Group

D = TypeVar("D", bound=Draft)
_BIT_STYLES = {0: "zero", 1: "one", None: "dim"}
_CHANCES = {1 / 2: "½", 1 / 3: "⅓", 2 / 3: "⅔", 1 / 4: "¼", 3 / 4: "¾"}
_CHANCES |= {1 / 8: "⅛", 3 / 8: "⅜", 5 / 8: "⅝", 7 / 8: "⅞"}


class Drawing(Generic[D]):
    """A subclass says what the columns are, and what goes under the experts."""

    draft_class: ClassVar[type[Any]] = Draft
    picks_rows = False
    flips = False  # does the space bar do anything?
    groups_above: int | None = None  # experts, if that does not depend on the room for them
    column_name = "round"
    lead = 0.35  # how far along the visible columns the current one is kept
    fixed_rows = 3  # the heading, and those under the experts

    def __init__(self, draft: D, hides_vote: Callable[[Advice], bool], playing: bool) -> None:
        self.draft, self.game, self.panel = draft, draft.game, draft.panel
        self.hides_vote, self.playing = hides_vote, playing and draft.picking
        self.has_cursor = self.picks_rows and draft.picking  # otherwise up and down just scroll
        self.by_hand = isinstance(self.game, LearnerGame)  # is the learner a person?
        self.offer = draft.offer
        explained = not {"experts", "vote"} <= draft.withheld
        self.shares = draft.weights if explained and self.game.algorithm.votes_by_weight else None

    # What a subclass supplies.

    def title(self) -> str:
        grouped = f"{self.panel.size:,} experts in groups · g lists them"
        return grouped if self.draft.grouped else "Experts"

    def columns(self) -> tuple[int, int]:
        """How many there are, and the current one."""
        raise NotImplementedError

    def advice_in(self, column: int) -> Advice | None:
        raise NotImplementedError

    def label_in(self, column: int) -> int | None:
        return None

    def under(self, rows: int) -> list[Line]:
        """The lines below the experts, when there are this many rows for them."""
        raise NotImplementedError

    def heading_cell(self, column: int) -> Span:
        style = "bold" if column == self.grid.now else "dim"
        return Span(str(column + 1), style, Spot(column=column))

    def narrowest_cell(self) -> int:
        return 1 + max(map(len, self.panel.marks))

    def shaded(self, columns: range) -> frozenset[int]:
        return frozenset()

    def shows_counts(self) -> bool:
        return True

    def needs_whole_numbers(self, spare: int, digits: int) -> bool:
        """Must each column's heading have all its digits?"""
        return True

    # Sizes.

    def caption(self) -> str:
        mistakes = self.game.expert_mistakes
        perfect = mistakes.count(0)
        if not self.game.puzzle.budget or perfect == len(mistakes):
            return f"● version space {perfect} of {len(mistakes)}"
        # There is room to explain only the newer mark.
        over = len(mistakes) - len(self.game.position.contenders)
        mark = f"× {over} over budget" if over else "○ within budget"
        return f"● version space {perfect} · {mark}"

    def body_rows(self) -> int:
        return len(self.draft.rows)

    def natural_size(self) -> tuple[int, int]:
        """The width and height at which everything shows."""
        width = self.name_width() + self.narrowest_cell() * self.columns()[0] + 18
        return width, self.body_rows() + self.fixed_rows + 1

    def name_width(self) -> int:
        if self.draft.grouped:
            return 11 + len(str(self.panel.size))
        longest = max(map(len, self.panel.experts[:200]))
        return max(8, min(longest, 12) + 3 + self.has_cursor)

    def _lay_out(self, width: int) -> None:
        total, now = self.columns()
        self.count_width = 5 if self.shows_counts() else 0
        self.ones_width = max(len(str(self.panel.size)), len(self.panel.marks[1])) + 5
        self.ones_width *= self.draft.grouped
        self.shows_spare = self.by_hand and bool(self.game.puzzle.budget) and self.shows_counts()
        least = 6 if self.shares or self.shows_spare else 0
        least += 3 if self.shares and self.count_width else 0
        spare = width - self.name_width() - 1 - self.ones_width - self.count_width - least
        cell, digits = self.narrowest_cell(), len(str(total))
        airy = cell == 2 and spare >= total * (digits + 2) + 2
        if airy or self.needs_whole_numbers(spare, digits):
            cell = max(cell, digits + 1 + airy)
        shown = window(total, now + self.draft.look_ahead, spare // cell, self.lead)
        current = None if self.game.over else now
        self.grid = Grid(self.name_width(), cell, shown, current, total, airy, self.shaded(shown))
        spare += airy - cell * len(shown)
        self.gap = Span(" " if spare > 0 and self.count_width else "")
        self.weight_width = min(30, least + spare - len(self.gap.text))
        self.heaviest = max(self.shares or [0]) or 1

    # Lines.

    def lines(self, width: int, height: int, top: int) -> list[Line]:
        """`top` is the first of the rows that scroll."""
        self._lay_out(width)
        room = max(1, height - self.fixed_rows)
        body = [self.body_row(index) for index in range(top, min(top + room, self.body_rows()))]
        under = self.under(height - 1 - len(body))
        gap: list[Line] = [[]] if 1 + len(body) + len(under) < height else []
        return [self.heading(), *body, *gap, *under]

    def heading(self) -> Line:
        figures = f"say {self.panel.marks[1]} ".rjust(self.ones_width) if self.ones_width else ""
        figures += "wrong" if self.count_width else ""
        figures += " spare" if self.shows_spare else ""
        figures += "" if self.shares is None else "weight".rjust(min(7, self.weight_width))
        numbers = self.grid.heading(self.column_name, self.heading_cell)
        return [*numbers, self.gap, Span(figures, "dim")]

    def body_row(self, index: int) -> Line:
        group = self.draft.rows[index]
        mark, weights = self.mark(group[0]), self.shares
        faded = "dim" if mark.text == "×" and not (weights and weights[group[0]]) else ""
        counted = len(group) > 1 or (self.draft.grouped and not self.panel.named)
        name = plural(len(group), "expert") if counted else self.panel.experts[group[0]]
        name = fit(name, self.grid.name_width - 2 - self.has_cursor)
        start = [mark, Span(f" {name}", faded, self.spot(index, None))]
        if self.has_cursor:
            start.insert(0, Span("▸" if index == self.draft.row else " ", "accent bold"))
        line = self.advice_row(start, index, faded)
        return [*line, self.gap, *self.ones_figure(index), *self._figures(group, faded)]

    def advice_row(self, start: Line, index: int, faded: str) -> Line:
        def cell(column: int) -> Span:
            text, style = self.advice_cell(self.draft.rows[index], column)
            return Span(text, faded or style, self.spot(index, column))

        return self.grid.row(start, cell)

    def spot(self, row: int, column: int | None) -> Spot:
        return Spot(column=column)

    def mark(self, expert: int) -> Span:
        """● is in the version space, ○ is still within the budget, and × is past it."""
        mistakes = self.game.expert_mistakes[expert]
        if not mistakes:
            return Span("●", "good")
        return Span("○") if self.game.puzzle.rules.allows(mistakes) else Span("×", "dim")

    def advice_cell(self, group: Group, column: int) -> tuple[str, str]:
        advice, label = self.advice_in(column), self.label_in(column)
        if advice is None:
            return " ", ""
        said = list(map(advice.__getitem__, group))
        if said.count(said[0]) < len(said):
            return level(said.count(1) / len(said)), "one" if label is None else "dim"
        text = "-" if said[0] is None else self.panel.marks[said[0]]
        if label is None:
            return text, _BIT_STYLES[said[0]]
        return text, "dim" if said[0] == label else "wrong"

    def ones_figure(self, index: int) -> Line:
        if not self.ones_width or self.offer is None:
            return [Span(" " * self.ones_width)]
        count = list(map(self.offer.advice.__getitem__, self.draft.rows[index])).count(1)
        return [Span("  "), Span(f"{count:>{self.ones_width - 4}}", "one bold"), Span("  ")]

    def _figures(self, group: Group, faded: str) -> Line:
        line, last, expert = [], self.last_round, group[0]
        just_erred = last is not None and all(last.advice[each] != last.label for each in group)
        if self.count_width:
            count = f"{self.game.expert_mistakes[expert]:>4}{'↑' if just_erred else ' '}"
            line.append(Span(count, "bad" if just_erred and not faded else faded))
        if self.shows_spare:
            spare = (self.game.puzzle.budget or 0) - self.game.expert_mistakes[expert]
            line.append(Span(f"{spare:>5}", "good bold") if spare >= 0 else Span("  out", "dim"))
        if self.shares is None:
            return line
        text_width = 5 if self.weight_width > 9 else 4 if self.weight_width > 8 else 2
        text = self._weight_text(expert, self.shares[expert], text_width)
        cells = max(1, self.weight_width - max(text_width, len(text)) - 2)
        drawn = bar(self.shares[expert] / self.heaviest, cells)
        return [*line, Span(f" {drawn}", "weight"), Span(f" {text}", faded)]

    @cached_property
    def last_round(self) -> Round | None:
        return self.game.last_round

    def _weight_text(self, expert: int, share: float, width: int) -> str:
        """As a student would write it, if that fits."""
        exact = self.exact_weights
        return (exact and exact.written(expert, width)) or percent(share)

    @cached_property
    def exact_weights(self) -> Weights | None:
        return self.game.algorithm.weigh(self.game.state)

    def learner_row(self, cell: Callable[[int], Span]) -> Line:
        line = self.grid.row(self.grid.name("learner", "learner bold"), cell)
        if self.count_width:
            total = number(self.game.mistakes).rjust(self.ones_width + 4)
            line += [self.gap, Span(total, "learner bold")]
        return line

    def chance_cell(self, p_one: float | Fraction) -> str:
        if p_one in (0, 1):
            return self.panel.marks[int(p_one)]
        return _CHANCES.get(float(p_one)) or level(float(p_one))

    def prediction(self, advice: Advice, column: int) -> Span:
        game, spot = self.game, Spot(column=column)
        if self.by_hand:
            said = "?" if self.draft.said is None else self.chance_cell(self.draft.said)
            return Span(said if column == self.grid.now else " ", "learner bold", spot)
        if self.hides_vote(advice) or game.puzzle.hides_coin:
            return Span("?", "learner", spot)
        try:
            label = game.puzzle.prediction(game.p_one(advice), game.rounds_played)
        except LearnerError:  # the choices below the board say how it failed
            return Span("!", "bad", spot)
        return Span(self.panel.said(label, short=True), "learner bold", spot)
