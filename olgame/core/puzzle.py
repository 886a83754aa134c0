"""A puzzle: a learner, a panel, the rules, and the words that go with them."""

import math
import random
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from olgame.core import limits
from olgame.core.bounds import TOLERANCE
from olgame.core.errors import OlgameError, unknown
from olgame.core.learners import as_player
from olgame.core.learners.base import Learner, Player
from olgame.core.panels import Panel, Table
from olgame.core.words import rounded

SCORES = ("mistakes", "regret")
TOUR_STOPS = ("goal", "experts", "vote", "chart", "choices")


class TourStop(NamedTuple):
    """What a teaching puzzle says in one round, and the part of the screen that it is about."""

    show: str
    say: str


@dataclass(frozen=True, eq=False)
class Puzzle:
    learner: Learner
    panel: Panel
    _: KW_ONLY
    rounds: int = 0  # 0 stands for all the rows of a table
    budget: int | None = None
    score: str = "mistakes"
    peek: bool = False
    par: float | None = None
    target: float | None = None
    solution: tuple[str, ...] = ()
    id: str = ""
    title: str = ""
    marks: float = 1
    brief: str = ""
    hints: tuple[str, ...] = ()
    lesson: str = ""
    tour: tuple[TourStop, ...] = ()
    player: Player = field(init=False, repr=False)  # the learner, ready for this panel

    def __post_init__(self) -> None:
        if not self.rounds and isinstance(self.panel, Table):
            object.__setattr__(self, "rounds", len(self.panel.rows))
        self._check_rules()
        object.__setattr__(self, "player", as_player(self.learner).facing(self.panel, self.budget))
        if self.peek and not self.player.randomized:
            raise OlgameError(f"peek needs a randomized learner, and {self.player.name} is not")

    def _check_rules(self) -> None:
        if self.rounds < 1:
            raise OlgameError(f"a {self.panel.kind} panel needs rounds, a number from 1 up")
        limits.check_count(self.rounds, limits.ROUNDS, "rounds")
        if isinstance(self.panel, Table) and self.rounds > len(self.panel.rows):
            raise OlgameError(
                f"rounds is {self.rounds}, but the table has {len(self.panel.rows)} rows"
            )
        if self.score not in SCORES:
            raise unknown("score", self.score, SCORES)
        if self.par is not None and self.target is not None:
            raise OlgameError("give par or target, not both")
        amounts = {"budget": self.budget, "par": self.par, "target": self.target}
        for key, amount in {**amounts, "marks": self.marks}.items():
            if amount is not None and not 0 <= amount <= 1e18:
                raise OlgameError(f"{key} must be a number from 0 to 10^18")

    @property
    def goal(self) -> float | None:
        """The score that earns three stars, if it is known."""
        return self.target if self.par is None else self.par

    @property
    def hides_coin(self) -> bool:
        """Is the loss a probability, because the label is chosen before the coin is seen?"""
        return self.player.randomized and not self.peek

    @cached_property
    def coins(self) -> list[float]:
        """Every round's coin, drawn in advance so that undo never rolls again."""
        generator = random.Random(self.player.seed)
        return [generator.random() for _ in range(self.rounds)]

    def reaches_goal(self, score: float) -> bool:
        return self.stars(score) == 3

    def stars(self, score: float) -> int:
        goal = math.inf if self.goal is None else self.goal
        return sum(score >= goal * thirds / 3 - TOLERANCE for thirds in (1, 2, 3))

    def marks_for(self, score: float) -> float:
        if self.reaches_goal(score):
            return self.marks
        return self.marks * max(score, 0) / self.goal if self.goal else 0

    def against(self, learner: Learner) -> "Puzzle":
        """The same game with another learner, of whom its par and its words say nothing."""
        return Puzzle(
            learner,
            self.panel,
            rounds=self.rounds,
            budget=self.budget,
            score=self.score,
            peek=self.peek and learner.randomized,
            id=self.id,
            title=self.title,
        )

    def with_par(self, par: float) -> "Puzzle":
        return replace(self, par=rounded(par, 9), target=None)
