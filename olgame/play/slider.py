"""A slider for β, with the bound and par drawn against it wherever it has been."""

import math
from fractions import Fraction
from functools import partial

from olgame.core.puzzle import Puzzle
from olgame.core.words import number
from olgame.play.lines import Line, Span
from olgame.play.replies import Figure, Table
from olgame.solver.tuning import best_beta, bound_at

NOTCHES = [Fraction(twentieths, 20) for twentieths in range(1, 20)]
_ROWS = 7


class Slider:
    def __init__(self, puzzle: Puzzle, draws: bool) -> None:
        """Without `draws` it gives no figures, which would give the answer away."""
        self.puzzle, self.draws, self.beta = puzzle, draws, 0.5
        self.least = bound_at(puzzle, best_beta(puzzle))
        self.pars: dict[Fraction, float] = {}
        self.visited = {self.notch}

    @property
    def notch(self) -> Fraction:
        return min(NOTCHES, key=lambda notch: abs(notch - self.beta))

    def move_to(self, beta: float) -> None:
        if 0 <= beta <= 1:
            self.beta = beta
            self.visited.add(self.notch)

    def beside(self, step: int) -> float:
        """The β that is so many notches along."""
        return float(NOTCHES[max(0, min(NOTCHES.index(self.notch) + step, len(NOTCHES) - 1))])

    def figure(self) -> Figure:
        rows = [[f"{float(beta):g}", *self._figures(float(beta))] for beta in NOTCHES[1::2]]
        table = Table(["β", "bound", "par"][: len(rows[0])], rows if self.draws else [], left=())
        lines = partial(self._lines, self.beta, frozenset(self.visited))
        return Figure(lines, _ROWS + 2, table)

    def _figures(self, beta: float) -> list[str]:
        bound, par = (
            bound_at(self.puzzle, beta),
            self.pars.get(Fraction(beta).limit_denominator(999)),
        )
        pars = ["?" if par is None else number(par)] if self.pars else []
        return [f"{bound:.2f}" if math.isfinite(bound) else "none", *pars]

    def _lines(
        self, beta: float, visited: frozenset[Fraction], width: int, height: int
    ) -> list[Line]:
        cell = 2 if width >= 2 * len(NOTCHES) else 1
        track = [
            Span(("●" if notch == self.notch else "─").ljust(cell, "─"), "accent", float(notch))
            for notch in NOTCHES
        ]
        said = [Span(f"β = {beta:g}", "accent bold")]
        if not self.draws:
            return [track, said]
        for name, text in zip(("bound", "par"), self._figures(beta), strict=False):
            mark, tone = ("•", "bound") if name == "bound" else ("▪", "learner")
            said.append(Span(f"  {mark} {name} {text}", tone))
        return [*self._plot(visited, cell), track, said]

    def _plot(self, visited: frozenset[Fraction], cell: int) -> list[Line]:
        low = min(self.pars.values(), default=self.least)
        high = self.least * (1.6 if self.pars else 1.25) + 1e-9
        grid = [[Span(" " * cell, "", float(notch)) for notch in NOTCHES] for _ in range(_ROWS)]
        for column, notch in enumerate(NOTCHES):
            points = [
                (self.pars.get(notch), "▪", "learner"),
                (bound_at(self.puzzle, float(notch)), "•", "bound"),
            ]
            if notch in visited:
                for value, mark, tone in points:
                    if value is not None:
                        row = round(min((value - low) / (high - low), 2) * (_ROWS - 1))
                        mark = mark if row < _ROWS else "↑"
                        grid[min(row, _ROWS - 1)][column] = Span(
                            mark.ljust(cell), tone, float(notch)
                        )
        return grid[::-1]
