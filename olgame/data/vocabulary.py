"""What says 1 in a table: the usual words, two of the user's own, or a name in some column."""

from collections import Counter
from typing import NamedTuple

from olgame.core.errors import OlgameError, quoted
from olgame.files.cells import DRAWS, MISSING, NUMBER, CellCodes, read_number, tidy


class Sample(NamedTuple):
    rows: list[list[str]]  # the first few, tidied
    cells: dict[int, list[str]]  # each column's first filled cells, however far down they start

    def words(self, column: int | None) -> Counter[str]:
        return Counter(map(tidy, self.cells[column])) if column in self.cells else Counter()


def labels_in(sample: Sample, label: int | None, one: str = "") -> Counter[str]:
    return Counter({w: n for w, n in sample.words(label).items() if w == one or w not in DRAWS})


def require_usual_labels(labels: Counter[str], column: str) -> None:
    """A stray word among usual ones is left to be reported with its row."""
    codes = CellCodes(None, ",")
    strange = sum(count for word, count in labels.items() if codes[word] >= NUMBER)
    two_words = len(labels) == 2 and strange and min(labels.values()) > 1
    if labels.total() < 2 or not (two_words or strange > labels.total() / 2):
        return
    first, *others = (quoted(word) for word, _ in labels.most_common())
    if len(others) < 2:
        words = " and ".join([first, *others])
        cause = f"has {words}: give the one that says 1, as in --one {first}"
    elif all(read_number(word) is not None for word in labels):
        cause = f"has {first}, but a label is 0 or 1; for losses, see --losses"
    else:
        cause = (
            f"has names such as {first}, {others[0]} and {others[1]}: give --one COLUMN, the "
            "column whose name says 1 in each row, and --ignore the other side's"
        )
    raise OlgameError(f"column {quoted(column)} {cause}")


def two_words(one: str, labels: Counter[str], sample: Sample) -> dict[str, int]:
    """If the label is always the same, it may be only an expert who says the other word."""
    said = Counter(labels)
    for words in map(sample.words, sample.cells) if len(labels) < 2 else ():
        if one in words or set(labels) & set(words):
            said.update(words)
    if one not in said:
        found = " and ".join(quoted(word) for word, _ in labels.most_common(2))
        raise OlgameError(f"--one {quoted(one)} is no column, and the labels are {found}")
    others = [word for word, _ in (labels + said).most_common() if word != one]
    return {one: 1, **dict.fromkeys([w for w in others if w in labels][:1] or others[:1], 0)}


def columns_of_picks(sample: Sample, side: int, label: int | None, is_long: bool) -> list[int]:
    """Those that ever name the side that says 1, or the winner. Numbers are rarely names."""
    names = set(sample.words(side))

    def holds_picks(column: int) -> bool:
        words = sample.words(column)
        has_text = is_long and any(read_number(word) is None for word in words)
        return has_text or bool(names & set(words))

    if label is not None and holds_picks(label):
        names |= set(labels_in(sample, label))
    return [column for column in sample.cells if column != side and holds_picks(column)]


def missing_word(sample: Sample, label: int) -> str:
    """One that may have been meant as a label, such as "none"."""
    return next((row[label] for row in sample.rows if row[label] in MISSING - {""}), "")
