"""Columns and tables that look like advice and are not."""

import re
from itertools import pairwise, permutations

from olgame.core.advice import BLANK
from olgame.files.cells import TEXT, CellCodes, tidy

_COUNTER_NAMES = ("id", "row", "index", "#", "no", "round", "day", "week", "month")


def counter_kind(name: str, numbers: list[float]) -> str:
    """What a column of numbers counts, if it looks like a count and not like a forecast."""
    if numbers and max(numbers) > 100 and re.search(r"\b(date|time|timestamp)\b", tidy(name)):
        return "date"  # as a spreadsheet's serial number, or as seconds
    if not numbers or max(numbers) <= 1 or not all(value.is_integer() for value in numbers):
        return ""
    if all(1800 <= value <= 2200 for value in numbers):
        return "year"
    if all(re.fullmatch(r"(19|20)\d\d[01]\d[0-3]\d", f"{value:.0f}") for value in numbers):
        return "date"
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    counts = (len(numbers) > 2 and steps in ({1}, {-1})) or (len(numbers) > 9 and min(steps) > 0)
    return "row number" if counts or tidy(name) in _COUNTER_NAMES else ""


def round_and_expert(rows: list[list[str]], label: int) -> tuple[int, int] | None:
    """The two columns, if each row looks like one expert's forecast in one round."""
    codes = CellCodes(None, ",", draws=True)

    def kinds(*columns: int) -> int:
        return len({tuple(row[column] for column in columns) for row in rows})

    others = [column for column in range(len(rows[0])) if column != label]
    for when, who in permutations(others, 2):
        if (
            any(codes[row[who]] == TEXT for row in rows)
            and 1 < kinds(when) <= len(rows) / 2
            and 1 < kinds(who) < len(rows)
            and kinds(when, who) > 0.9 * len(rows)
        ):
            labelled = {(row[when], row[label]) for row in rows if codes[row[label]] != BLANK}
            if len(labelled) <= kinds(when):
                return when, who
    return None
