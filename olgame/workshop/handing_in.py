"""A student's side of grading: their marks so far, and their hand-in."""

from pathlib import Path

from olgame.core import limits
from olgame.files.disk import safe_name, write_whole
from olgame.files.hand_in import hand_in_text, student_key
from olgame.files.pack import HAND_IN_SUFFIX
from olgame.files.progress import Progress, Record


def marks_so_far(record: Record) -> float | None:
    """What grading will give. None until the par that it depends on has been solved."""
    if record.best is None:
        return 0
    return None if record.puzzle.goal is None else record.puzzle.marks_for(record.best.score)


def hand_in_name(progress: Progress) -> str:
    student = safe_name(student_key(progress.student or ""))
    return f"{safe_name(progress.pack.name)}-{student}{HAND_IN_SUFFIX}"


def write_hand_in(progress: Progress, out: Path) -> int:
    """Write the student's best games, and say how many there are."""
    assert progress.student
    games = {record.puzzle.id: record.best.moves for record in progress.records if record.best}
    text = hand_in_text(progress.student, progress.pack.id, games)
    limits.check_bytes(len(text.encode(errors="replace")), limits.HAND_IN_BYTES, "a hand-in")
    write_whole(out, text)
    return len(games)
