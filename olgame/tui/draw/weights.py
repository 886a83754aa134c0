"""Weights as a student would write them, and the vote that they add up to."""

from collections.abc import Sequence
from fractions import Fraction

from olgame.core.game import learner_state
from olgame.core.learners.majority import BetaWeighted
from olgame.core.learners.soa import StandardOptimal
from olgame.core.weights import exact_total
from olgame.tui.desk import Desk
from olgame.tui.draw.lines import Line, Span

_EXACT_UP_TO = 12  # mistakes; past it a fraction is too long to read


def weight_text(desk: Desk, expert: int, width: int) -> str:
    learner, mistakes = desk.game.puzzle.player, desk.game.expert_mistakes[expert]
    if not isinstance(learner, BetaWeighted):
        return percent(desk.weights[expert]) if any(desk.weights) else "-"
    if mistakes <= _EXACT_UP_TO or learner.beta in (0, 1):
        exact = learner.beta**mistakes
        decimal = f"{float(exact):.{max(width - 1, 1)}f}".strip("0")
        for text in (str(exact), decimal if exact * 100 >= 1 else ""):
            if 0 < len(text) <= width:
                return text
    return f"β^{mistakes}"


def percent(share: float) -> str:
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def sides(desk: Desk, advice: Sequence[int | None]) -> tuple[float, float]:
    """The shares of the weight that say 0 and that say 1."""
    totals = {0: 0.0, 1: 0.0, None: 0.0}
    for weight, said in zip(desk.weights, advice, strict=True):
        totals[said] += weight
    voted = totals[0] + totals[1] or 1
    return totals[0] / voted, totals[1] / voted


def vote_caption(desk: Desk) -> str:
    advice, learner, mistakes = desk.advice, desk.game.puzzle.player, desk.game.expert_mistakes
    if advice is None or desk.vote_hidden:
        return ""
    if isinstance(learner, StandardOptimal):
        return "dimension {} to {}".format(*learner.dimensions(learner_state(desk.game), advice))
    shares = sides(desk, advice)
    if not any(shares):
        return "no weight left" if isinstance(learner, BetaWeighted) else ""
    if isinstance(learner, BetaWeighted) and (max(mistakes) <= 60 or not learner.forgiving):
        voters = [[m for m, a in zip(mistakes, advice, strict=True) if a == b] for b in (0, 1)]
        zeros, ones = (exact_total(learner.beta, side) for side in voters)
        if zeros == ones and not learner.randomized:
            return f"{_short(zeros) or '50%'} each: a tie says 1"
        if _short(zeros) and _short(ones):
            return f"weight {_short(zeros)} to {_short(ones)}"
    return f"{shares[0]:.1%} to {shares[1]:.1%}"


def _short(weight: Fraction) -> str:
    """The exact value, if it is easy to read."""
    if weight.denominator <= 4 or weight.denominator in (8, 16, 32, 64):
        return str(weight)
    return f"{float(weight):.7g}" if 100 % weight.denominator == 0 else ""


def vote_bar(desk: Desk, width: int) -> Line:
    if desk.advice is None:
        return [Span("No rounds are left.", "dim")]
    if desk.vote_hidden:
        return [Span("Hidden: work it out.", "dim")]
    half = max(1, (width - 5) // 2)
    zeros, ones = sides(desk, desk.advice)
    cells = round(zeros * 2 * half)
    if abs(zeros - ones) > 1e-12 and cells == half:  # only a tie stops at the middle
        cells += 1 if zeros > ones else -1
    cells = min(max(cells, zeros > 0), 2 * half - (ones > 0))
    line = [Span("0 ", "zero bold")]
    if bool(zeros) != bool(ones):
        glyph, style = ("█", "zero") if zeros else ("▒", "one")
        return [
            *line,
            Span(f" all {int(bool(ones))} ".center(2 * half + 1, glyph), style),
            Span(" 1", "one bold"),
        ]
    for offset in (0, half):
        count = max(0, min(half, cells - offset))
        if zeros or ones:
            line += [Span("█" * count, "zero"), Span("▒" * (half - count), "one")]
        else:
            line.append(Span("·" * half, "dim"))
        line.append(Span(" 1", "one bold") if offset else Span("│", "bold"))
    return line
