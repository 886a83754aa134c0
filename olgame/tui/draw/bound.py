"""The running bound, with the learner's mistakes under it."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial

from olgame.core.bounds import Tally
from olgame.core.game import Game
from olgame.core.learners.majority import BetaWeighted
from olgame.core.words import number
from olgame.tui.draw.chart import DASHED, DOTTED, HEAVY, LIGHT, Series, chart
from olgame.tui.draw.lines import Line, Span, length, paragraph
from olgame.tui.narration import bound_name, figure


class Timeline:
    """Lays a game's rounds along a chart, leaving room for the next ones."""

    def __init__(self, games: Sequence[Game]) -> None:
        self.games, self.played = games, len(games) - 1
        self.horizon = min(games[0].puzzle.rounds, max(30, 10 * math.ceil(self.played / 8)))
        self.ends = "0", f"round {self.horizon}"

    def trace(
        self, read: Callable[[Game], float | None], onwards: bool = False
    ) -> Callable[[float], float | None]:
        """A series' values. With `onwards`, today's value runs on to the right edge."""
        known: dict[int, float | None] = {}

        def value_at(place: float) -> float | None:
            round_number = min(self.horizon, int(place * (self.horizon + 1)))
            if self.horizon > 20:  # a round is about a column wide or less, so take the nearest
                round_number = round(place * self.horizon)
            if round_number > self.played and not onwards:
                return None
            round_number = min(round_number, self.played)
            if round_number not in known:
                known[round_number] = read(self.games[round_number])
            return known[round_number]

        return value_at


def mistake_series(
    bound: Callable[[float], float | None],
    learner: Callable[[float], float | None],
    best: Callable[[float], float | None],
) -> list[Series]:
    """In the order of drawing, so that the learner is on top."""
    return [
        Series(LIGHT, "expert", best),
        Series(DASHED, "bound", bound),
        Series(HEAVY, "learner", learner),
    ]


def legend(items: Sequence[Span], width: int) -> list[Line]:
    lines: list[Line] = [[]]
    for item in items:
        if lines[-1] and length([*lines[-1], item]) + 2 > width:
            lines.append([])
        lines[-1] += [Span("  "), item] if lines[-1] else [item]
    return lines


def bound_title(game: Game) -> str:
    return f"Running bound {figure(game.bound)}" if game.bound.applies else "Bound does not apply"


def bound_formula(game: Game) -> str:
    """Short enough for a border. A bound that is linear in m shows this game's numbers."""
    learner, bound = game.puzzle.player, game.bound
    if isinstance(learner, BetaWeighted) and learner.forgiving and learner.ln_shrink:
        parts = learner.ln_penalty, math.log(game.puzzle.panel.size)
        slope, start = (f"{part / learner.ln_shrink:.2f}" for part in parts)
        return f"M ≤ {slope} m + {start}" if bound.applies else ""
    formula = bound.formula if len(bound.formula) < 21 else re.sub(" ([+/]) ", r"\1", bound.formula)
    return (f"M ≤ {formula}" if len(formula) < 21 else f"M≤{formula}") if bound.applies else ""


def running_bound(games: Sequence[Game], width: int, height: int) -> list[Line]:
    game, timeline = games[-1], Timeline(games)
    bound = game.bound
    best, ceiling, learner = series = mistake_series(
        timeline.trace(lambda g: g.bound.in_force, onwards=True),
        timeline.trace(lambda g: g.mistakes),
        timeline.trace(lambda g: g.best_expert_mistakes),
    )
    items = [
        learner.legend(f"learner M={number(game.mistakes)}"),
        best.legend(f"best m={game.best_expert_mistakes}"),
    ]
    if bound.applies:
        items.append(ceiling.legend(f"bound {figure(bound)}"))
        items += _when_budget_is_spent(game)
    tops = [game.mistakes, game.best_expert_mistakes, 1]
    for key, each in game.bounds.items():
        name = bound_name(game, key)
        if each.value is not None and not each.applies:
            series.insert(0, Series(DOTTED, "bad", timeline.trace(partial(_void, key), True)))
            passed = ", passed!" * each.passed_by(game.mistakes)
            items.append(series[0].legend(f"{name or 'bound'} {figure(each)}{passed or ', void'}"))
        elif each.value is not None and name and height > 12:
            items.append(Span(f"{name} bound {figure(each)}", "dim"))
        tops.append(each.value or 0 if not name or not each.applies else 0)
    notes = legend(items, width)
    if not bound.applies:
        notes += paragraph(f"Because {bound.reason}.", width, "bad")
    top = math.ceil(min(max(tops), 1e9) - 1e-9)
    return chart(series, (width, height - len(notes)), (0, top), timeline.ends) + notes


def _when_budget_is_spent(game: Game) -> list[Span]:
    """The bound rises with m. Without this, a goal above today's bound looks impossible."""
    puzzle = game.puzzle
    if puzzle.budget is None or not game.best_expert_mistakes < puzzle.budget <= puzzle.rounds:
        return []
    tally = Tally(puzzle.panel.size, puzzle.budget, puzzle.rounds, puzzle.peek)
    later = puzzle.player.main_bound(tally)
    return [Span(f"{figure(later)} at m={puzzle.budget}", "dim")] if later.applies else []


def _void(key: str, game: Game) -> float | None:
    """What a bound would say, if its premise held."""
    bound = game.bounds[key]
    return None if bound.applies else bound.value
