"""Boolean features: a bar for each weight, and the bars that are on, stacked against θ."""

from collections.abc import Callable
from typing import Any

from olgame.exercises import game_words as words
from olgame.learners.by_features import FeatureLearner, in_figures
from olgame.play.chart import EIGHTHS
from olgame.play.lines import Line, Span, fit, window
from olgame.rules.advice import Advice
from olgame.ui.app.boards.base import Drawing
from olgame.ui.app.boards.grid import Spot
from olgame.ui.app.draft import FeatureDraft

_SHORT = {"1/2": "½", "1/4": "¼", "1/8": "⅛"}
_ROWS_UNDER_BARS = 7
_MARK_AT = 0.7  # how far across the threshold stands, if the stack leaves room for that


class FeaturesDrawing(Drawing[FeatureDraft]):
    draft_class = FeatureDraft
    flips = True
    groups_above = 10**9

    def __init__(
        self, draft: FeatureDraft, hides_vote: Callable[[Advice], bool], playing: bool
    ) -> None:
        super().__init__(draft, hides_vote, playing)
        assert isinstance(self.game.algorithm, FeatureLearner)
        self.learner, self.weights = self.game.algorithm, self.game.state
        self.advice = self.panel.rows[draft.instance]
        self.inputs = self.learner.inputs(self.advice)

    def title(self) -> str:
        title = f"Instance: {self.panel.instances[self.draft.instance]}"
        return f"{title} · ←→ and space" if self.playing else title

    def caption(self) -> str:
        return f"● version space {self.game.expert_mistakes.count(0):,} of {self.panel.size:,}"

    def body_rows(self) -> int:
        return 0

    def natural_size(self) -> tuple[int, int]:
        return 47, 16

    def lines(self, width: int, height: int, top: int) -> list[Line]:
        self.cell = max(3, min(7, (width - 1) // len(self.weights)))
        self.shown = window(len(self.weights), self.draft.column, (width - 1) // self.cell)
        rows = max(0, min(10, height - _ROWS_UNDER_BARS))
        heaviest = max(2, *map(abs, self.weights))
        eighths = [max(round(abs(w) / heaviest * rows * 8), w != 0) for w in self.weights]
        bars = [self._bars(eighths, row) for row in reversed(range(rows))]
        under = [self._row(self._weight), self._row(self._name), self._row(self._switch)]
        gap: list[Line] = [[]] if height > rows + _ROWS_UNDER_BARS else []
        fitting = [Span(words.still_fit(self.game, width - 1), "good")]
        return [*bars, *under, *gap, *self._stack(width - 1), fitting]

    def _row(self, cell: Callable[[int], tuple[str, str]]) -> Line:
        line = []
        for column in self.shown:
            text, style = cell(column)
            spot = Spot(column=column, cycle=True) if self._is_a_switch(column) else None
            line.append(Span(text.center(self.cell), style, spot))
        return line

    def _is_a_switch(self, column: int) -> bool:
        return column < len(self.panel.feature_names)

    def _tone(self, column: int) -> str:
        if not self.inputs[column]:
            return "faint"
        return "one" if self.weights[column] > 0 else "zero"

    def _bars(self, eighths: list[int], row: int) -> Line:
        def cell(column: int) -> tuple[str, str]:
            glyph = EIGHTHS[max(0, min(8, eighths[column] - 8 * row))]
            return glyph * max(1, self.cell - 2), self._tone(column)

        return self._row(cell)

    def _weight(self, column: int) -> tuple[str, str]:
        weight = self.weights[column]
        text = in_figures(weight)
        if len(text) >= self.cell:
            text = _SHORT.get(text) or text.removeprefix("1") if weight < 1 else text
        text = text if len(text) <= self.cell else "~0" if abs(weight) < 1 else fit(text, self.cell)
        return text, "bold" if self.inputs[column] and weight else "dim"

    def _name(self, column: int) -> tuple[str, str]:
        name = self.learner.weight_names[column]
        if self.playing and column == self.draft.column:
            return f"[{name}]", "accent bold"
        return name[: self.cell], "bold" if self.inputs[column] else "dim"

    def _switch(self, column: int) -> tuple[str, str]:
        if not self._is_a_switch(column):
            return "", ""
        return ("on", "accent bold") if self.draft.instance >> column & 1 else ("·", "dim")

    def _stack(self, width: int) -> list[Line]:
        """The weights that count on this instance lie end to end. Negative ones raise the mark."""
        if self.hides_vote(self.advice):
            return [[], [Span("The stack is hidden until you answer.", "dim")], []]
        terms: list[Any] = [w * x for w, x in zip(self.weights, self.inputs, strict=True)]
        mark = self.learner.theta - sum(term for term in terms if term < 0)
        total = sum(term for term in terms if term > 0)
        scale = (width - 1) / float(max(total, mark / _MARK_AT) or 1)
        at = round(mark * scale)
        cells: Line = []
        reached = blocks = 0
        for name, term in zip(self.learner.weight_names, terms, strict=True):
            if term > 0:
                reached, blocks = reached + term, blocks + 1
                size = _cells_for(reached, mark, scale) - len(cells)
                label = (name if len(name) <= size else "").center(size, "═")
                cells += [Span(glyph, "block" if blocks % 2 else "other-block") for glyph in label]
        cells += [Span("░", "faint")] * (at - len(cells))
        cells.insert(at, Span("┃", "bound bold"))
        caption = self.learner.mark_in_words(mark)
        above = [Span(" " * max(0, min(at - len(caption) // 2, width - len(caption))))]
        reason = self.learner.explain(self.weights, self.advice)
        return [[*above, Span(caption, "bound")], cells, [Span(reason, "learner")]]


def _cells_for(reached: Any, mark: Any, scale: float) -> int:
    """The stack touches the mark only if it equals it, however near it is."""
    cells, at = round(reached * scale), round(mark * scale)
    if reached == mark:
        return int(at)
    return int(max(cells, at + 1) if reached > mark else min(cells, at - 1))
