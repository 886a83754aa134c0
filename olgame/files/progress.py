"""Progress: for each puzzle, its best game and its unfinished one, as ordinary scenarios.

Nothing is locked and no file is shared. A better game goes into a new file, and only then are
worse ones removed, so neither a kill nor a second copy of olgame can lose the best.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path

import platformdirs

from olgame.core.bounds import TOLERANCE
from olgame.core.errors import OlgameError, located
from olgame.core.game import Game
from olgame.core.puzzle import Puzzle
from olgame.core.session import Session
from olgame.files.disk import digest, safe_name, unused_path, write_whole
from olgame.files.hand_in import student_key
from olgame.files.pack import Pack, campaign_path
from olgame.files.puzzle_reader import load_puzzle
from olgame.files.puzzle_writer import same_game, scenario_text

_UNFINISHED = "unfinished.toml"


def data_folder() -> Path:
    chosen = os.environ.get("OLGAME_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("olgame", appauthor=False)


class Record:
    """What is kept of one puzzle. Its stars come from replaying the moves."""

    def __init__(self, folder: Path, puzzle: Puzzle) -> None:
        self.folder, self.puzzle = folder, puzzle
        self.problems: list[str] = []
        self.spares_unfinished = False
        self._stored: dict[Path, Game] = {}
        self._foreign: set[Path] = set()  # damaged, or from another version of the puzzle
        with suppress(OSError):
            for path in sorted(folder.glob("*.toml")):
                self._load(path)

    @property
    def best(self) -> Game | None:
        return max(self._stored.values(), key=lambda g: (g.score, -g.rounds_played), default=None)

    @property
    def stars(self) -> int:
        return self.puzzle.stars(self.best.score) if self.best else 0

    @property
    def unfinished(self) -> Game | None:
        return self._stored.get(self.folder / _UNFINISHED)

    @property
    def last_played(self) -> float:
        try:
            return self.folder.stat().st_mtime if self._stored else 0
        except OSError:
            return 0

    def keep(self, session: Session) -> None:
        self.keep_best(session.best)
        if self.spares_unfinished:
            return
        path = self.folder / _UNFINISHED
        if session.place and not session.finished:
            if path in self._foreign:
                with located(path), suppress(FileNotFoundError):
                    path.rename(unused_path(self.folder, "set-aside", ".txt"))
                self._foreign.remove(path)
            write_whole(path, scenario_text(session.game, expect=False))
            self._stored[path] = session.game
        elif path in self._stored:
            self._remove(path)

    def keep_best(self, game: Game) -> None:
        bests = {path: kept for path, kept in self._stored.items() if path.name != _UNFINISHED}
        if game.score <= max((kept.score for kept in bests.values()), default=0) + TOLERANCE:
            return
        text = scenario_text(game, expect=False)
        path = self.folder / f"best-{digest(text)}.toml"
        write_whole(path, text, durable=True)
        for worse in bests:
            self._remove(worse)
        self._stored[path] = game
        self._foreign.discard(path)

    def _remove(self, path: Path) -> None:
        with located(path):
            path.unlink(missing_ok=True)
        del self._stored[path]

    def _load(self, path: Path) -> None:
        try:
            saved = load_puzzle(path)
            with located(path):
                if not same_game(saved.puzzle, self.puzzle):
                    raise OlgameError("the puzzle has changed since this game")
                self._stored[path] = Game(self.puzzle).play(*saved.moves)
        except OlgameError as error:
            if path.exists():  # otherwise another copy of olgame has just bettered it
                self._foreign.add(path)
                self.problems.append(f"A saved game is kept but not counted. {error}")


class Progress:
    """One player's records for one pack."""

    def __init__(self, pack: Pack, student: str | None = None) -> None:
        self.pack, self.student = pack, student
        self.built_in = pack.path.resolve() == campaign_path().resolve()
        shelf = "campaign" if self.built_in else f"pack-{safe_name(pack.name)}"
        player = f"student-{safe_name(student_key(student))}" if student else "player"
        self.folder = data_folder() / "progress" / shelf / player
        self._records: dict[str, Record] = {}

    def record(self, puzzle: Puzzle) -> Record:
        if puzzle.id not in self._records:
            self._records[puzzle.id] = Record(self.folder / safe_name(puzzle.id), puzzle)
        return self._records[puzzle.id]

    @property
    def records(self) -> list[Record]:
        return [self.record(source.puzzle_for(self.student)) for source in self.pack.sources]

    def reload(self) -> None:
        self._records.clear()

    def reset(self) -> None:
        with located(self.folder), suppress(FileNotFoundError):
            shutil.rmtree(self.folder)
        self.reload()


def file_record(path: Path, puzzle: Puzzle) -> Record:
    """The record of a puzzle file that is played outside any pack."""
    name = f"{safe_name(path.stem)}-{digest(str(path.resolve()))}"
    return Record(data_folder() / "progress" / "files" / name, puzzle)


class LooseGame:
    """Keeps a game that counts for no progress, such as a sandbox's, while it is unfinished."""

    def __init__(self) -> None:
        self.path: Path | None = None

    def keep(self, session: Session) -> None:
        if session.place and not session.finished:
            name = safe_name(session.puzzle.id or "game")
            self.path = self.path or unused_path(data_folder() / "games", name)
            write_whole(self.path, scenario_text(session.game, expect=False))
        elif self.path:
            with located(self.path):
                self.path.unlink(missing_ok=True)
            self.path = None
