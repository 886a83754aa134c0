"""Learners on a data table: their totals, a thinned history to chart, and stretches to replay."""

import csv
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import numpy as np

from olgame.core import limits
from olgame.core.bounds import Tally
from olgame.core.errors import OlgameError, located
from olgame.core.game import Game
from olgame.core.learner import Learner
from olgame.core.panels import Table
from olgame.core.puzzle import Puzzle
from olgame.core.words import plural
from olgame.data.run import Run, as_advice, feed
from olgame.data.table import DataTable, Rows
from olgame.files.disk import replacing, safe_name
from olgame.learners.bulk import Floats

_HISTORY_POINTS = 400


class Point(NamedTuple):
    played: int
    mistakes: float
    best: int
    bound: float | None  # if it applies


class Traced:
    """One learner's run, with evenly spaced points of its history."""

    def __init__(self, learner: Learner, experts: int) -> None:
        self.run = Run(learner, experts)
        self.algorithm, self.experts = self.run.algorithm, experts
        self.history: list[Point] = [self.point(0, 0, 0)]
        self._spacing = 1

    def point(self, played: int, mistakes: float, best: int) -> Point:
        bound = self.algorithm.main_bound(Tally(self.experts, best, played))
        return Point(played, mistakes, best, bound.in_force)

    def play(self, rows: Rows, best: list[int]) -> tuple[Floats, Floats]:
        """Each row's p_one, and M after it."""
        played, before = self.run.rounds_played, self.run.mistakes
        p_one = feed(self.run, rows.advice, rows.labels)
        mistakes = before + np.cumsum(np.abs(rows.labels - p_one))
        while self.run.rounds_played > self._spacing * _HISTORY_POINTS:
            self._spacing *= 2
            self.history = [point for point in self.history if point.played % self._spacing == 0]
        for index in range(-(played + 1) % self._spacing, len(p_one), self._spacing):
            self.history.append(self.point(played + index + 1, mistakes[index], best[index]))
        return p_one, mistakes


class Comparison:
    def __init__(self, table: DataTable, learners: Sequence[Learner]) -> None:
        self.table = table
        self.runs = [Traced(learner, len(table.experts)) for learner in learners]

    def play(self, per_round: Path | None, progress: Callable[[int], None]) -> None:
        with ExitStack() as stack:
            sheet = None
            if per_round:
                draft = stack.enter_context(replacing(per_round))
                sheet = csv.writer(stack.enter_context(draft.open("w", newline="")))
                sheet.writerow(self._headings())
            for rows in self.table.blocks():
                lines = self._play_block(rows)
                if sheet:
                    sheet.writerows(lines)
                progress(rows.bytes_read)
            if not self.runs[0].run.rounds_played:
                raise OlgameError(f"{self.table.path}: no row has both a label and some advice")

    def _headings(self) -> list[str]:
        names = [traced.algorithm.name for traced in self.runs]
        names = [f"{name}{n}" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]
        figures = [
            f"{name}_{part}" for name in names for part in ("p_one", "loss", "mistakes", "bound")
        ]
        return ["round", "row", "label", "best_expert_mistakes", *figures]

    def _play_block(self, rows: Rows) -> Iterator[list[object]]:
        """Play the block now. Its lines for the per-round sheet are made only if they are read."""
        first = self.runs[0].run
        played, wrong = first.rounds_played, rows.advice != rows.labels[:, None]
        counts = np.cumsum(wrong, axis=0, dtype=np.int32) + np.array(
            first.expert_mistakes, np.int32
        )
        best = counts.min(axis=1).tolist()
        with located(self.table.path):
            results = [[c.tolist() for c in traced.play(rows, best)] for traced in self.runs]

        def line(index: int) -> list[object]:
            number, label = played + index + 1, int(rows.labels[index])
            cells: list[object] = [number, rows.lines[index], label, best[index]]
            for traced, (p_one, mistakes) in zip(self.runs, results, strict=True):
                bound = traced.point(number, mistakes[index], best[index]).bound
                figures = p_one[index], abs(label - p_one[index]), mistakes[index], bound
                cells += ["" if figure is None else f"{figure:.12g}" for figure in figures]
            return cells

        return map(line, range(len(best)))


def stretch_of(
    table: DataTable, learner: Learner, wanted: range, for_play: bool = False
) -> tuple[Puzzle, list[str]]:
    """Those rounds as a table puzzle, and the labels that history gave them.

    `for_play` adds the rule that keeps it a game: the best expert must do as well as it really did.
    """
    advice, labels, played = [], [], 0
    for rows in table.blocks():
        for index in range(
            max(0, wanted.start - played), min(len(rows.labels), wanted.stop - played)
        ):
            advice.append(as_advice(rows.advice[index]))
            labels.append(int(rows.labels[index]))
            limits.check_panel(len(table.experts), len(advice), "rounds")
        played += len(rows.labels)
        if played >= wanted.stop:
            break
    if not advice:
        raise OlgameError(f"{table.path}: there are only {played:,} rounds")
    first, last = wanted.start + 1, wanted.start + len(advice)
    title = f"{table.path.stem}, rounds {first} to {last}"
    moves = [str(label) for label in labels]
    if not for_play:
        return Puzzle(learner, Table(advice, table.experts), title=title), moves

    # A puzzle has no blanks, so only the experts who spoke in every round are in it.
    kept = [e for e in range(len(table.experts)) if all(row[e] is not None for row in advice)]
    if not kept:
        raise OlgameError(
            f"{table.path}: every expert has a blank in rounds {first}-{last}; try other --rounds"
        )
    panel = Table([[row[e] for e in kept] for row in advice], [table.experts[e] for e in kept])
    real = Game(Puzzle(learner, panel)).play(*moves)
    brief = (
        f"Real forecasts, but you choose what happened. In history the learner made "
        f"{plural(real.mistakes, 'mistake')} and the best expert {real.best_expert_mistakes}."
    )
    if left_out := len(table.experts) - len(kept):
        brief += f" Left out for having blanks: {plural(left_out, 'expert')}."
    name = safe_name(f"{table.path.stem.lower()}-{first}-{last}")
    budget = real.best_expert_mistakes
    return Puzzle(learner, panel, budget=budget, id=name, title=title, brief=brief), moves
