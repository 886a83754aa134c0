"""What is kept of one exercise: the work that counts, and the game in play, as ordinary scenarios.

Nothing is locked and no file is shared. Work that counts goes into a new file, and only then are
the files that it replaces removed, so neither a kill nor a second copy of olgame can lose it.
"""

from collections.abc import Sequence
from contextlib import suppress

from olgame.common.errors import OlgameError, located
from olgame.common.words import read_fraction
from olgame.exercises.file import read_exercise
from olgame.files.disk import digest, safe_name
from olgame.files.store import Store, unused_key
from olgame.play.exercise import AnyExercise, Attempt
from olgame.play.exercise_writer import scenario_text
from olgame.play.merging import Work, merged, with_new_answer, work_of
from olgame.play.record import Record

UNFINISHED = "unfinished.toml"
_HELPED = "helped.txt"  # the player has been shown a hint or a solution
AIDED = ".aided"  # beside a game that was played after that


class StoredRecord(Record):
    """Its stars come from replaying the moves. If the store fails, it remembers them itself."""

    def __init__(
        self, store: Store, folder: str, exercise: AnyExercise, elsewhere: Sequence[str] = ()
    ) -> None:
        """Games in the folders `elsewhere` count too, if they are games of this exercise."""
        super().__init__(exercise)
        self.store, self.folder = store, folder
        self._folders = (*elsewhere, folder)
        self._helped_here = False
        self._load()

    @property
    def last_played(self) -> float:
        return max(map(self.store.modified, self._stored), default=0)

    # Changes.

    def refresh(self) -> bool:
        """Read what another window has changed. True if there was anything."""
        if self._stamps() == self._seen:
            return False
        in_memory = self.work if self.unsaved else None
        self.unsaved = False
        self._load()
        self._take(in_memory)
        return True

    def consider(self, attempt: Attempt) -> None:
        self.refresh()
        super().consider(attempt)

    def keep(self, attempt: Attempt, won: bool) -> None:
        self.refresh()
        super().keep(attempt, won)

    def _save(self) -> None:
        self._write_work()
        if not self.spares_unfinished:
            self._write_unfinished()

    def would_gain_from(self, other: "Record") -> bool:
        if other.exercise.identity != self.exercise.identity:
            return False
        whole = merged(self.exercise, self.work, other.work)
        return whole is not None and whole.attempt.moves != (self.best and self.best.moves)

    def take_over(self, other: "Record") -> None:
        if other.helped:
            self.note_help()
        self.add(other.work)
        self.keep(self.unfinished or other.unfinished or self.exercise.start(), won=False)

    def add(self, work: Work | None) -> None:
        """Work from somewhere else."""
        self.refresh()
        self._take(work)
        self._write_work()

    def note_help(self) -> None:
        self._helped_here = True
        if not self.helped:
            self.helped = True
            with suppress(OlgameError):  # the next move will report a store that fails
                self._write(f"{self.folder}/{_HELPED}", "")

    def learn_par(self, par: float) -> None:
        super().learn_par(par)
        with suppress(OlgameError):
            self._write(f"{self.folder}/{self._par_name()}", repr(self.exercise.scoring.par))

    def erase(self) -> None:
        """Elsewhere, only games of this very exercise go."""
        self.refresh()
        for key in list(self._stored):
            self._remove(key)
            self.store.delete(f"{key.rpartition('/')[0]}/{_HELPED}")
        self.store.delete(self.folder)

    # Writing.

    def _write_work(self) -> None:
        if self.work is None or not self.unsaved:
            return
        text = scenario_text(self.exercise, self.work.attempt, expect=False, times=self.work.times)
        key = f"{self.folder}/best-{digest(text)}.toml"
        if self.work.aided:
            self._write(key + AIDED, "")
        else:
            self._delete(key + AIDED)
        self._write(key, text, durable=True)
        for replaced in [other for other in self._stored if other != key and self._replaces(other)]:
            self._remove(replaced)
        self._stored[key], self.unsaved = self.work.attempt, False
        self._foreign.discard(key)

    def _replaces(self, key: str) -> bool:
        return key.startswith(f"{self.folder}/best-")

    def _write_unfinished(self) -> None:
        key = f"{self.folder}/{UNFINISHED}"
        if self.unfinished:
            if key in self._foreign:
                self._set_aside(key)
            self._write(key, scenario_text(self.exercise, self.unfinished, expect=False))
            self._stored[key] = self.unfinished
        for old in [k for k in self._stored if k.endswith(UNFINISHED)]:
            if old != key or not self.unfinished:
                self._remove(old)

    def _set_aside(self, key: str) -> None:
        self.store.move(key, unused_key(self.store, self.folder, "set-aside", ".txt"))
        self._foreign.discard(key)

    def _write(self, key: str, text: str, durable: bool = False) -> None:
        self.store.write(key, text, durable)
        self._seen[key] = self.store.modified(key)

    def _delete(self, key: str) -> None:
        self.store.delete(key)
        self._seen.pop(key, None)

    def _remove(self, key: str) -> None:
        self._delete(key)
        self._delete(key + AIDED)
        self._stored.pop(key, None)

    def _par_name(self) -> str:
        return f"par-{digest(repr(self.exercise.identity))}.txt"

    # Reading.

    def _stamps(self) -> dict[str, float]:
        keys = [f"{each}/{name}" for each in self._folders for name in self.store.names(each)]
        return {key: self.store.modified(key) for key in keys}

    def _load(self) -> None:
        self._seen = self._stamps()  # first, so that a change made meanwhile is noticed later
        self.problems = []
        self.work, self.helped = None, False
        self._stored: dict[str, Attempt] = {}
        self._foreign: set[str] = set()  # damaged, or from another version of the exercise
        for folder in self._folders:
            self._load_folder(folder)
        in_play = [key for key in self._stored if key.endswith(UNFINISHED)]
        latest = max(in_play, key=self.store.modified, default=None)
        self._unfinished = self._stored[latest] if latest else None
        if self._helped_here:
            self.note_help()

    def _load_folder(self, folder: str) -> None:
        names, before = self.store.names(folder), len(self._stored)
        if self.exercise.scoring.goal is None and any(name.startswith("par-") for name in names):
            with suppress(OlgameError):
                text = self.store.read(f"{folder}/{self._par_name()}") or b""
                if (par := read_fraction(text.decode(errors="replace"))) is not None:
                    self.exercise = self.exercise.with_par(float(par))
        for name in names:
            if name.endswith(".toml"):
                # Only the file of a best game is marked. Any other may have come after the help.
                aided = name + AIDED in names if name.startswith("best-") else _HELPED in names
                self.work = merged(self.exercise, self.work, self._read(folder, name, aided))
        self.helped |= _HELPED in names and (folder == self.folder or len(self._stored) > before)

    def _read(self, folder: str, name: str, aided: bool) -> Work | None:
        key = f"{folder}/{name}"
        try:
            data = self.store.read(key)
            if data is None:  # another copy of olgame has just bettered it
                return None
            with located(self.store.place(key)):
                saved = read_exercise(data, key, name)
                changed = saved.exercise.identity != self.exercise.identity
                if changed and not (
                    folder == self.folder and self.exercise.rewords(saved.exercise)
                ):
                    raise OlgameError("the puzzle has changed since this game")
                self._stored[key] = self._replayed(saved.moves)
        except OlgameError as error:
            if folder == self.folder and name in self.store.names(folder):
                self._foreign.add(key)
                self.problems.append(f"A saved game is kept but not counted. {error}")
            return None
        times = saved.times or self.store.modified(key)
        return work_of(self.exercise, self._stored[key], times, aided)

    def _replayed(self, moves: tuple[str, ...]) -> Attempt:
        """The unfinished game often goes on from the best one, and a long game is slow to play."""
        start = self.exercise.start()
        if self.best and tuple(self.best.moves) == moves[: self.best.rounds_played]:
            start = self.best
        attempt: Attempt = self.exercise.restore(start, moves[start.rounds_played :])
        return attempt


class LastAnswers(StoredRecord):
    """For a sheet that shows no score. The answers that count are also the ones in play."""

    @property
    def stars(self) -> int:
        return 0

    @property
    def marks(self) -> None:
        return None

    @property
    def unfinished(self) -> Attempt | None:
        return self.best

    @property
    def done(self) -> bool:
        return self.best is not None and self.best.over

    def note_move(self, attempt: Attempt) -> None:
        self.refresh()
        self._take(with_new_answer(self.exercise, self.work, attempt))

    def _replaces(self, key: str) -> bool:
        return key.startswith(f"{self.folder}/")

    def _write_unfinished(self) -> None:
        """It has no file of its own."""


class LooseRecord(Record):
    """For a game that earns no stars, such as a sandbox's. It is stored while it is in play."""

    def __init__(self, store: Store, exercise: AnyExercise) -> None:
        super().__init__(exercise)
        self.store, self._key = store, ""

    def farewell(self) -> str:
        if not self._key:
            return ""
        return f'To go on with your game: olgame play "{self.store.place(self._key)}"'

    def _save(self) -> None:
        super()._save()
        if self.unfinished and self.in_play:
            key = self._key or unused_key(
                self.store, "games", safe_name(self.exercise.id or "game")
            )
            self.store.write(key, scenario_text(self.exercise, self.unfinished, expect=False))
            self._key = key
        elif self._key:
            self.store.delete(self._key)
            self._key = ""


def record_of(
    store: Store, folder: str, exercise: AnyExercise, elsewhere: Sequence[str]
) -> StoredRecord:
    return (LastAnswers if exercise.hides_score else StoredRecord)(
        store, folder, exercise, elsewhere
    )
