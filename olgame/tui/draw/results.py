"""What is shown after play: the ending, the review and the rematch."""

import math
from collections.abc import Callable, Sequence

from olgame.core.rematch import BETAS, Outcome, Rematch
from olgame.core.session import Session
from olgame.core.words import number
from olgame.solver.results import Review
from olgame.tui import narration
from olgame.tui.draw.bound import legend, mistake_series
from olgame.tui.draw.chart import chart
from olgame.tui.draw.lines import Line, Span, bar, beside, fit, paragraph, window


def ending(session: Session, standing: str, width: int) -> list[Line]:
    puzzle, best = session.puzzle, session.best
    lines: list[Line] = []
    if puzzle.goal is not None:
        earned = puzzle.stars(best.score)
        cheer = ("Not this time.", "A start.", "Close.", "Perfect play.")[earned]
        cheer = "Done." if earned == 3 and puzzle.target else cheer
        lines.append(
            [Span(" ".join(narration.stars(earned)), "accent bold"), Span(f"  {cheer}", "bold")]
        )
    summary = narration.result(puzzle, best)
    if best.score > session.game.score + 1e-9:
        summary += f" Your score peaked in round {best.rounds_played}, and that is what counts."
    else:
        best = session.game
    lines += [*paragraph(f"{summary} {standing}", width), []]

    bound = best.bound
    bars = [
        ("learner", best.mistakes, "learner"),
        ("best expert", best.best_expert_mistakes, "expert"),
    ]
    bars += [("bound", bound.value or 0, "bound")] * bound.applies
    longest = max(value for _, value, _ in bars) or 1
    for name, value, style in bars:
        drawn = bar(value / longest, max(1, width - 30)).rstrip()
        text = narration.figure(bound) if name == "bound" else f"{narration.points(value)} wrong"
        lines.append([Span(f"{name:<12}"), Span(drawn, style), Span(f" {text}", "bold")])
    for key, each in best.bounds.items():
        status = narration.bound_status(narration.bound_name(best, key), each, best.mistakes)
        lines += paragraph(status, width, "dim")
    if not puzzle.lesson:
        return lines
    # A lesson speaks to someone who has won.
    lead = [] if puzzle.stars(best.score) == 3 else [[Span("What the winning game shows", "bold")]]
    return [*lines, [], *lead, *paragraph(puzzle.lesson, width)]


def review_table(
    session: Session, review: Review, cursor: int, width: int, height: int
) -> list[Line]:
    lines = [*paragraph(narration.review_summary(review, session.game.score), width), []]
    move_width = max(4, min(16, max((len(v.move) for v in review.verdicts), default=0)))
    lines.append([Span(f"  round  {'move':<{move_width}}  reachable", "dim")])
    for index in window(len(review.verdicts), cursor, height - len(lines)):
        verdict, now = review.verdicts[index], " now" * (index == cursor)
        text = f"{'▸' if now else ' '} {index + 1:>5}  {fit(verdict.move, move_width)}  "
        text += f"{narration.points(verdict.reachable):>9}  "
        comment, style = "✓", "good"
        if verdict.better:
            better = narration.describe_move(session.puzzle, verdict.better)
            comment, style = f"× lost {narration.points(verdict.lost)}; better: {better}", "bad"
        action = f"choose({index})"
        lines.append(
            [Span(text, now, action), Span(fit(comment, width - len(text)), style + now, action)]
        )
    return lines


def rematch_page(rematch: Rematch, width: int, height: int) -> list[Line]:
    names = max(12, min(42, width - 30))
    lines = [[Span(f"{'The same advice and labels':<{names}}  mistakes   regret    bound", "dim")]]
    for rank, (learner, mistakes, regret, bound) in enumerate(rematch.learners):
        limit = narration.figure(bound) if bound.applies else "void"
        figures = f"{number(mistakes):>10}{number(regret):>9}{limit:>9}"
        lines.append([Span(fit(learner, names) + figures, "" if rank else "learner bold")])
    size = (width // 2 - 2, max(5, min(16, height - len(lines) - 3)))
    best = rematch.learners[0].mistakes - rematch.learners[0].regret
    # The bound grows without end towards β = 1, so it is allowed to leave the chart.
    tightest = min(each.bound.value or 0 for each in rematch.by_beta["wm"])
    most = max(each.mistakes for sweep in rematch.by_beta.values() for each in sweep)
    top = math.ceil(max(most, 1.3 * tightest, 1))
    left, right = (
        [[Span(title, "bold")], *_against_beta(rematch.by_beta[name], best, top, size)]
        for name, title in (("wm", "Weighted Majority"), ("rwm", "Randomized Weighted Majority"))
    )
    series = mistake_series(*[lambda _: None] * 3)
    items = [
        line.legend(text)
        for line, text in zip(series, ("best expert", "bound", "mistakes"), strict=True)
    ]
    return [*lines, [], *beside(left, width // 2, right), *legend(items[::-1], width)]


def _against_beta(
    outcomes: Sequence[Outcome], best: float, top: int, size: tuple[int, int]
) -> list[Line]:
    limits = [each.bound.in_force for each in outcomes]
    mistakes = [each.mistakes for each in outcomes]

    def along(values: Sequence[float | None]) -> Callable[[float], float | None]:
        return lambda place: values[round(place * (len(values) - 1))]

    visible = [None if limit is None or limit > top else limit for limit in limits]
    series = mistake_series(along(visible), along(mistakes), along([best]))
    return chart(series, size, (0, top), (f"β={float(BETAS[0])}", str(float(BETAS[-1]))))
