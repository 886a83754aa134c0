"""One sitting at one puzzle: the game, where it is kept, and what the player may see."""

import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from olgame.core.errors import OlgameError, located
from olgame.core.puzzle import Puzzle
from olgame.core.session import Session
from olgame.core.words import number, plural
from olgame.files.disk import safe_name, unused_path, write_whole
from olgame.files.pack import Pack
from olgame.files.progress import LooseGame, Progress, Record, file_record
from olgame.files.puzzle_reader import PuzzleFile
from olgame.files.puzzle_writer import scenario_text
from olgame.workshop.handing_in import marks_so_far


class Sitting:
    def __init__(
        self,
        puzzle: Puzzle,
        moves: Iterable[str] = (),
        record: Record | None = None,
        progress: Progress | None = None,
        index: int = 0,
    ) -> None:
        self.session = Session(puzzle, moves)
        self.record, self.progress, self.index = record, progress, index
        self.number = progress.pack.entries[index].number if progress else ""
        self.has_next = progress is not None and index + 1 < len(progress.pack.entries)
        self.hints = progress.pack.hints if progress else True
        self.trouble = ""  # why the game could not be kept
        self._keeper = record or LooseGame()
        self._kept = self.session.game

    @classmethod
    def in_pack(cls, progress: Progress, index: int, resume: bool = True) -> "Sitting":
        entry = progress.pack.entries[index]
        record = progress.record(entry.source.puzzle_for(progress.student))
        moves = record.unfinished.moves if resume and record.unfinished else entry.source.moves
        with located(entry.source.file):
            return cls(record.puzzle, moves, record, progress, index)

    @classmethod
    def of_source(
        cls, source: PuzzleFile, pack: Pack | None, student: str | None, counts: bool, resume: bool
    ) -> "Sitting":
        """A puzzle named on the command line. If it does not `count`, it records no progress."""
        puzzle, moves = source.puzzle_for(student), source.moves
        if pack and counts:
            return cls.in_pack(Progress(pack, student), pack.sources.index(source), resume)
        record = file_record(Path(source.file), puzzle) if counts else None
        later = tuple(record.unfinished.moves) if resume and record and record.unfinished else ()
        with located(source.file):
            return cls(puzzle, later if later[: len(moves)] == moves else moves, record)

    def spare_unfinished_game(self) -> None:
        """Leave alone the unfinished game that is already saved, which this one did not resume."""
        if self.record and self.record.unfinished:
            self.record.spares_unfinished = True

    def keep(self) -> bool:
        """Save the game if it has changed. False, the first time, if that cannot be done."""
        if self._kept is self.session.game:
            return True
        try:
            self._keeper.keep(self.session)
        except OlgameError as error:
            known, self.trouble = self.trouble, f"Progress cannot be saved. {error}"
            return bool(known)
        self._kept, self.trouble = self.session.game, ""
        return True

    def standing(self) -> str:
        """The marks that this puzzle has earned, or the stars of a chapter that it completes."""
        if not self.progress or not self.record:
            return ""
        self.record.puzzle = puzzle = self.session.puzzle  # its par may be newly solved
        if self.progress.student and (marks := marks_so_far(self.record)) is not None:
            return f"Your best game earns {number(marks)} of {plural(puzzle.marks, 'mark')}."
        entries = self.progress.pack.entries
        chapter = [e.source for e in entries if e.chapter == entries[self.index].chapter]
        stars = [
            self.progress.record(source.puzzle_for(self.progress.student)).stars
            for source in chapter
        ]
        if self.session.won and len(stars) > 1 and all(stars):
            return f"Chapter complete, with ★ {sum(stars)} of {3 * len(stars)}!"
        return ""

    def leave(self) -> str:
        """Keep the game one way or another, and say where if that is not the usual place."""
        self.keep()
        session = self.session
        if self.trouble and session.place:
            game = session.best if session.finished else session.game
            with suppress(OlgameError, OSError):
                path = unused_path(Path(tempfile.mkdtemp()), safe_name(session.puzzle.id))
                write_whole(path, scenario_text(game))
                return f"{self.trouble}. Your game is in {path} instead."
            return f"{self.trouble}. Your moves were: {' '.join(game.moves)}"
        if isinstance(self._keeper, LooseGame) and self._keeper.path:
            return f'To go on with your game: olgame play "{self._keeper.path}"'
        return ""
