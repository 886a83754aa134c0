"""A table of real forecasts: which columns are advice, and its rows in blocks."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import pairwise
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from olgame.core import limits
from olgame.core.advice import BLANK
from olgame.core.errors import OlgameError, located, quoted, unknown
from olgame.data.run import Cells
from olgame.files.cells import MINUS_ONE, NUMBER, TEXT, ZERO, CellCodes, read_number, tidy
from olgame.files.sheet import Sheet, open_sheet

_SAMPLE = 200  # filled cells of each column that decide what it is
_BLOCK_CELLS = 200_000
_PLAIN = np.array([0, 1, BLANK, 0, 0], np.int8)  # from a cell's code to what it says


class Rows(NamedTuple):
    advice: Cells
    labels: Cells
    lines: list[int]  # each row's line in the file
    bytes_read: int


class DataTable:
    def __init__(
        self, path: Path, label: str, threshold: float | None = None, ignore: Sequence[str] = ()
    ) -> None:
        self.path, self.label, self.threshold = path, label, threshold
        self.left_out: dict[str, str] = {}  # column: why
        self.warnings: list[str] = []
        self.rows_skipped = self.blank_cells = 0
        with located(path):
            if path.exists() and not path.is_file():
                raise OlgameError("is not an ordinary file, and the table must be read twice")
            with self._open() as sheet:
                self._choose_columns(sheet, ignore)
        self.experts = [self._names[column] for column in self._columns]

    def _open(self) -> AbstractContextManager[Sheet]:
        def no_header(likeliest: list[str]) -> OlgameError:
            if sum(map(bool, likeliest)) < 2:
                return OlgameError("needs columns separated by commas, semicolons or tabs")
            return unknown("label column", self.label, filter(None, likeliest))

        return open_sheet(self.path, lambda cells: tidy(self.label) in map(tidy, cells), no_header)

    def _choose_columns(self, sheet: Sheet, ignore: Sequence[str]) -> None:
        self._codes = CellCodes(self.threshold, sheet.separator)
        self._label_codes = CellCodes(None, sheet.separator)
        written = [" ".join(name.split()) for name in sheet.header]
        self._names = [name or f"column {number}" for number, name in enumerate(written, 1)]
        self._needed = max(number for number, name in enumerate(written, 1) if name)
        keys, ignored = [tidy(name) for name in self._names], set(map(tidy, ignore))
        for key in ignored - set(keys):
            raise unknown("column to ignore", key, self._names)
        self._label_column = [tidy(name) for name in sheet.header].index(tidy(self.label))
        candidates = [c for c, key in enumerate(keys) if key not in ignored]
        candidates = [column for column in candidates if column != self._label_column]
        limits.check_count(len(candidates), 2 * limits.EXPERTS, "columns")

        samples = self._samples(sheet, candidates)
        self._columns = []
        for column, name in enumerate(self._names):
            if column == self._label_column or not (written[column] or samples.get(column)):
                continue
            why = "ignored" if keys[column] in ignored else self._why_not(name, samples[column])
            if why:
                self.left_out[name] = why
            else:
                self._columns.append(column)
        if not self._columns:
            raise OlgameError("no column holds advice, such as 0/1, yes/no or true/false")
        limits.check_count(len(self._columns), limits.EXPERTS, "experts")
        uses = Counter(keys[column] for column in (*self._columns, self._label_column))
        if twice := [key for key, count in uses.items() if count > 1]:
            raise OlgameError(f"two columns are called {quoted(twice[0])}: rename one")

    def _samples(self, sheet: Sheet, columns: list[int]) -> dict[int, list[str]]:
        """The first filled cells of each column, however far down they start."""
        samples: dict[int, list[str]] = {column: [] for column in columns}
        rows = 0
        for rows, (line, cells) in enumerate(sheet.rows, 1):  # noqa: B007
            cells = self._full_width(line, cells)
            for column in columns:
                if cells[column].strip():
                    samples[column].append(cells[column])
            columns = [column for column in columns if len(samples[column]) < _SAMPLE]
            if not columns:
                break
        if not rows:
            raise OlgameError("there are no rows under the header")
        return samples

    def _why_not(self, name: str, cells: list[str]) -> str:
        """Why a column is plainly not advice, or "" if it may be."""
        if not cells:
            return "empty"
        codes = Counter(map(self._codes.__getitem__, cells))
        if codes[TEXT] > len(cells) / 2:
            return "text"
        numbers = [value for value in map(read_number, cells) if value is not None]
        if numbers and max(numbers) > 100 and re.search(r"\b(date|time|timestamp)\b", tidy(name)):
            return "date"  # as a spreadsheet's serial number, or as seconds
        if counter := _counter_kind(name, numbers):
            if self.threshold is None or counter == "date" or name.startswith("column "):
                return counter
            self.warnings.append(
                f"{quoted(name)} looks like a {counter}, but is used as advice; "
                "--ignore leaves it out"
            )
        elif numbers and (self.threshold or 0) > 1 and max(numbers) <= 1 and any(numbers):
            self.warnings.append(f"{quoted(name)} holds nothing above 1, so it always says 0")
        elif numbers and 0 < (self.threshold or 0) < 1 and max(numbers) > 10:
            self.warnings.append(f"{quoted(name)} may be in percent, but the threshold is below 1")
        return ""

    def _full_width(self, line: int, cells: list[str]) -> list[str]:
        width = len(self._names)
        if len(cells) < self._needed or any(map(str.strip, cells[width:])):
            raise OlgameError(f"row {line} has {len(cells)} cells, but the header has {width}")
        return cells + [""] * (width - len(cells))

    def blocks(self) -> Iterator[Rows]:
        """The rows that have a label and some advice. The others are counted as they pass."""
        self.rows_skipped = self.blank_cells = 0
        self._zeros = self._minus_ones = np.zeros(len(self._columns) + 1, bool)
        pick = itemgetter(*self._columns, self._label_column)
        size, width = max(1, _BLOCK_CELLS // len(self._columns)), len(self._names)
        with located(self.path), self._open() as sheet:
            code, label_code = self._codes.__getitem__, self._label_codes.__getitem__
            codes, lines = bytearray(), []
            for line, cells in sheet.rows:
                chosen = pick(cells if len(cells) == width else self._full_width(line, cells))
                row = bytearray(map(code, chosen))
                row[-1] = label_code(chosen[-1])
                if NUMBER in row or TEXT in row:
                    raise self._odd_cell(line, chosen, row)
                codes += row
                lines.append(line)
                if len(lines) == size:
                    yield self._block(codes, lines, sheet.bytes_read())
                    codes, lines = bytearray(), []
            if lines:
                yield self._block(codes, lines, sheet.bytes_read())

    def _block(self, codes: bytearray, lines: list[int], bytes_read: int) -> Rows:
        grid = np.frombuffer(codes, np.int8).reshape(len(lines), -1)
        self._zeros = self._zeros | (grid == ZERO).any(axis=0)
        self._minus_ones = self._minus_ones | (grid == MINUS_ONE).any(axis=0)
        for place in np.flatnonzero(self._zeros & self._minus_ones):
            rarer = min(ZERO, MINUS_ONE, key=lambda c: (grid[:, place] == c).sum() or len(lines))
            line = lines[int((grid[:, place] == rarer).argmax())]
            raise OlgameError(
                f"{self._place(line, int(place))}: the column has both 0 and -1, so 0 could mean "
                '"no" or "no opinion"; use one of them, and leave no opinion blank'
            )
        grid = _PLAIN.take(grid)
        advice, labels = grid[:, :-1], grid[:, -1]
        used = (labels != BLANK) & (advice != BLANK).any(axis=1)
        advice = advice[used]
        self.rows_skipped += len(lines) - len(advice)
        self.blank_cells += int(np.count_nonzero(advice == BLANK))
        return Rows(advice, labels[used], np.array(lines)[used].tolist(), bytes_read)

    def _place(self, line: int, place: int) -> str:
        column = (*self._columns, self._label_column)[place]
        return f"row {line}, column {quoted(self._names[column])}"

    def _odd_cell(self, line: int, cells: Sequence[str], codes: bytearray) -> OlgameError:
        place = next(place for place, code in enumerate(codes) if code >= NUMBER)
        if place == len(self._columns):
            cause = "is not a label: use 0/1, true/false, yes/no, up/down, or leave it blank"
        elif codes[place] == TEXT:
            cause = "is not advice: correct it, leave it blank, or --ignore the column"
        else:
            cause = self._codes.why_unclear(cells[place]) or (
                "is not 0 or 1: for percentages or probabilities, give --threshold "
                "(such as 50 or 0.5); or --ignore the column"
            )
        return OlgameError(f"{self._place(line, place)}: {quoted(cells[place].strip())} {cause}")


def _counter_kind(name: str, numbers: list[float]) -> str:
    """What a column of numbers counts, if it looks like a count and not like a forecast."""
    if not numbers or max(numbers) <= 1 or not all(value.is_integer() for value in numbers):
        return ""
    if all(1800 <= value <= 2200 for value in numbers):
        return "year"
    if all(re.fullmatch(r"(19|20)\d\d[01]\d[0-3]\d", f"{value:.0f}") for value in numbers):
        return "date"
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    named = tidy(name) in ("id", "row", "index", "#", "no", "round", "day", "week", "month")
    counts = (len(numbers) > 2 and steps in ({1}, {-1})) or (len(numbers) > 9 and min(steps) > 0)
    return "row number" if named or counts else ""
