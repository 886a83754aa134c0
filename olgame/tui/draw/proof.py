"""The proof: the total weight between its floor and its ceiling, on a log scale."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from olgame.core.game import Game
from olgame.core.learners.majority import BetaWeighted, WeightedMajority
from olgame.core.proof import Squeeze, mistakes_left, squeeze
from olgame.core.words import number
from olgame.tui.draw.bound import Timeline
from olgame.tui.draw.chart import DASHED, HEAVY, LIGHT, Series, chart
from olgame.tui.draw.lines import Line, Span, paragraph, spread
from olgame.tui.narration import bound_name, bound_status, figure


def from_log(logarithm: float) -> str:
    """
    >>> from_log(math.log(2.25)), from_log(-2000)
    ('2.25', '2.6e-869')
    """
    if logarithm == -math.inf:
        return "0"
    if logarithm > -7:
        # The nudge keeps two equal values from rounding opposite ways.
        return f"{math.exp(logarithm + 1e-9):.{5 if logarithm > 6.9 else 3}g}"
    exponent, fraction = divmod(logarithm / math.log(10) + 1e-9, 1)
    return f"{10**fraction:.1f}e{exponent:.0f}"


def proof(games: Sequence[Game], width: int, height: int) -> list[Line]:
    game = games[-1]
    learner, now = game.puzzle.player, squeeze(game)
    if now is None or not isinstance(learner, BetaWeighted):
        return _theorem(game, width)
    timeline = Timeline(games)
    known: dict[int, Squeeze] = {game.rounds_played: now}

    def trace(part: int) -> Callable[[float], float | None]:
        def read(then: Game) -> float | None:
            if then.rounds_played not in known:
                known[then.rounds_played] = squeeze(then) or now
            value = known[then.rounds_played][part]
            return None if value == -math.inf else value

        return timeline.trace(read)

    floor, ceiling, weight = series = [
        Series(LIGHT, "expert", trace(0)),
        Series(DASHED, "bound", trace(2)),
        Series(HEAVY, "learner", trace(1)),
    ]

    def row(line: Series, name: str, working: str, value: float | None) -> Line:
        total = Span("none" if value is None else from_log(value), f"{line.style} bold")
        return spread([Span(f"{line.pen[0]} {name} {working}", line.style)], [total], width)

    experts, loss = game.puzzle.panel.size, number(game.mistakes)
    if isinstance(learner, WeightedMajority):
        general, working = "N((1+β)/2)^M", f"{experts}·{_base(learner.shrink)}^{loss}"
        why = "Each mistake means that half of W or more was wrong, and is multiplied by β."
    else:
        general, working = (
            "N·e^(−εM)",
            f"{experts}·e^(−{number(learner.ln_shrink * game.mistakes)})",
        )
        why = "A loss F is the share of W that was wrong, so W falls by the factor 1 − εF."
    notes = [
        [Span(f"β^m ≤ W ≤ {general}", "bold")],
        row(ceiling, "ceiling", "" if now.ceiling is None else working, now.ceiling),
        row(weight, "total weight", "W", now.weight),
        row(floor, "floor", f"{_base(learner.beta)}^{game.best_expert_mistakes}", now.floor),
        *_conclusion(game, width),
    ]
    story = f"Floor: W includes the best expert's weight. Ceiling: {why}"
    if learner.name == "halving":
        notes[:4] = [
            [Span("1 ≤ survivors ≤ N / 2^M", "bold")],
            row(ceiling, "ceiling", f"{experts} / 2^{loss}", now.ceiling),
            row(weight, "survivors", "", now.weight),
            row(floor, "floor", "", now.floor),
        ]
        story = "Floor: a perfect expert survives. Ceiling: each mistake removes half or more."
    if height > 16:
        notes += paragraph(story, width, "dim")
    lowest = min(value for value in (*now, 0.0) if value is not None and value > -math.inf)
    span = lowest, math.log(experts)
    return chart(series, (width, height - len(notes)), span, timeline.ends, from_log) + notes


def _base(value: Fraction) -> str:
    return str(value) if value.denominator == 1 else f"({value})"


def _conclusion(game: Game, width: int) -> list[Line]:
    if not game.bound.applies:
        return paragraph(f"No squeeze: {game.bound.reason}.", width, "bad")
    lines = [[Span(f"So at m = {game.best_expert_mistakes}, M ≤ {figure(game.bound)}", "bold")]]
    if (left := mistakes_left(game)) is not None:
        spent = f"By m = {game.puzzle.budget}: " if game.puzzle.budget else "From here: "
        lines.append([Span(f"{spent}at most {left} more", "dim")])
    return lines


def _theorem(game: Game, width: int) -> list[Line]:
    """For a learner whose proof is not a squeeze on β^mistakes."""
    experts, best = game.puzzle.panel.size, game.best_expert_mistakes
    letters = (
        f"Now N = {experts}, t = {game.rounds_played}, m = {best}, M = {number(game.mistakes)}."
    )
    lines = paragraph(game.puzzle.player.theorem or "This learner brings no theorem.", width)
    lines += [[], *paragraph(letters, width, "bold")]
    for key, bound in game.bounds.items():
        lines += paragraph(
            bound_status(bound_name(game, key), bound, game.mistakes), width, "bound"
        )
    return lines
