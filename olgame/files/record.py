"""What is kept of one exercise: its best game and its unfinished one, as ordinary scenarios.

Nothing is locked and no file is shared. A better game goes into a new file, and only then are
worse ones removed, so neither a kill nor a second copy of olgame can lose the best.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from olgame.core.bounds import TOLERANCE
from olgame.core.errors import OlgameError, located
from olgame.core.words import read_fraction
from olgame.exercises.base import AnyExercise, Attempt
from olgame.files.disk import digest, safe_name
from olgame.files.exercise_file import read_exercise
from olgame.files.exercise_writer import scenario_text
from olgame.files.store import Store, unused_key

UNFINISHED = "unfinished.toml"
_HELPED = "helped.txt"  # the player has been shown a hint or a solution
AIDED = ".aided"  # beside a game that was played after that


class Kept(NamedTuple):
    attempt: Attempt
    aided: bool


class Record:
    """Its stars come from replaying the moves. If the store fails, it remembers them itself."""

    def __init__(
        self, store: Store, folder: str, exercise: AnyExercise, elsewhere: Sequence[str] = ()
    ) -> None:
        """Games in the folders `elsewhere` count too, if they are games of this exercise."""
        self.store, self.folder, self.exercise = store, folder, exercise
        self.problems: list[str] = []
        self.helped = False
        self.unfinished: Attempt | None = None
        self.spares_unfinished = False  # leave the stored one alone, as it was not resumed
        self._best: Kept | None = None
        self._best_is_stored = True
        self._stored: dict[str, Attempt] = {}
        self._foreign: set[str] = set()  # damaged, or from another version of the exercise
        for each in (*elsewhere, folder):
            self._load_folder(each)
        in_play = [key for key in self._stored if key.endswith(UNFINISHED)]
        if in_play:
            self.unfinished = self._stored[max(in_play, key=store.modified)]
        self._seen = self._stamps()

    def _stamps(self) -> list[tuple[str, float]]:
        keys = [f"{self.folder}/{name}" for name in self.store.names(self.folder)]
        return [(key, self.store.modified(key)) for key in keys if key.endswith(".toml")]

    @property
    def stale(self) -> bool:
        """Have its games been changed since it read them, here or in another window?"""
        return not self.unsaved and self._stamps() != self._seen

    @property
    def best(self) -> Attempt | None:
        return self._best.attempt if self._best else None

    @property
    def stars(self) -> int:
        return self.exercise.stars(self.best.score) if self.best else 0

    @property
    def won_unaided(self) -> bool:
        return self.stars == 3 and self._best is not None and not self._best.aided

    @property
    def marks(self) -> float | None:
        """What grading will give. None until the par that it depends on has been solved."""
        if self.best is None:
            return 0
        return None if self.exercise.goal is None else self.exercise.marks_for(self.best.score)

    @property
    def in_play(self) -> bool:
        return self.unfinished is not None

    @property
    def done(self) -> bool:
        return self.stars == 3 and not self.in_play

    @property
    def unsaved(self) -> bool:
        """Is the best game only in memory?"""
        return not self._best_is_stored

    @property
    def last_played(self) -> float:
        return max(map(self.store.modified, self._stored), default=0)

    def keep(self, attempt: Attempt, finished: bool) -> None:
        """Store the best of the attempts considered so far, and this one if it is unfinished."""
        if not self.spares_unfinished:
            self.unfinished = attempt if attempt.rounds_played and not finished else None
        self._write_best()
        if not self.spares_unfinished:
            self._write_unfinished()

    def consider(self, attempt: Attempt) -> None:
        self._consider(Kept(attempt, self.helped))

    def _consider(self, kept: Kept) -> None:
        """Take it as the best if it is. At equal scores, a game that needed no help is better."""
        merit = self.exercise.merit
        gain = merit(kept.attempt) - (merit(self._best.attempt) if self._best else 0)
        freer = self._best is not None and self._best.aided and not kept.aided
        if gain > TOLERANCE or (freer and gain > -TOLERANCE):
            self._best, self._best_is_stored = kept, False

    def would_gain_from(self, other: "Record") -> bool:
        if other.exercise.essence != self.exercise.essence or other.best is None:
            return False
        merit = self.exercise.merit
        return merit(other.best) > (merit(self.best) if self.best else 0) + TOLERANCE

    def take_over(self, other: "Record") -> None:
        if other._best:
            self._consider(other._best)
        self.unfinished = self.unfinished or other.unfinished
        if other.helped:
            self.note_help()
        self._write_best()
        self._write_unfinished()

    def take_from_room(self, attempt: Attempt, answered: float) -> None:
        """A game from another device, where it may have had help."""
        self._consider(Kept(attempt, aided=True))
        self._write_best()

    def note_help(self) -> None:
        if not self.helped:
            self.helped = True
            with suppress(OlgameError):  # the next move will report a store that fails
                self.store.write(f"{self.folder}/{_HELPED}", "")

    def learn_par(self, par: float) -> None:
        """A par that the file lacks is solved once, and remembered."""
        self.exercise = self.exercise.with_par(par)
        with suppress(OlgameError):
            self.store.write(f"{self.folder}/{self._par_name()}", repr(self.exercise.par))

    def erase(self) -> None:
        """Elsewhere, only games of this very exercise go."""
        for key in list(self._stored):
            self._remove(key)
            self.store.delete(f"{key.rpartition('/')[0]}/{_HELPED}")
        self.store.delete(self.folder)

    def farewell(self) -> str:
        """What the player should be told on leaving, about where their game is."""
        return ""

    def _write_best(self) -> None:
        if self._best is None or self._best_is_stored:
            return
        text = scenario_text(self.exercise, self._best.attempt, expect=False)
        key = f"{self.folder}/best-{digest(text)}.toml"
        if self._best.aided:
            self.store.write(key + AIDED, "")
        self.store.write(key, text, durable=True)
        for worse in [k for k in self._stored if k.startswith(f"{self.folder}/best-") and k != key]:
            self._remove(worse)
        self._stored[key], self._best_is_stored = self._best.attempt, True
        self._foreign.discard(key)

    def _write_unfinished(self) -> None:
        key = f"{self.folder}/{UNFINISHED}"
        if self.unfinished:
            if key in self._foreign:
                self._set_aside(key)
            self.store.write(key, scenario_text(self.exercise, self.unfinished, expect=False))
            self._stored[key] = self.unfinished
        for old in [k for k in self._stored if k.endswith(UNFINISHED)]:
            if old != key or not self.unfinished:
                self._remove(old)

    def _set_aside(self, key: str) -> None:
        self.store.move(key, unused_key(self.store, self.folder, "set-aside", ".txt"))
        self._foreign.discard(key)

    def _remove(self, key: str) -> None:
        self.store.delete(key)
        self.store.delete(key + AIDED)
        self._stored.pop(key, None)

    def _par_name(self) -> str:
        return f"par-{digest(repr(self.exercise.essence))}.txt"

    def _load_folder(self, folder: str) -> None:
        names, before = self.store.names(folder), len(self._stored)
        if self.exercise.goal is None and any(name.startswith("par-") for name in names):
            with suppress(OlgameError):
                text = self.store.read(f"{folder}/{self._par_name()}") or b""
                if (par := read_fraction(text.decode(errors="replace"))) is not None:
                    self.exercise = self.exercise.with_par(float(par))
        for name in names:
            if name.endswith(".toml") and (attempt := self._load(folder, name)):
                aided = name + AIDED in names or (name == UNFINISHED and _HELPED in names)
                self._consider(Kept(attempt, aided))
        self._best_is_stored = True
        self.helped |= _HELPED in names and (folder == self.folder or len(self._stored) > before)

    def _load(self, folder: str, name: str) -> Attempt | None:
        key = f"{folder}/{name}"
        try:
            data = self.store.read(key)
            if data is None:  # another copy of olgame has just bettered it
                return None
            with located(self.store.place(key)):
                saved = read_exercise(data, key, name)
                if saved.exercise.essence != self.exercise.essence:
                    raise OlgameError("the puzzle has changed since this game")
                self._stored[key] = self._replayed(saved.moves)
        except OlgameError as error:
            if folder == self.folder and name in self.store.names(folder):
                self._foreign.add(key)
                self.problems.append(f"A saved game is kept but not counted. {error}")
        return self._stored.get(key)

    def _replayed(self, moves: tuple[str, ...]) -> Attempt:
        """The unfinished game often goes on from the best one, and a long game is slow to play."""
        start = self.exercise.start()
        if self.best and tuple(self.best.moves) == moves[: self.best.rounds_played]:
            start = self.best
        attempt: Attempt = self.exercise.restore(start, moves[start.rounds_played :])
        return attempt


class LastAnswers(Record):
    """For a sealed exercise. If the best were kept, trying each answer in turn would earn marks."""

    @property
    def best(self) -> Attempt | None:
        return self.unfinished

    @property
    def stars(self) -> int:
        return 0

    @property
    def marks(self) -> None:
        return None

    @property
    def in_play(self) -> bool:
        return self.unfinished is not None and not self.unfinished.over

    @property
    def done(self) -> bool:
        return self.unfinished is not None and self.unfinished.over

    def consider(self, attempt: Attempt) -> None:
        """Going back to change one answer leaves the later ones as they were."""
        latest = (self.stale and self._load(self.folder, UNFINISHED)) or self.unfinished
        later = latest.moves[attempt.rounds_played :] if latest else []
        if attempt.rounds_played:
            self.unfinished, self._best_is_stored = attempt.play(*later), False

    def _load_folder(self, folder: str) -> None:
        """A file that was played outside its pack was kept as a best game."""
        super()._load_folder(folder)
        if self._stored:
            self.unfinished = self._stored[max(self._stored, key=self.store.modified)]

    def keep(self, attempt: Attempt, finished: bool) -> None:
        if self.unsaved:
            self._write_unfinished()
            self._best_is_stored = True

    def take_over(self, other: Record) -> None:
        self.consider(other.best or self.exercise.start())
        self.keep(self.exercise.start(), finished=False)

    def take_from_room(self, attempt: Attempt, answered: float) -> None:
        if answered > self.last_played and not self.unsaved:
            self.consider(attempt)
            self.keep(attempt, finished=False)


class LooseRecord(Record):
    """For a game that earns no stars, such as a sandbox's. It is stored while it is unfinished."""

    def __init__(self, store: Store, exercise: AnyExercise) -> None:
        self._key = ""
        super().__init__(store, "games", exercise)

    def note_help(self) -> None:
        self.helped = True

    def learn_par(self, par: float) -> None:
        self.exercise = self.exercise.with_par(par)

    def farewell(self) -> str:
        if not self._key:
            return ""
        return f'To go on with your game: olgame play "{self.store.place(self._key)}"'

    def _load_folder(self, folder: str) -> None:
        """It starts empty."""

    def _stamps(self) -> list[tuple[str, float]]:
        return []

    def _write_best(self) -> None:
        self._best_is_stored = True  # it has no stars to keep

    def _write_unfinished(self) -> None:
        if self.unfinished:
            key = self._key or unused_key(
                self.store, "games", safe_name(self.exercise.id or "game")
            )
            self.store.write(key, scenario_text(self.exercise, self.unfinished, expect=False))
            self._key = key
        elif self._key:
            self.store.delete(self._key)
            self._key = ""


def record_of(store: Store, folder: str, exercise: AnyExercise, elsewhere: Sequence[str]) -> Record:
    return (LastAnswers if exercise.sealed else Record)(store, folder, exercise, elsewhere)
