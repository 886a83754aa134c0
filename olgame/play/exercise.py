"""What every kind of exercise can be asked. Progress, grading and play know nothing more."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, Self, TypeVar

from olgame.play.long_replay import in_stretches
from olgame.play.scoring import Scoring
from olgame.rules.bounds import TOLERANCE
from olgame.rules.puzzle import About
from olgame.search.results import Naive, Outlook, Review, Solution

Sections = dict[str, Any]  # of a file: tables, or lists of them; a key that is None is left out
OnProgress = Callable[[float, float], None]  # told the best score so far and the upper bound


class Attempt(Protocol):
    """An exercise after some moves. It never changes: playing gives a new one."""

    @property
    def moves(self) -> list[str]: ...
    @property
    def rounds_played(self) -> int: ...
    @property
    def score(self) -> float: ...
    @property
    def over(self) -> bool: ...
    def play(self, *moves: str) -> Self: ...
    def again(self, *moves: str) -> Self: ...
    def prefix(self, rounds: int) -> Self: ...


A = TypeVar("A", bound=Attempt)


class Findings(NamedTuple):
    """What `check` finds in an author's own formulas."""

    fault: str = ""
    game: str = ""  # a scenario that shows the fault
    remarks: Sequence[str] = ()
    last_rounds: Sequence[Sequence[str]] = ()  # of that game, under their headings


class Solver(ABC, Generic[A]):
    """What perfect play makes of one exercise. It may be slow, so a front end runs it as jobs."""

    too_lucky: ClassVar[float] = 0.5  # the share of random games whose winning earns a warning
    reviews_quickly: ClassVar[bool] = True  # or does a review take a search for every move?

    @abstractmethod
    def solve(
        self,
        time_limit: float,
        start: A | None = None,
        enough: float = math.inf,
        progress: OnProgress | None = None,
    ) -> Solution: ...

    @abstractmethod
    def review(self, moves: Sequence[str], time_limit: float) -> Review: ...

    @abstractmethod
    def outlook(self, moves: Sequence[str], time_limit: float) -> Outlook: ...

    @abstractmethod
    def naive(self, deadline: float, variants: int) -> Naive:
        """What thoughtless play earns. The effort is shared among this many variants."""

    def findings(self) -> Findings:
        """Attack whatever the author has claimed."""
        return Findings()

    def situation(self, attempt: A) -> Hashable:
        """Equal for attempts from which the same scores can be reached."""
        return tuple(attempt.moves)


class Exercise(ABC, Generic[A]):
    kind: ClassVar[str]
    turn_word: ClassVar[str] = "round"
    has_par: ClassVar[bool] = True  # even if it is not known yet
    about: About
    learner_name: str | None = None
    solution: tuple[str, ...] = ()  # moves that reach the goal, if the file gives them
    repeatable = True  # can the same moves be relied on to give the same figures again?

    @property
    def id(self) -> str:
        return self.about.id

    @property
    def hides_score(self) -> bool:
        """Is the player shown no verdict, score or star at all?"""
        return False

    @property
    @abstractmethod
    def scoring(self) -> Scoring: ...

    @property
    def solver(self) -> Solver[A]:
        self.about.require_answers()
        return self.make_solver()

    @abstractmethod
    def make_solver(self) -> Solver[A]: ...

    # Moves in.

    @abstractmethod
    def start(self) -> A: ...

    @abstractmethod
    def split_moves(self, text: str) -> tuple[str, ...]: ...

    def spoken(self, move: str) -> str:
        """As a player would type it."""
        return move

    def joined(self, moves: Sequence[str]) -> str:
        """As `split_moves` reads them."""
        return " ".join(moves)

    def check_typed(self, moves: Sequence[str]) -> None:
        """Refuse newly typed moves whose meaning is in doubt, which `after` would let pass."""
        return

    def after(self, moves: Sequence[str], start: A | None = None) -> A:
        """The attempt that moves from a file or a room make, if the rules allow them."""
        attempt = start or self.start()
        for stretch in in_stretches(moves):
            attempt = attempt.play(*stretch)
        return attempt

    def restore(self, start: A, moves: Sequence[str]) -> A:
        """The player's own stored moves, for which nothing should keep them waiting."""
        return self.after(moves, start)

    def replay(self, moves: Sequence[str]) -> Iterator[A]:
        """The attempt before any move, and after each."""
        yield (attempt := self.start())
        for move in moves:
            yield (attempt := self.after([move], attempt))

    # What an attempt earns.

    def why_uncounted(self, attempt: A) -> str:
        """Why this attempt earns nothing whatever its score, if that is so."""
        return ""

    def won(self, attempt: A) -> bool:
        return attempt.rounds_played > 0 and self.stars_of(attempt) == 3

    def stars_of(self, attempt: A) -> int:
        return 0 if self.why_uncounted(attempt) else self.scoring.stars(attempt.score)

    def marks_of(self, attempt: A) -> float:
        return 0 if self.why_uncounted(attempt) else self.scoring.marks_for(attempt.score)

    @property
    def score_step(self) -> float:
        """Scores are multiples of this. It is 0 if they can be anything."""
        return 1

    @property
    def is_all_or_nothing(self) -> bool:
        scoring = self.scoring
        if scoring.goal is None or not self.score_step:
            return False
        steps = math.ceil(scoring.goal / self.score_step - TOLERANCE)
        next_best = (steps + (1 if scoring.lower_is_better else -1)) * self.score_step
        return not scoring.marks_for(next_best)

    def rank(self, attempt: A) -> float:
        """Of two attempts, the one that ranks higher is kept."""
        return attempt.score

    def counted(self, attempt: A) -> A:
        """The part of an attempt that is kept and handed in."""
        return attempt

    # Its figures as plain data, for `--json` and a scenario's [expect].

    @abstractmethod
    def report(self, attempt: A) -> dict[str, Any]: ...

    def round_report(self, attempt: A) -> dict[str, Any]:
        """For the move that was made last, if it has figures of its own."""
        return {}

    @abstractmethod
    def expectations(self, attempt: A) -> dict[str, Any]:
        """Those that a saved scenario checks when it is replayed."""

    # Copies and files.

    @abstractmethod
    def changed(self, **changes: Any) -> Self:
        """A copy with other words, marks, floor, par, target or solution."""

    def without_help(self) -> Self:
        """With nothing in it that gives an answer away."""
        return self.changed(solution=(), hints=(), lesson="", tour=())

    def for_students(self, key_file: str) -> Self:
        """It is written without any answer, and it refuses to work one out."""
        return self.without_help().changed(key_file=self.about.key_file or key_file)

    def without_verdicts(self) -> Self:
        """As a pack without hints sets it. A game's score gives nothing away, so it stays."""
        return self

    @abstractmethod
    def with_par(self, par: float) -> Self: ...

    @abstractmethod
    def sections(self) -> Sections:
        """What its file holds, below the words."""

    @property
    @abstractmethod
    def identity(self) -> Hashable:
        """Equal for two exercises in which the same moves score the same, whatever their words.

        Stored progress and a room's store hold a digest of it, so its form must never change.
        """

    def rewords(self, other: "AnyExercise") -> bool:
        """Is it the same as `other`, but for words that are part of its identity?"""
        return False


AnyExercise = Exercise[Any]
