"""The player's own advice and labels, against the other learners and other values of β."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from olgame.common.errors import OlgameError
from olgame.common.words import number
from olgame.exercises.adversary.session import AdversarySession
from olgame.learners import LEARNERS, make_learner, taken_by
from olgame.learners.rule import Rule
from olgame.play.chart import DASHES, DOTS, Items, Series, chart, legend
from olgame.play.lines import Line, Span, beside
from olgame.play.replies import Figure, Note, Page, Reply, Table, Text, Wait
from olgame.rules.bounds import Bound
from olgame.rules.fast_path import ByValue
from olgame.rules.game import Game
from olgame.rules.learner import Algorithm
from olgame.rules.puzzle import Puzzle
from olgame.rules.value import value_of

_TITLES = {"wm": "Weighted Majority, by β", "rwm": "Randomized, by β"}


BETAS = [Fraction(tenths, 10) for tenths in range(1, 10)]


_WHAT_IS_KEPT = (
    "The last column says how many numbers each learner keeps. A learner that looks at features "
    "or coordinates keeps a weight for each. The Perceptron is one of these: after a mistake, it "
    "adds to its weights or subtracts from them. The others keep a number for every hypothesis."
)
_STEPS_FOR_VALUE = 1_000_000


class Outcome(NamedTuple):
    learner: str
    mistakes: float
    regret: float
    bound: Bound
    numbers: int  # that it has to keep


class Rematch(NamedTuple):
    learners: list[Outcome]  # the puzzle's own comes first
    by_beta: dict[str, list[Outcome]]  # for wm and rwm, at each of BETAS


def rematch(puzzle: Puzzle, moves: Sequence[str]) -> Rematch:
    def against(learner: Algorithm) -> Outcome:
        game = Game(puzzle.against(learner)).play(*moves)
        numbers = len(game.state) if learner.sees_features else puzzle.panel.size
        return Outcome(str(game.algorithm), game.mistakes, game.regret, game.bound, numbers)

    own = puzzle.algorithm
    outcomes = [against(own)]
    for name, kind in LEARNERS.items():
        if own.sees_features and not (kind.sees_features or name in ("halving", "soa")):
            continue
        if name not in (own.name, Rule.name):
            alike = not (own.sees_features or kind.sees_features)
            # Some learners cannot play on every panel, and a value can take too long to find.
            with suppress(OlgameError), _briefly(kind, puzzle):
                outcomes.append(
                    against(make_learner(name, **taken_by(name, own.settings() if alike else {})))
                )
    if own.sees_features:
        return Rematch(outcomes, {})
    by_beta = {
        "wm": [against(make_learner("wm", beta=beta, tie=own.tie)) for beta in BETAS],
        "rwm": [against(make_learner("rwm", beta=beta, seed=own.seed)) for beta in BETAS],
    }
    return Rematch(outcomes, by_beta)


def _briefly(kind: type[Algorithm], puzzle: Puzzle) -> AbstractContextManager[None]:
    if not isinstance(kind().fast_path(), ByValue):
        return nullcontext()
    return value_of(puzzle.rules, None if kind.randomized else 1).effort.allowing(_STEPS_FOR_VALUE)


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
    if not found.by_beta:
        rows = [
            [
                each.learner.partition(",")[0],
                number(each.mistakes),
                _bound(each),
                f"{each.numbers:,}",
            ]
            for each in found.learners
        ]
        table = Table(["learner", "mistakes", "bound", "kept"], rows, tones=["learner"])
        return Page("Rematch on the same instances", [table, Text(_WHAT_IS_KEPT, "dim")])
    headings = ["learner", "mistakes", "regret", "bound"]
    by_beta = [
        [str(beta), number(wm.mistakes), _bound(wm), number(rwm.mistakes), _bound(rwm)]
        for beta, wm, rwm in zip(BETAS, found.by_beta["wm"], found.by_beta["rwm"], strict=True)
    ]
    sweep = Table(["β", "wm mistakes", "wm bound", "rwm mistakes", "rwm bound"], by_beta)
    table = Table(headings, rows, tones=["learner"])
    return Page(
        "Rematch on the same advice and labels", [table, Figure(partial(_charts, found), 11, sweep)]
    )


def _bound(outcome: Outcome) -> str:
    return outcome.bound.figure if outcome.bound.applies else "none"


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
        halves.append(
            [[Span(title if len(title) < width // 2 else f"{name}, by β", "bold")], *drawn]
        )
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
