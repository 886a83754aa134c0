"""A gradebook exported from Canvas or Moodle, matched to the hand-ins and filled in."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from olgame.classroom.grading import Gradebook, Row
from olgame.classroom.uploads import Uploader, uploader_of
from olgame.core.errors import OlgameError, located, quoted
from olgame.core.words import plural, rounded
from olgame.files.cells import read_number
from olgame.files.hand_in import student_key
from olgame.files.sheet import open_sheet, sheet_text

_ID_COLUMN = re.compile(r"\b(id|idnumber|identifier|e-?mail|username|login|userid|studentid)\b")
_CANVAS_TOTAL = re.compile(r"(current|final) (points|score|grade)$")


def _heading(cell: str) -> str:
    return " ".join(cell.casefold().replace("_", " ").split())


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


@dataclass
class Matching:
    text: str = ""  # the copy to import
    column: str = ""  # where its marks are
    missing: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    mismatched: list[str] = field(default_factory=list)


class Roster:
    def __init__(self, path: Path) -> None:
        def is_header(cells: list[str]) -> bool:
            return any(len(cell) < 40 and _ID_COLUMN.search(_heading(cell)) for cell in cells)

        error = OlgameError("a roster needs an id or email column, such as SIS User ID")
        with located(path), open_sheet(path, is_header, lambda _: error) as sheet:
            self.header, self.separator = sheet.header, sheet.separator
            self.rows = []
            for line, cells in sheet.rows:
                if any(map(str.strip, cells[len(self.header) :])):
                    raise OlgameError(f"row {line} has more cells than the header")
                self.rows.append((cells + [""] * len(self.header))[: len(self.header)])
        self._headings = [_heading(cell) for cell in self.header]
        ids = [heading for heading in self._headings if _ID_COLUMN.search(heading)]
        self._people = [
            number
            for number in range(len(self.rows))
            if not self._is_points_row(number) and any(self._cell(number, key) for key in ids)
        ]
        # Canvas's own ID is a small number that may be someone else's student number.
        self._indexes = [
            self._index([key for key in ids if key != "id"]),
            self._index(["id"]),
            self._index(ids, local_part=True),
        ]
        self._participants = self._index(["identifier"])
        self._by_name = defaultdict(set)
        for number in self._people:
            self._by_name[_letters(self._name(number))].add(number)

    def fill(self, book: Gradebook, column: str | None) -> Matching:
        """Match the book's students to the roster. What does not fit joins their problems."""
        matching = Matching()
        matched: dict[int, list[Row]] = defaultdict(list)
        for row in book.students:
            found = self._find(row.student)
            if len(found) == 1:
                for twin in matched[min(found)]:
                    row.problems.append(f"the same person as {quoted(twin.student)}")
                matched[min(found)].append(row)
            else:
                why = "fits several rows of the roster" if found else "is not on the roster"
                matching.unknown.append(row.student)
                row.problems.append(f"this id {why}")
            for file in row.files:
                who = uploader_of(file)
                uploaders = self._uploaders(who) if who else set()
                if who and not uploaders & found and (uploaders or found):
                    name = self._name(min(uploaders)) if uploaders else who.name
                    row.problems.append(f"uploaded by {quoted(name)}")
                    matching.mismatched.append(f"{file}: for {row.student}, uploaded by {name}")
        refused = filter(None, (uploader_of(row.files[0]) for row in book.refused))
        tried = {number for who in refused for number in self._uploaders(who)}
        tried |= {
            number for row in book.refused if row.student for number in self._find(row.student)
        }
        matching.missing = [
            self._describe(number)
            + (", whose upload could not be graded" if number in tried else "")
            for number in self._people
            if number not in matched
        ]
        totals = {
            number: sum(max(row.marks(name) for row in rows) for name in book.sources)
            for number, rows in matched.items()
        }
        matching.text, matching.column = self._copy(totals, book, column)
        return matching

    def _copy(
        self, totals: dict[int, float], book: Gradebook, column: str | None
    ) -> tuple[str, str]:
        """The filled roster, and a sentence on where the marks went."""
        title = column or book.pack.title
        wanted = [_letters(title)] if column else [_letters(title), "grade"]
        # Canvas adds " (1234)" to an assignment's name, and Moodle "Assignment: " and " (real)".
        bare = [re.sub(r"^assignment: | \((\d+|real)\)$", "", name) for name in self._headings]
        known = [list(map(_letters, names)) for names in (self._headings, bare)]
        places = [names.index(w) for w in wanted for names in known if w and w in names]
        # A new column goes before the read-only totals that end a Canvas export.
        sums = [n for n, name in enumerate(self._headings) if _CANVAS_TOTAL.search(name)]
        place, added = (*places, *sums, len(self.header))[0], [] if places else [""]
        rows = [[*row[:place], *added, *row[place:]] for row in (self.header, *self.rows)]
        rows[0][place] = rows[0][place] or title
        maximums = {self._cell(number, "maximum grade") for number in self._people}
        for number, row in enumerate(rows[1:]):
            if number in totals:
                row[place] = str(rounded(totals[number]))
            elif self._is_points_row(number):
                row[place] = row[place].strip() or str(rounded(book.full_marks))
                maximums.add(row[place])
        which = "column" if places else "new column"
        note = f"The marks are in the roster's {which} {quoted(rows[0][place])}."
        full = rounded(book.full_marks)
        for most in sorted(most for most in maximums if read_number(most) not in (None, full)):
            note += f" Warning: it is out of {most}, but the pack has {plural(full, 'mark')}."
        return sheet_text(rows, self.separator), note

    def _cell(self, number: int, *headings: str) -> str:
        places = [self._headings.index(name) for name in headings if name in self._headings]
        return self.rows[number][places[0]].strip() if places else ""

    def _is_points_row(self, number: int) -> bool:
        return "points possible" in map(_heading, self.rows[number])

    def _index(self, headings: list[str], local_part: bool = False) -> dict[str, set[int]]:
        index = defaultdict(set)
        for number in self._people:
            for key in (student_key(self._cell(number, heading)) for heading in headings):
                index[key.partition("@")[0] if local_part else key].add(number)
        return index

    def _find(self, student: str) -> set[int]:
        key = student_key(student)
        return next((index[key] for index in self._indexes if key in index), set())

    def _uploaders(self, who: Uploader) -> set[int]:
        if who.service == "canvas" and "id" in self._headings:
            return self._indexes[1].get(who.id, set())
        by_number = self._participants.get(f"participant {who.id}")
        return by_number or self._by_name.get(_letters(who.name), set())

    def _name(self, number: int) -> str:
        parts = self._cell(number, "first name"), self._cell(number, "last name", "surname")
        return self._cell(number, "student", "full name", "name") or " ".join(parts).strip()

    def _describe(self, number: int) -> str:
        ids = ["sis login id", "sis user id", *filter(_ID_COLUMN.search, self._headings)]
        known_as = next(filter(None, (self._cell(number, heading) for heading in ids)))
        return f"{self._name(number)} ({known_as})" if self._name(number) else known_as
