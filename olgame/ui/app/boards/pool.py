"""Boards with a column for each instance. The disputed ones are shaded."""

from functools import cached_property
from itertools import compress

from olgame.common.words import percent
from olgame.play.lines import Line, Span, fit, level
from olgame.rules.advice import Advice
from olgame.rules.panels import HypothesisClass, Pool
from olgame.rules.panels.classes import interval_spans
from olgame.ui.app.boards.base import Drawing
from olgame.ui.app.boards.grid import Spot
from olgame.ui.app.draft import PoolDraft


class PoolDrawing(Drawing[PoolDraft]):
    draft_class = PoolDraft
    column_name = "ask"
    lead = 0.5
    panel: Pool

    def title(self) -> str:
        if self.by_hand and self.offer is None:
            return "Instances"
        number, name = self.draft.column + 1, self.panel.instances[self.draft.column]
        title = f"Instance {number}" if name == str(number) else f"Instance {number}: {name}"
        return f"{title} · ←→ picks" if self.playing else title

    def columns(self) -> tuple[int, int]:
        return len(self.panel.rows), self.draft.column

    def natural_size(self) -> tuple[int, int]:
        width, height = super().natural_size()
        return width, height + 1

    def advice_in(self, column: int) -> Advice:
        return self.panel.rows[column]

    def shaded(self, columns: range) -> frozenset[int]:
        return frozenset(column for column in columns if self.draft.agreed(column) is None)

    def shows_counts(self) -> bool:
        return self.game.puzzle.budget != 0  # otherwise the mark says who has been wrong

    def under(self, rows: int) -> list[Line]:
        grid = self.grid
        disputed = grid.row(grid.name("disputed", "accent"), self._dispute_cell)
        lines = [[] if "experts" in self.draft.withheld else disputed]
        voters = sum(map(bool, self.shares or ()))
        if rows > 2 and voters > 1:  # one alone is no vote
            lines.append(grid.row(grid.name(f"say {self.panel.marks[1]}", "dim"), self._share_cell))
        votes = [] if "vote" in self.draft.withheld else self.learner_row(self._learner_cell)
        return [*lines, votes]

    def _dispute_cell(self, column: int) -> Span:
        agreed, spot = self.draft.agreed(column), Spot(column=column)
        if agreed is None:
            return Span("?", "accent bold", spot)
        return Span(self.panel.marks[agreed], "dim", spot)

    def _share_cell(self, column: int) -> Span:
        advice, spot = self.advice_in(column), Spot(column=column)
        if self.hides_vote(advice):
            return Span("?", "dim", spot)
        share = sum(compress(self.draft.weights or (), advice))
        if 0 < share < 1 - 1e-9:
            return Span(level(share), "one", spot)
        return Span("█" if share else " ", "one", spot)

    def _learner_cell(self, column: int) -> Span:
        return Span(" ") if self.game.over else self.prediction(self.advice_in(column), column)


class WordsDrawing(PoolDrawing):
    """Disjunctions, whose instances are named by the letters that they hold."""

    column_name = "x"

    def narrowest_cell(self) -> int:
        return max(map(len, (*self.panel.instances[1:], *self.panel.marks))) + 1

    def name_width(self) -> int:
        longest = max(map(len, self.panel.experts[-2:]))
        return super().name_width() if self.draft.grouped else max(8, longest + 2)

    def heading_cell(self, column: int) -> Span:
        name = self.panel.instances[column] if column else "-"
        return super().heading_cell(column)._replace(text=name)


class LineDrawing(PoolDrawing):
    """Hypotheses on a line, each drawn as the stretch on which it says 1."""

    column_name = "x"

    def advice_row(self, start: Line, index: int, faded: str) -> Line:
        group = self.draft.rows[index]
        if len(group) > 1:
            return super().advice_row(start, index, faded)

        def says_one(column: int) -> bool:
            return column >= 0 and self.panel.rows[column][group[0]] == 1

        def cell(column: int) -> Span:
            text, style = ("━", "one") if says_one(column) else ("·", "zero")
            return Span(text, faded or style, Spot(column=column))

        return self.grid.row(start, cell, lambda c: "━" if says_one(c - 1) and says_one(c) else "")


class IntervalsDrawing(LineDrawing):
    """The intervals still in the running. Those with the same start share a row."""

    groups_above = 10**9
    panel: HypothesisClass

    @cached_property
    def _bundles(self) -> list[tuple[int, list[int], list[int]]]:
        """Each start, with the ends that go with it and their experts. 0 is the empty interval."""
        spans = interval_spans(len(self.panel.rows))
        bundles: dict[int, tuple[int, list[int], list[int]]] = {}
        for expert in self.draft.alive:
            first, last = spans[expert] if expert else (0, 0)
            _, ends, experts = bundles.setdefault(first, (first, [], []))
            ends.append(last)
            experts.append(expert)
        return list(bundles.values())

    def body_rows(self) -> int:
        return super().body_rows() if self.draft.grouped else len(self._bundles)

    def name_width(self) -> int:
        return max(super().name_width(), 8 + 2 * len(str(len(self.panel.rows))))

    def shows_counts(self) -> bool:
        return self.draft.grouped and super().shows_counts()

    def caption(self) -> str:
        return f"{super().caption()} · ╌ only some"

    def body_row(self, index: int) -> Line:
        if self.draft.grouped:
            return super().body_row(index)
        first, ends, experts = self._bundles[index]

        def stroke(x: int) -> str:
            """Solid where all of the row's intervals cover x, and broken where only some do."""
            return "" if not first or not first <= x <= ends[-1] else "━" if x <= ends[0] else "╌"

        def cell(column: int) -> Span:
            return Span(stroke(column + 1) or " ", "one", Spot(column=column))

        name = f"{first} to {ends[0]}" if len(ends) == 1 else f"from {first}"
        mark = self.mark(min(experts, key=self.game.expert_mistakes.__getitem__))
        start = [mark, Span(f" {fit(name if first else 'empty', self.grid.name_width - 2)}")]
        line = self.grid.row(start, cell, lambda c: stroke(c + 1) if c >= first else "")
        if self.shares:
            line.append(Span(f" {self._weight_of(experts, self.shares):>4}"))
        return line

    def _weight_of(self, experts: list[int], shares: list[float]) -> str:
        """Under Halving, that is how many of them are left."""
        if self.game.algorithm.drops_experts:
            return str(sum(shares[expert] > 0 for expert in experts))
        return percent(sum(shares[expert] for expert in experts))
