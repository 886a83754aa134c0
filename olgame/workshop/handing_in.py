"""A student's side of grading: their marks so far, and their hand-in."""

from pathlib import Path

from olgame.core import limits
from olgame.core.errors import OlgameError
from olgame.core.words import number, plural
from olgame.files.archive import file_member
from olgame.files.disk import safe_name, write_whole
from olgame.files.hand_in import hand_in_text, read_hand_in, student_key
from olgame.files.pack import HAND_IN_SUFFIX
from olgame.files.progress import Progress, Record


def marks_so_far(record: Record) -> float | None:
    """What grading will give. None until the par that it depends on has been solved."""
    if record.best is None:
        return 0
    return None if record.puzzle.goal is None else record.puzzle.marks_for(record.best.score)


def standing(progress: Progress) -> str:
    """The marks so far, or a reminder that an anonymous game cannot be handed in."""
    if not progress.student:
        return "To hand games in, play with --student and your id."
    marks = sum(marks_so_far(record) or 0 for record in progress.records)
    most = sum(record.puzzle.marks for record in progress.records)
    return f"{progress.student} has {number(marks)} of {plural(most, 'mark')}."


def hand_in_name(progress: Progress) -> str:
    student = safe_name(student_key(progress.student or ""))
    return f"{safe_name(progress.pack.name)}-{student}{HAND_IN_SUFFIX}"


def write_hand_in(progress: Progress, out: Path) -> int:
    """Write the student's best games, and say how many there are."""
    assert progress.student
    games = {record.puzzle.id: record.best.moves for record in progress.records if record.best}
    text = hand_in_text(progress.student, progress.pack.id, games)
    limits.check_bytes(len(text.encode(errors="replace")), limits.HAND_IN_BYTES, "a hand-in")
    if out.is_file() and out.stat().st_size:
        try:
            read_hand_in(file_member("", out).read(limits.HAND_IN_BYTES, "a hand-in"))
        except OlgameError:
            raise OlgameError(f"{out}: exists, and is not a hand-in; choose another name") from None
    write_whole(out, text)
    return len(games)
