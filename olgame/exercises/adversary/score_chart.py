"""The score, round by round, under the running bound."""

import math
from functools import cache, partial

from olgame.common.words import number
from olgame.exercises.game_words import bound_name
from olgame.play.chart import DASHES, DOTS, OFF_THE_TOP, WAVES, Items, Series, chart, legend
from olgame.play.lines import Line, Span, paragraph
from olgame.rules.bounds import Bound
from olgame.rules.game import Game

_CANNOT_PASS = "the bound always holds"
_TOO_HIGH = Span(f"{OFF_THE_TOP} bound above", "bound")


def score_chart(game: Game, goal: float | None, width: int, height: int) -> list[Line]:
    """For regret, every line is measured from the best expert's mistakes."""
    puzzle, played = game.puzzle, game.rounds_played
    score_of, regret = puzzle.rules.score_of, puzzle.score == "regret"
    with_gaps = max(1, (width - 6) // 2)  # the rounds that fit with a gap after each
    horizon = min(puzzle.rounds, with_gaps if played <= with_gaps else 10 * math.ceil(played / 8))

    def best(t: int) -> int:
        return game.step(t - 1).best if 0 < t <= played else game.best_expert_mistakes

    bounds = cache(game.bounds_after)

    def limit(key: str, in_force: bool, t: int) -> float | None:
        bound = bounds(min(t, played))[key]  # from today on, it runs level
        drawn = bound.value is not None and bound.applies == in_force
        return score_of(bound.value or 0, best(t)) if drawn else None

    def score(t: int) -> float | None:
        return score_of(game.step(t - 1).mistakes, best(t)) if t <= played else None

    bars = Series("learner", score, tick=(game.score, number(game.score)))
    keys = [bars.key(f"{'regret' if regret else 'learner'} {number(game.score)}")]
    lines, main = [], next(iter(game.bounds))
    for key, bound in game.bounds.items():
        value = None if bound.value is None else score_of(bound.value, game.best_expert_mistakes)
        tick = None if value is None else (value, Bound(value, "").figure)
        if key == main:
            lines.append(Series("bound", partial(limit, key, True), DASHES, tick))
            if bound.applies and tick:
                keys.append(lines[-1].key(f"bound so far {tick[1]}" if regret else "bound"))
        if tick and not bound.applies:
            lines.append(Series("bad", partial(limit, key, False), WAVES, tick))
            lines[0] = lines[0]._replace(tick=None if key == main else lines[0].tick)
            state = "exceeded" if bound.passed_by(game.mistakes) else "may fail"
            if key != main:
                keys.append(lines[-1].key(f"{bound_name(game, key)} bound, {state}"))
    if not regret and (puzzle.budget != 0 or not puzzle.algorithm.sees_features):
        m = game.best_expert_mistakes
        lines.append(
            Series("expert", lambda t: best(t) if t <= played else None, DOTS, (m, str(m)))
        )
        keys.insert(1, lines[-1].key(f"best {puzzle.expert_word} {m}"))
    elif regret and goal is not None:
        lines.append(Series("accent", lambda t: goal, DOTS, (goal, number(goal))))
        keys.insert(1, lines[-1].key(f"goal {number(goal)}"))

    figures = [series.tick[0] for series in (bars, *lines) if series.tick]
    earlier = [score(t) or 0 for t in range(1, played + 1, 1 + played // 100)] if regret else []
    # A bound far above anything that can be scored would flatten the rest.
    top = min(max(1, *figures, *earlier), 4 * max(horizon, min(puzzle.rounds, 25)))
    if game.bound.applies and lines[0].tick and lines[0].tick[0] > top:
        keys = [_TOO_HIGH if key.style == "bound" else key for key in keys]

    notes = legend(keys, width)
    if len(notes) > 1 and height < 12:  # the title names the bound, and the axis has its figure
        notes = legend([key for key in keys if not key.text.endswith("bound")], width)
    if not game.bound.applies and (game.bound.value is not None or "claim" not in game.bounds):
        verb = "failed" if game.bound.passed_by(game.mistakes) else "may fail"
        state = "No bound" if game.bound.value is None else f"{WAVES[1]} The bound {verb}"
        notes += paragraph(f"{state}, because {game.bound.reason}.", width, "bad")
    return chart(bars, lines, Items(horizon, played), (width, height - len(notes)), top) + notes


def bound_title(game: Game) -> str:
    if game.bound.applies and game.puzzle.score == "regret" and "claim" not in game.bounds:
        most = Bound((game.bound.value or 0) - game.best_expert_mistakes, "")
        return f"Regret bound {most.figure}"
    if game.bound.applies:
        return f"{'Claimed' if 'claim' in game.bounds else 'Running'} bound {game.bound.figure}"
    if "claim" in game.bounds and game.bound.value is None:
        return "No bound is claimed"
    return "The bound does not apply"


def bound_caption(game: Game) -> str:
    """The bound rises with m. Without this, a goal above today's bound looks impossible."""
    budget, m = game.puzzle.budget, game.best_expert_mistakes
    if not game.bound.applies or "claim" in game.bounds:
        return "BROKEN" if game.bound.applies and game.bound.passed_by(game.mistakes) else ""
    if game.algorithm.sees_features:
        stated = f"M ≤ {game.bound.formula}"
        return game.puzzle.worded(stated) if len(stated) < 24 else ""
    if budget is None or m < budget:
        later = game.algorithm.main_bound(game.tally._replace(m=m + 1, t=game.rounds_played + 1))
        if later.in_force == game.bound.in_force and game.algorithm.needs_puzzle:
            return _CANNOT_PASS
        if later.in_force is not None and game.puzzle.score == "regret":
            most = Bound(later.in_force - m - 1, "").figure
            anyway = game.algorithm.main_bound(game.tally._replace(t=game.rounds_played + 1))
            is_certain = Bound((anyway.value or 0) - m, "").figure == most
            return f"{most} {'after this round' if is_certain else 'if the best errs'}"
        last = game.algorithm.main_bound(game.tally._replace(m=budget or 0, t=game.puzzle.rounds))
        if budget and last.applies:
            if not all(bound.applies for bound in game.bounds.values()):  # two are drawn
                return f"{DASHES[1] * 3} rises to {last.figure}"
            return f"rises with m, to {last.figure}"
        if later.applies:
            return f"{later.figure} if the best errs"
        return "while an expert is perfect"
    return "the budget is spent" if budget else _CANNOT_PASS
