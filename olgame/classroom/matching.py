"""Which rows of marks belong to which people on the roster, and what does not fit."""

from collections import defaultdict
from dataclasses import dataclass, field

from olgame.classroom.marksheet import Marksheet, Row
from olgame.classroom.roster import Roster
from olgame.core.errors import quoted


@dataclass
class Matching:
    rows: dict[int, Row] = field(default_factory=dict)  # by their place on the roster
    refused: dict[int, Row] = field(default_factory=dict)  # the same, for uploads with no marks
    missing: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    mismatched: list[str] = field(default_factory=list)


def match(roster: Roster, book: Marksheet) -> Matching:
    """What does not fit also joins the rows' problems."""
    matching, students = Matching(), book.students
    matched: dict[int, list[Row]] = defaultdict(list)
    roster.learn_ids([row.student for row in students])
    for row in students:
        found = _person(roster, row, book.by_uploader)
        if len(found) == 1:
            if not book.by_uploader:
                for twin in matched[min(found)][:1]:
                    row.note(row.files[0], f"the same person as {quoted(twin.student)}")
            matched[min(found)].append(row)
        else:
            why = "fits several rows of the roster" if found else "is not on the roster"
            matching.unknown.append(row.student)
            row.note(row.files[0], f"this id {why}")
        for file in row.files:
            if (uploaders := roster.sole_uploaders(file)) and not uploaders & found:
                name = roster.name(min(uploaders)) or roster.describe(min(uploaders))
                row.note(file, f"uploaded by {quoted(name)}", private=True)
                matching.mismatched.append(f"{file}: for {row.student}, uploaded by {name}")
    matching.refused = tried = {
        place: row
        for row in book.refused
        for place in roster.uploaders(row.files[0]) or roster.find(row.student)
    }
    matching.missing = [
        roster.describe(place) + (", whose upload could not be graded" if place in tried else "")
        for place in roster.people
        if place not in matched
    ]
    matching.rows = {place: book.combined(rows) for place, rows in matched.items()}
    return matching


def _person(roster: Roster, row: Row, by_uploader: bool) -> set[int]:
    """An anonymous worksheet has no ids to look for, so there too it is the uploader."""
    uploaders = {place for file in row.files for place in roster.uploaders(file)}
    if uploaders and (by_uploader or roster.is_anonymous):
        return uploaders
    return roster.find(row.student)
