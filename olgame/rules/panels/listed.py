"""The two panels whose advice is written down before play."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cached_property
from random import Random
from typing import Any, ClassVar

from olgame.common import limits
from olgame.common.errors import MalformedMove, OlgameError, located, quoted
from olgame.rules.advice import Advice, Mistakes, as_mask, read_advice, write_advice
from olgame.rules.panels.base import Move, Offer, Panel, clash_with_digits, plain_label

Row = str | Iterable[int | str | None]
Rows = Sequence[Row]


class _Listed(Panel):
    row_name: ClassVar[str]

    def __init__(
        self,
        advice: Rows,
        experts: int | Sequence[str] | None = None,
        labels: Sequence[str] = ("0", "1"),
    ) -> None:
        if len(advice) == 0:
            raise OlgameError("advice: give at least one row")
        if experts is None:
            with located("advice row 1"):
                experts = len(_read_labels(advice[0], labels))
        super().__init__(experts, labels)
        limits.check_panel(self.size, len(advice), self.row_name)
        self.rows = tuple(self._read_row(row, number) for number, row in enumerate(advice, 1))

    def _read_row(self, row: Row, number: int) -> Advice:
        try:
            advice = _read_labels(row, self.labels)
            if len(advice) != self.size:
                raise OlgameError(f"has advice from {len(advice)} experts, not {self.size}")
        except OlgameError as error:
            raise error.at(f"advice row {number}") from None
        return advice

    def own_keys(self) -> dict[str, Any]:
        return {**super().own_keys(), "advice": list(map(write_advice, self.rows))}


class Table(_Listed):
    """Round t's advice is row t. The player picks only the label."""

    kind, choice, description = "table", "", "fixed advice"
    row_name = "rounds"
    timeless = False

    @property
    def most_rounds(self) -> int:  # type: ignore[override]
        return len(self.rows)

    def listed(self, played: int) -> range:
        return range(played, played + 1)

    def offer(self, choice: int) -> Offer:
        return Offer("", self.rows[choice], choice)

    def forced(self, played: int) -> Offer:
        return self.offer(played)

    def random_offer(self, played: int, generator: Random) -> Offer:
        return self.offer(played)

    @property
    def move_form(self) -> str:
        return self.in_its_words("the label, 0 or 1")

    def read_offer(self, name: str, played: int) -> Offer | None:
        return None if name else self.offer(played)


class Pool(_Listed):
    """Each row is an instance. The player picks one, as often as they like, and its label.

    >>> pool = Pool(["01", "11"], instances=["cat", "big dog"])
    >>> [str(pool.read_move(text, played=0)) for text in pool.split_moves("1:0, Big Dog:1")]
    ['1:0', '2:1']
    """

    kind, choice, description = "pool", "instance", "chosen questions"
    row_name = "pool instances"

    def __init__(
        self,
        advice: Rows,
        experts: int | Sequence[str] | None = None,
        labels: Sequence[str] = ("0", "1"),
        instances: Sequence[str] | None = None,
    ) -> None:
        super().__init__(advice, experts, labels)
        self._numbers = tuple(str(row + 1) for row in range(len(self.rows)))
        self.instances = tuple(instances or self._numbers)
        if len(self.instances) != len(self.rows):
            raise OlgameError(
                f"instances: {len(self.instances)} names for {len(self.rows)} rows of advice"
            )

    @cached_property
    def masks(self) -> tuple[int, ...]:  # type: ignore[override]
        return tuple(map(as_mask, self.rows))

    def listed(self, played: int) -> range:
        return range(len(self.rows))

    def offer(self, choice: int) -> Offer:
        return Offer(self._numbers[choice], self.rows[choice], choice)

    def random_offer(self, played: int, generator: Random) -> Offer:
        return self.offer(generator.randrange(len(self.rows)))

    @property
    def offer_form(self) -> str:
        instance = f"an instance from 1 to {len(self.rows)}"
        return instance if self.instances == self._numbers else f"{instance} or its name"

    @property
    def move_form(self) -> str:
        return f"{self.offer_form}, a colon and the label, such as 1:0"

    def read_offer(self, name: str, played: int) -> Offer | None:
        """A number comes first, because saved games use numbers."""
        if re.fullmatch("[0-9]{1,9}", name) and 1 <= int(name) <= len(self.rows):
            return self.offer(int(name) - 1)
        rows = self._rows_by_name.get(_plain_name(name), []) if name else []
        if len(rows) > 1:
            raise MalformedMove(f"{len(rows)} instances are called {quoted(name)}: give a number")
        return self.offer(rows[0]) if rows else None

    @cached_property
    def _rows_by_name(self) -> dict[str, list[int]]:
        rows: dict[str, list[int]] = {}
        for row, name in enumerate(self.instances):
            rows.setdefault(_plain_name(name), []).append(row)
        return rows

    def own_names(self) -> Sequence[str]:
        return (*self.labels, *self.instances)

    def offer_name(self, offer: Offer) -> str:
        name = self.instances[offer.row or 0]
        return f"instance {offer.name}" if name == offer.name else f"instance {offer.name} [{name}]"

    def describe(self, move: Move, mistakes: Mistakes) -> str:
        return f"give {self.offer_name(move.offer)} the {super().describe(move, mistakes)}"

    def own_keys(self) -> dict[str, Any]:
        instances = None if self.instances == self._numbers else self.instances
        return {**super().own_keys(), "instances": instances}


def _plain_name(name: str) -> str:
    return "".join(unicodedata.normalize("NFC", name).casefold().split())


def _read_labels(row: Any, labels: Sequence[str]) -> Advice:
    """
    >>> _read_labels([-1, +1], ["-1", "+1"]), _read_labels("up, down", ["down", "up"])
    ((0, 1), (1, 0))
    """
    if tuple(labels) == ("0", "1") or len(labels) != 2 or not isinstance(row, str | list | tuple):
        return read_advice(row)
    cells = re.findall(r"[^\s,;]+", row) if isinstance(row, str) else row
    words, known = [plain_label(str(cell)) for cell in cells], list(map(plain_label, labels))
    if None in cells or not "".join(words).strip("01"):
        return read_advice("".join(words) if None not in cells else row)
    if clash_with_digits(labels):
        raise OlgameError("with these labels, 0 and 1 could mean either: give other labels")
    known += [word.removeprefix("+") for word in known]  # TOML reads +1 as 1
    for word in (word for word in words if word not in known):
        raise OlgameError(f"{quoted(word)} is not a label: give {' or '.join(map(quoted, labels))}")
    return tuple([known.index(word) % 2 for word in words])
