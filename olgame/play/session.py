"""One player at one exercise: the attempt, where it is kept, and what they may be shown."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from olgame.common.errors import OlgameError
from olgame.common.words import number, points, sentence, titled
from olgame.files.disk import safe_name
from olgame.files.store import unused_key
from olgame.play.exercise import A, Attempt, Exercise
from olgame.play.exercise_writer import scenario_text
from olgame.play.host import Host
from olgame.play.record import Record
from olgame.play.replies import Block, Note, Page, Reply, Text, Wait
from olgame.search.results import Outlook, Solution


class InPack(NamedTuple):
    """What a pack adds to one of its exercises."""

    number: str = ""
    hints: bool = True  # False also hides review, solutions and unearned lessons
    has_next: bool = False
    file_name: str = ""  # without hints, a game that is passed on names it as its key
    graded: bool = False  # are marks shown in place of stars?
    standing: Callable[[], str] = str  # a sentence on marks or the chapter, after a game
    notice: str = ""  # for the player to read before they start
    untaught: frozenset[str] = frozenset()  # the keys and panels that are yet to be introduced
    new_key: str = ""  # a sentence on the one that this exercise introduces
    hand_in: Callable[[], Reply] | None = None
    kept: Callable[[], object] = str  # told after every change, whether or not it could be saved
    news: Callable[[], list[str]] = list  # from a room, since it was last asked


class Summary(NamedTuple):
    """An exercise in a few words, for a list or a header."""

    goal: str
    setting: str  # who the player is up against
    size: str
    primer: Sequence[Text] = ()  # what it helps to know beforehand, if there is room


@dataclass
class HelpGiven:
    hints: int = 0  # of the author's
    outlook: tuple[Attempt, Outlook] | None = None  # the solver's latest hint
    perfect: Solution | None = None


class Session(ABC, Generic[A]):
    """A subclass for each kind of exercise supplies the words."""

    uses_solver = True  # is there one player, whom the solver may help and whose game may be saved?
    cheer = "Perfect play."  # for three stars
    successor: "Callable[[], Session[A]] | None" = None  # in a drill, which has no ending

    def __init__(self, host: Host, record: Record, attempt: A, pack: InPack | None = None) -> None:
        self.host, self.record, self.pack = host, record, pack or InPack()
        if record.exercise.about.key_file:
            self.pack = self.pack._replace(hints=False)
        self.history = History(attempt)
        self.help_given = HelpGiven()
        self.trouble = ""  # why the game could not be kept
        self._kept, self._told, self._touched = attempt, False, False

    @property
    def exercise(self) -> Exercise[A]:
        return self.record.exercise

    @property
    def attempt(self) -> A:
        return self.history.now

    @property
    def won(self) -> bool:
        return self.exercise.won(self.attempt)

    @property
    def has_won(self) -> bool:
        """Now, or earlier in this game."""
        return self.exercise.won(self.exercise.counted(self.attempt))

    @property
    def finished(self) -> bool:
        return self.attempt.over or self.won

    @property
    def helps(self) -> bool:
        """May the player be given hints, a review and solutions now?"""
        return self.pack.hints and (self.attempt.over or not self.exercise.about.exam)

    @property
    def shows_verdicts(self) -> bool:
        """May they be told their score?"""
        return True

    def hint_for_this_turn(self) -> Note | None:
        """One that is more use just now than the author's, and so comes before them."""
        return None

    def own_hint(self) -> Note | None:
        """After the author's hints. Without one, the solver is asked."""
        return None

    def feedback(self) -> Page | None:
        """On the latest move, if there is more to say than its story."""
        return None

    def score_words(self) -> str | None:
        """In place of the score and the goal."""
        return None

    @property
    def stage(self) -> Hashable:
        """Whatever else than the attempt decides what the player is shown."""
        return None

    def thinking(self) -> Wait | None:
        """Work that has to be done before the player can move."""
        return None

    def play(self, move: str) -> Note:
        attempt = self.attempt.play(move)
        self.check(attempt)
        self._touch()
        self.history.extend(attempt)
        self.record.note_move(attempt)
        return Note()

    @staticmethod
    def prepare(exercise: Any) -> None:
        """Refuse an exercise that cannot be played, before anything is shown."""

    def check(self, attempt: A) -> None:
        """Raise now whatever showing this attempt would raise, so that no view has to."""

    def reads_as_move(self, text: str) -> bool:
        return False

    def go_to(self, place: int) -> bool:
        self._touch()
        return self.history.go_to(place)

    def restart(self) -> None:
        self.go_to(0)

    def _touch(self) -> None:
        """Moves that came with the file count only once the player has taken the game up."""
        if not self._touched:
            self._touched = True
            self.record.consider(self.exercise.counted(self.attempt))

    def keep(self) -> str:
        """Save the game if it has changed. Says why not, the first time that it cannot."""
        self.save()
        untold, self._told = "" if self._told else self.trouble, bool(self.trouble)
        return untold

    def save(self) -> None:
        if self._kept is self.attempt and not (self.trouble or self.record.unsaved):
            return
        try:
            self.record.keep(self.attempt, self.won)
        except OlgameError as error:
            self.trouble = f"Progress cannot be saved. {sentence(error)}"
        else:
            self._kept, self.trouble = self.attempt, ""
        self.pack.kept()

    def leave(self) -> str:
        """Keep the game one way or another, and say where if that is not the usual place."""
        self.save()
        attempt = self.record.unfinished or self.record.best
        if not self.trouble or attempt is None:
            return self.record.farewell()
        spare = self.host.spare
        with suppress(OlgameError):
            key = unused_key(spare, "", safe_name(self.exercise.id))
            spare.write(key, scenario_text(self.exercise, attempt))
            return f"{self.trouble} Your game is in {spare.place(key)} instead."
        return f"{self.trouble} Your moves were: {' '.join(attempt.moves)}"

    def figure(self, score: float) -> str:
        return points(score)

    @staticmethod
    @abstractmethod
    def summary_of(exercise: Any) -> Summary: ...

    @property
    def summary(self) -> Summary:
        return self.summary_of(self.exercise)

    @abstractmethod
    def story(self, place: int) -> str:
        """What the move that led to this place did."""

    @abstractmethod
    def describe(self, move: str, place: int) -> str:
        """A move that could be made at this place, as an instruction."""

    def result(self, attempt: A) -> str:
        """Its score beside the goal, for the ending."""
        exercise, score = self.exercise, attempt.score
        if exercise.scoring.goal is None:
            return f"You scored {self.figure(score)}. Par is not known."
        yours, goal = self.figure(score), self.figure(exercise.scoring.goal)
        if exercise.scoring.reaches_goal(score):
            end = "Nobody can do better." if exercise.scoring.target is None else "Target reached."
            return f"You scored {yours}, and {exercise.scoring.goal_word} is {goal}. {end}"
        if yours == goal:
            yours, goal = number(score, 6), number(exercise.scoring.goal, 6)
        return f"{self.your_score()} {yours}, and {exercise.scoring.goal_word} is {goal}."

    def your_score(self) -> str:
        return "You scored"

    def closing_page(self) -> Page | None:
        """Its own account of every move, for the ending. Without one, the solver finds the slip."""
        return None

    @abstractmethod
    def outcome(self, attempt: A) -> list[Block]:
        """An attempt's figures, for the ending."""

    def dead_end(self) -> str:
        """Why no move can raise the score, if that is plain without the solver."""
        return ""


S = TypeVar("S", bound=Session[Any])


class Narrator(ABC, Generic[S]):
    """How plain mode reads a session out."""

    def __init__(self, session: S) -> None:
        self.session = session

    def title(self) -> str:
        return f"{titled(self.session.exercise.about.title)} {self.session.summary.setting}."

    @abstractmethod
    def introduction(self) -> Iterable[str]: ...

    @abstractmethod
    def turn(self) -> Iterable[str | Block]:
        """All that the player needs for the next move."""

    def after_stage(self) -> Iterable[str | Block]:
        """What has changed, when that is something other than the attempt."""
        return self.turn()


_NEARBY = 24  # attempts kept on each side of the last one asked for; the rest are replayed


class History(Generic[A]):
    def __init__(self, attempt: A) -> None:
        self.now = self.furthest = attempt
        self._nearby = {attempt.rounds_played: attempt}

    @property
    def place(self) -> int:
        return self.now.rounds_played

    @property
    def next_move(self) -> str | None:
        """The move that redo would play."""
        moves = self.furthest.moves if self.now is not self.furthest else []
        return moves[self.place] if self.place < len(moves) else None

    def at(self, place: int) -> A:
        if place not in self._nearby:
            start = place - 1 if place - 1 in self._nearby else max(0, place - _NEARBY)
            attempt = self._nearby.get(start) or self.furthest.prefix(start)
            self._nearby[start] = attempt
            for move in self.furthest.moves[start:place]:
                attempt = attempt.again(move)
                self._nearby[attempt.rounds_played] = attempt
            self._keep_near(place, self.furthest.rounds_played)
        return self._nearby[place]

    def extend(self, attempt: A) -> None:
        """Go on to this attempt, one move later. What was undone is forgotten."""
        self._keep_near(self.place, self.place)
        self.now = self.furthest = self._nearby[attempt.rounds_played] = attempt

    def go_to(self, place: int) -> bool:
        """False if there is nowhere to go."""
        place = max(0, min(place, self.furthest.rounds_played))
        if place == self.place:
            return False
        self.now = self.at(place)
        return True

    def _keep_near(self, place: int, last: int) -> None:
        kept = range(place - _NEARBY, min(place + _NEARBY, last) + 1)
        self._nearby = {each: attempt for each, attempt in self._nearby.items() if each in kept}
