"""What `olgame grade` prints."""

from collections.abc import Iterator, Sequence
from statistics import mean, median
from typing import Any

from olgame.classroom.grading import Gradebook, Row
from olgame.classroom.roster import Matching
from olgame.classroom.summary import Coach, class_summary
from olgame.cli.output import aligned
from olgame.core.words import number, plural

_MOST_LISTED = 15


def student_record(book: Gradebook, row: Row) -> dict[str, Any]:
    return {
        "student": row.student or None,
        "file": "; ".join(row.files),
        "marks": {name: row.marks(name) for name in book.sources},
        "total": row.total,
        "problems": row.problems,
        "late": row.late_files,
    }


def class_report(book: Gradebook, coach: Coach, matching: Matching | None) -> Iterator[str]:
    students = book.students
    average = f", averaging {number(mean(row.total for row in students))}" if students else ""
    most = plural(book.full_marks, "mark")
    yield f"{book.pack.title} ({most}): {plural(len(students), 'student')}{average}."
    rows: list[list[object]] = [
        ["puzzle", "par", "games", "low/median/high", "0/1/2/3★", "most lost par in"]
    ]
    for exercise, scores, stars, slip in class_summary(book, coach):
        spread = "/".join(map(number, (scores[0], median(scores), scores[-1]))) if scores else "-"
        where = f"{exercise.turn_word} {slip[0]} ({slip[1]})" if slip else "-"
        counts = "/".join(map(str, stars))
        rows.append([exercise.id, number(exercise.goal or 0), len(scores), spread, counts, where])
    yield from ("", *aligned(rows, left=(0, 5)))
    troubled = [f"{row.files[0]}: {'; '.join(row.problems)}" for row in book.rows if row.problems]
    yield from _section("Problems", troubled, _MOST_LISTED)
    yield from _section("Late", [f for row in book.rows for f in row.late_files], _MOST_LISTED)
    if matching:
        yield from ("", matching.column)
        yield from _section("Missing: on the roster, with no hand-in", matching.missing)
        yield from _section("Unknown: not matched to the roster", matching.unknown)
        yield from _section("Uploaded by someone else", matching.mismatched)


def _section(title: str, items: Sequence[str], most: int | None = None) -> Iterator[str]:
    if items:
        yield from ("", f"{title} ({len(items)}):", *(f"  {item}" for item in items[:most]))
        if most and len(items) > most:
            yield f"  and {len(items) - most} more, in the sheet"
