"""Writing a student's hand-in, which never loses a game that the file already holds."""

import time
from contextlib import suppress
from typing import NamedTuple

from olgame.core import limits
from olgame.core.errors import OlgameError, located, quoted
from olgame.core.words import plural
from olgame.exercises.base import Attempt
from olgame.files.disk import decode, safe_name
from olgame.files.hand_in import hand_in_text, is_placeholder, read_hand_in, student_key
from olgame.files.pack import HAND_IN_SUFFIX
from olgame.files.progress import Progress
from olgame.files.record import Record
from olgame.files.schema import Moves, read_moves
from olgame.files.store import Store, unused_key


class HandedIn(NamedTuple):
    games: int
    puzzles: int
    marks: float | None  # None while a par is not known, or a score is sealed
    kept: int  # games that were better in the file than here
    backed_up: bool
    sealed: bool  # does it hold answers whose marks are not shown?

    def __str__(self) -> str:
        text = f"{self.games} of {plural(self.puzzles, 'puzzle')}"
        if self.marks is not None:
            text += f", worth {plural(self.marks, 'mark')}"
        if self.sealed:
            text += ". Proofs and questions are handed in as last answered, with no score shown"
        if self.kept:
            text += (
                f" ({plural(self.kept, 'better or later game')} kept from the file that was there)"
            )
        if self.backed_up:
            text += " (the earlier file had a game that does not fit, and is kept as .bak)"
        return text


def hand_in_name(progress: Progress) -> str:
    student = safe_name(student_key(progress.student or ""))
    return f"{safe_name(progress.pack.name)}-{student}{HAND_IN_SUFFIX}"


def write_hand_in(progress: Progress, documents: Store, name: str) -> HandedIn:
    student = progress.student or ""
    if is_placeholder(student):
        raise OlgameError(f"{quoted(student)} stands for your own id: give that, with --carry-over")
    with located(documents.place(name)):
        earlier, answered = _earlier_games(progress, documents.read(name))
    # Another window may have saved better games, and these may be in memory only.
    stored = Progress(progress.store, progress.pack, student).records
    games: dict[str, Moves] = {}
    marks: list[float | None] = []
    kept, unjudged = 0, False
    for record, fresh in zip(progress.records, stored, strict=True):
        exercise = record.exercise
        key = next((key for key in earlier if key.lower() == exercise.id.lower()), exercise.id)
        old = _replayed(record, earlier.get(exercise.id, earlier.get(key)))
        best = max(filter(None, (record.best, fresh.best, old)), key=exercise.merit, default=None)
        if exercise.sealed:
            ours = record if record.unsaved or not fresh.best else fresh
            when = time.time() if ours.unsaved else ours.last_played
            in_order = (ours.best, old) if answered.get(key, 0) > when else (old, ours.best)
            best = _answers_merged(*in_order)
            if best:
                answered[exercise.id] = round(max(answered.pop(key, 0), when), 3)
        if best:
            written = earlier.pop(exercise.id if exercise.id in earlier else key, None)
            unjudged |= bool(written) and old is None
            games[exercise.id] = list(best.moves)
            known = exercise.goal is not None and not exercise.sealed
            marks.append(exercise.marks_of(best) if known else None)
            kept += bool(old and best.moves == old.moves != (record.best and record.best.moves))
    # What this copy of the pack cannot judge is left as it was.
    formats = [record.exercise.file_format for record in stored if record.exercise.id in games]
    text = hand_in_text(
        student,
        progress.pack.id,
        games | earlier,
        max(formats, default=2 if answered else 1),
        answered,
    )
    limits.check_bytes(len(text.encode(errors="replace")), limits.HAND_IN_BYTES, "a hand-in")
    if unjudged:  # perhaps a good game of another version of the puzzle
        folder, _, file = name.rpartition("/")
        backup = unused_key(documents, folder, file, ".bak")
        documents.write(backup, decode(documents.read(name) or b""), durable=True)
    documents.write(name, text, durable=True)
    total = None if None in marks else sum(filter(None, marks))
    sealed = any(each.exercise.sealed and each.exercise.id in games for each in stored)
    return HandedIn(len(games), len(stored), total, kept, unjudged, sealed)


def _answers_merged(earlier: Attempt | None, later: Attempt | None) -> Attempt | None:
    """Each blank has the last answer that it was given."""
    if earlier and later:
        return later.play(*earlier.moves[later.rounds_played :])
    return later or earlier


def _earlier_games(
    progress: Progress, data: bytes | None
) -> tuple[dict[str, Moves], dict[str, float]]:
    if not data:
        return {}, {}
    try:
        earlier = read_hand_in(data)
    except OlgameError:
        raise OlgameError("exists, and is not a hand-in; choose another name") from None
    if student_key(earlier.student) != student_key(progress.student or ""):
        raise OlgameError(f"is the hand-in of {quoted(earlier.student)}; choose another name")
    if earlier.pack and earlier.pack.casefold() != progress.pack.id.casefold():
        raise OlgameError(f"is a hand-in for the pack {quoted(earlier.pack)}; choose another name")
    games = {name: moves for name, moves in earlier.games.items() if moves is not None}
    return games, dict(earlier.answered)


def _replayed(record: Record, moves: Moves | None) -> Attempt | None:
    with suppress(OlgameError):
        if moves:
            exercise = record.exercise
            attempt: Attempt = exercise.start().play(*read_moves(moves, exercise.split_moves))
            return attempt
    return None
