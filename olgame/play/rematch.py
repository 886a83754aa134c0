"""The player's own advice and labels, against the other learners and other values of β."""

from collections.abc import Sequence
from functools import partial

from olgame.core.words import number
from olgame.play.adversary import AdversarySession
from olgame.play.chart import DASHES, DOTS, Items, Series, chart, legend
from olgame.play.lines import Line, Span, beside
from olgame.play.replies import Figure, Note, Page, Reply, Table, Wait
from olgame.solver.rematch import BETAS, Outcome, Rematch, rematch

_TITLES = {"wm": "Weighted Majority, by β", "rwm": "Randomized, by β"}


def rematch_page(session: AdversarySession) -> Reply:
    if not session.history.place:
        return Note("Play a round first: a rematch replays your moves.", "dim")
    job = partial(rematch, session.puzzle, session.attempt.moves)
    return Page("Rematch", [], pending=Wait("Replaying…", job, _page))


def _page(found: Rematch) -> Page:
    rows = [
        [each.learner, number(each.mistakes), number(each.regret), _bound(each)]
        for each in found.learners
    ]
    headings = ["The same advice and labels", "mistakes", "regret", "bound"]
    by_beta = [
        [str(beta), number(wm.mistakes), _bound(wm), number(rwm.mistakes), _bound(rwm)]
        for beta, wm, rwm in zip(BETAS, found.by_beta["wm"], found.by_beta["rwm"], strict=True)
    ]
    sweep = Table(["β", "wm mistakes", "wm bound", "rwm mistakes", "rwm bound"], by_beta)
    table = Table(headings, rows, tones=["learner"])
    return Page("Rematch", [table, Figure(partial(_charts, found), 11, sweep)])


def _bound(outcome: Outcome) -> str:
    return outcome.bound.figure if outcome.bound.applies else "void"


def _charts(found: Rematch, width: int, height: int) -> list[Line]:
    best = round(found.learners[0].mistakes - found.learners[0].regret)
    # The bound grows without end towards β = 1, so it is allowed to leave the chart.
    tightest = min(each.bound.value or 0 for each in found.by_beta["wm"])
    most = max(each.mistakes for sweep in found.by_beta.values() for each in sweep)
    top, items = max(most, 1.5 * tightest, 1), Items(len(BETAS), 0, lambda item: f".{item}")
    halves = []
    for name, title in _TITLES.items():
        bars, bound, expert = _series(found.by_beta[name], best)
        drawn = chart(bars, [bound, expert], items, (width // 2 - 2, height - 2), top)
        halves.append([[Span(title, "bold")], *drawn])
    keys = [bars.key("mistakes"), bound.key("bound"), expert.key("best expert")]
    keys.append(Span("on the axis: the tallest column, the lowest bound", "dim"))
    return [*beside(halves[0], width // 2, halves[1]), *legend(keys, width)[:1]]


def _series(outcomes: Sequence[Outcome], best: int) -> tuple[Series, Series, Series]:
    limits = [each.bound.in_force for each in outcomes]
    least = min((limit for limit in limits if limit is not None), default=None)
    most = max(each.mistakes for each in outcomes)
    tick = None if least is None else (least, f"{least:.2f}")
    return (
        Series("learner", lambda item: outcomes[item - 1].mistakes, tick=(most, number(most))),
        Series("bound", lambda item: limits[item - 1], DASHES, tick),
        Series("expert", lambda item: best, DOTS, (best, str(best))),
    )
