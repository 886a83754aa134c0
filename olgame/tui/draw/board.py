"""The experts, a row each or in groups, with their advice by round or by instance."""

from functools import partial

from olgame.core.advice import Advice
from olgame.core.classes import HypothesisClass
from olgame.core.game import prediction_of
from olgame.core.panels import Free, Pool, Table
from olgame.core.words import number
from olgame.tui.desk import Desk, Group
from olgame.tui.draw import shapes
from olgame.tui.draw.grid import Grid, standing
from olgame.tui.draw.lines import Line, Span, bar, fit, level, window
from olgame.tui.draw.weights import sides, weight_text

FRAME_ROWS = 3  # the heading and the two rows under the experts
_BIT_STYLES = {0: "zero", 1: "one", None: "dim"}


def board_title(desk: Desk, playing: bool) -> str:
    panel = desk.panel
    if isinstance(panel, Pool):
        name = panel.instances[desk.instance]
        named = "" if name == str(desk.instance + 1) else f": {name}"
        return f"Instance {desk.instance + 1}{named}" + " · ←→ picks" * playing
    if isinstance(panel, Free) and playing:
        if desk.folded:
            return "↑↓ group · ←→ count · space halves"
        return "Experts · ↑↓ picks · space flips"
    return f"{panel.size:,} experts in groups · g lists them" if desk.folded else "Experts"


def board_caption(desk: Desk) -> str:
    mistakes, budget = desk.game.expert_mistakes, desk.game.puzzle.budget
    caption = f"● version space {mistakes.count(0)} of {len(mistakes)}"
    return f"{caption} · contenders {sum(m <= budget for m in mistakes)}" if budget else caption


def natural_width(desk: Desk) -> int:
    """The width at which everything shows."""
    panel = desk.panel
    if isinstance(panel, HypothesisClass) and panel.points:
        return 46
    columns = panel.instance_count if isinstance(panel, Pool) else desk.game.puzzle.rounds
    return _name_width(desk) + _narrowest_cell(desk) * columns + 1 + 17


def _name_width(desk: Desk) -> int:
    if desk.folded:
        return 11 + len(str(desk.panel.size))
    if _narrowest_cell(desk) > 2:  # wide columns need every cell
        return max(map(len, desk.panel.experts)) + 2 if desk.panel.size > 4 else 7
    longest = max(map(len, desk.panel.experts[:200]))
    return max(8, min(longest, 12) + 3 + isinstance(desk.panel, Free))


def _narrowest_cell(desk: Desk) -> int:
    if isinstance(desk.panel, HypothesisClass) and desk.panel.name == "disjunctions":
        return max(map(len, desk.panel.instances[1:])) + 1
    return 2


def board(desk: Desk, width: int, height: int) -> list[Line]:
    if isinstance(desk.panel, HypothesisClass) and desk.panel.points and not desk.folded:
        return shapes.plane(desk, desk.panel, width, height)
    return _Board(desk, width, height).lines()


class _Board:
    def __init__(self, desk: Desk, width: int, height: int) -> None:
        self.desk, self.game, self.panel = desk, desk.game, desk.panel
        self.room = max(2, height - FRAME_ROWS)
        self.rounds = [] if isinstance(self.panel, Pool) else self.game.rounds
        self.advice = desk.advice
        self.heaviest = max(desk.weights) or 1
        self.shape = self.panel.name if isinstance(self.panel, HypothesisClass) else ""

        pool = self.panel if isinstance(self.panel, Pool) else None
        total = pool.instance_count if pool else self.game.puzzle.rounds
        now = desk.instance if pool else self.game.rounds_played
        # On a realizable pool the glyph already says who has been wrong.
        self.count_width = 0 if pool and self.game.puzzle.budget == 0 else 5
        self.ones_width = (len(str(self.panel.size)) + 5) if desk.folded else 0
        names, least = _name_width(desk), 9 if self.count_width else 7  # for the weights
        spare = width - names - 1 - self.ones_width - self.count_width - least
        cell = _narrowest_cell(desk)
        digits = len(str(total))
        airy = cell == 2 and spare >= total * (digits + 2) + 2
        # Whole numbers in the heading, unless they would cost a table its view of what is coming.
        if airy or not isinstance(self.panel, Table) or spare >= min(total, 12) * (digits + 1):
            cell = max(cell, digits + 1 + airy)
        shown = window(total, now + desk.look_ahead, spare // cell, 0.5 if pool else 0.35)
        if isinstance(self.panel, Free):
            shown = window(total, now, spare // cell, 0.8)
        self.grid = Grid(names, cell, shown, None if self.game.over else now, total, airy)
        spare += airy - cell * len(shown)
        self.gap = Span(" " * (spare > 0 and self.count_width > 0))
        self.weight_width = min(24, least + spare - len(self.gap.text))

    def lines(self) -> list[Line]:
        grid, pool = self.grid, isinstance(self.panel, Pool)
        figures = f"{'say 1 ':>{self.ones_width}}" * bool(self.ones_width)
        figures += "wrong" * bool(self.count_width) + " weight"
        title = "x" if self.shape else "ask" if pool else "round"
        if grid.columns.start and grid.cell_width == 2:  # only last digits fit
            title = f"from {grid.columns.start + 1}"
        heading = [*grid.heading(title, self._heading_cell), self.gap, Span(figures, "dim")]
        if pool:
            below = [grid.row(grid.name("split", "dim"), self._split_cell), self._learner_row()]
        else:
            below = [self._learner_row(), grid.row(grid.name("label", "bold"), self._label_cell)]
        body = self._body()
        gap: list[Line] = [[]] * (len(body) < self.room)
        return [heading, *body, *gap, *below]

    def _body(self) -> list[Line]:
        desk, rows = self.desk, self.desk.rows
        if self.shape == "intervals" and not desk.folded:
            lines = shapes.intervals(desk, self.grid)
            return [lines[i] for i in window(len(lines), desk.row or desk.instance + 1, self.room)]
        if len(rows) <= self.room:
            return [self._expert_row(index) for index in range(len(rows))]
        free = isinstance(self.panel, Free)
        shown = window(len(rows), desk.row, self.room - 1, 0.5 if free else 0)
        hidden = self.panel.size - sum(len(rows[index]) for index in shown)
        more = Span(f"  ↑↓ {hidden:,} more experts", "dim", f"downwards({self.room - 1})")
        return [*map(self._expert_row, shown), [more]]

    def _advice_in(self, column: int) -> Advice | None:
        if isinstance(self.panel, Table | Pool):
            return self.panel.rows[column]
        if column < len(self.rounds):
            return self.rounds[column].advice
        return self.advice if column == self.grid.now else None

    def _click(self, column: int) -> str:
        return f"instance({column})" if isinstance(self.panel, Pool) else ""

    def _heading_cell(self, column: int) -> Span:
        text = str(column + 1)
        if isinstance(self.panel, Pool) and self.shape == "disjunctions":
            text = self.panel.instances[column] if column else "-"
        return Span(text, "bold" if column == self.grid.now else "dim", self._click(column))

    def _expert_row(self, index: int) -> Line:
        desk, group = self.desk, self.desk.rows[index]
        free, mark = isinstance(self.panel, Free), standing(desk, group[0])
        faded = "dim" if mark.text == "×" and not desk.weights[group[0]] else ""
        name = self.panel.experts[group[0]] if len(group) == 1 else f"{len(group)} experts"
        click = f"cycle({index})" if free else ""
        start = [mark, Span(" " + fit(name, self.grid.name_width - 2 - free), faded, click)]
        if free:
            start.insert(0, Span("▸" if index == desk.row else " ", "accent bold"))
        along_line = self.shape in ("thresholds", "singletons", "intervals") and len(group) == 1

        def cell(column: int) -> Span:
            span = self._advice_cell(group, column)
            text = {"0": "·", "1": "━"}[span.text] if along_line else span.text
            return Span(text, faded or span.style, click or self._click(column))

        def joined(column: int) -> str:
            return "━" * (
                along_line and column > 0 and cell(column - 1).text == cell(column).text == "━"
            )

        line = self.grid.row(start, cell, joined if along_line else None)
        return [*line, self.gap, *self._ones(index), *self._figures(group[0], faded)]

    def _advice_cell(self, group: Group, column: int) -> Span:
        advice = self._advice_in(column)
        if advice is None:
            return Span(" ")
        said = list(map(advice.__getitem__, group))
        if said.count(said[0]) < len(said):
            return Span(
                level(said.count(1) / len(said)), "dim" if column < len(self.rounds) else "one"
            )
        text = "-" if said[0] is None else str(said[0])
        if column < len(self.rounds):
            return Span(text, "dim" if said[0] == self.rounds[column].label else "wrong")
        return Span(text, _BIT_STYLES[said[0]])

    def _ones(self, index: int) -> Line:
        if not self.ones_width or self.advice is None:
            return [Span(" " * self.ones_width)]
        count = list(map(self.advice.__getitem__, self.desk.rows[index])).count(1)
        text = Span(f"{count:>{self.ones_width - 4}}", "one bold")
        if isinstance(self.panel, Free):
            return [
                Span("◂ ", "key", f"count({index},-1)"),
                text,
                Span(" ▸", "key", f"count({index},1)"),
            ]
        return [Span("  "), text, Span("  ")]

    def _figures(self, expert: int, faded: str) -> Line:
        last, line = self.game.last_round, []
        just_erred = last is not None and last.advice[expert] != last.label
        if self.count_width:
            count = f"{self.game.expert_mistakes[expert]:>4}{'↑' if just_erred else ' '}"
            line.append(Span(count, "bad" if just_erred and not faded else faded))
        text_width = 5 if self.weight_width > 9 else 4 if self.weight_width > 8 else 2
        text = weight_text(self.desk, expert, text_width)
        cells = self.weight_width - max(text_width, len(text)) - 2
        drawn = bar(self.desk.weights[expert] / self.heaviest, max(cells, 1))
        return [*line, Span(f" {drawn}", "weight"), Span(f" {text}", faded)]

    def _split_cell(self, column: int) -> Span:
        """Where the weight agrees, what it says. Elsewhere, how much of it says 1."""
        if self.desk.vote_hidden:
            return Span("?", "dim", self._click(column))
        zeros, ones = sides(self.desk, self._advice_in(column) or ())
        if zeros and ones:
            return Span(level(ones), "accent", self._click(column))
        return Span("1" if ones else "0" if zeros else "-", "dim", self._click(column))

    def _learner_row(self) -> Line:
        line = self.grid.row(self.grid.name("learner", "learner bold"), self._learner_cell)
        if self.count_width:
            total = f"{number(self.game.mistakes):>{self.ones_width + 4}}"
            line += [self.gap, Span(total, "learner bold")]
        return line

    def _learner_cell(self, column: int) -> Span:
        span, puzzle = partial(Span, action=self._click(column)), self.game.puzzle
        if column < len(self.rounds):
            played = self.rounds[column]
            return span(
                str(played.prediction), "" if played.prediction == played.label else "wrong"
            )
        advice = self._advice_in(column)
        if advice is None or self.game.over or not (column == self.grid.now or self._click(column)):
            return span(" ")
        hidden = self.desk.vote_hidden or (self.desk.quiz and column != self.grid.now)
        if hidden or puzzle.hides_coin:
            return span("?", "learner")
        return span(str(prediction_of(self.game, self.game.p_one(advice))), "learner bold")

    def _label_cell(self, column: int) -> Span:
        if column < len(self.rounds):
            return Span(str(self.rounds[column].label), "bold")
        return Span("?" if column == self.grid.now else " ", "accent bold")
