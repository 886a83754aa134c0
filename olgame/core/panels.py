"""The three kinds of panel: where a round's advice comes from, and how a move is written."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple

from olgame.core import limits
from olgame.core.advice import Advice, as_mask, read_advice, write_advice
from olgame.core.errors import MalformedMove, OlgameError, located, quoted

Rows = Sequence[str | Iterable[int | None]]


class Move(NamedTuple):
    text: str
    advice: Advice
    label: int
    instance: int | None = None  # on a pool, counted from 0


class Panel:
    kind: ClassVar[str]
    move_form: ClassVar[str]

    def __init__(self, experts: int | Sequence[str], labels: Sequence[str] = ("0", "1")) -> None:
        self.size = experts if isinstance(experts, int) else len(experts)
        limits.check_panel(self.size, 0, "rows")
        self.named = not isinstance(experts, int)
        self.experts = (
            tuple(f"E{i + 1}" for i in range(experts)) if isinstance(experts, int) else (*experts,)
        )
        self.labels = tuple(labels)
        if len(self.labels) != 2 or self.labels[0].casefold() == self.labels[1].casefold():
            raise OlgameError("labels: give two different words, the first for 0, the second for 1")

    def read_move(self, text: str, rounds_played: int) -> Move:
        choice, _, word = (part.strip() for part in text.rpartition(":"))
        words = ["0", "1", *(label.casefold() for label in self.labels)]
        move = None
        if word.casefold() in words:
            move = self._move(choice, words.index(word.casefold()) % 2, rounds_played)
        if move is None:
            form = self.move_form.format(panel=self)
            raise MalformedMove(f"{quoted(text)} is not a move: give {form}")
        return move

    def _move(self, choice: str, label: int, rounds_played: int) -> Move | None:
        raise NotImplementedError


class Free(Panel):
    """The player writes every expert's advice."""

    kind = "free"
    move_form = "a 0 or 1 for each of the {panel.size} experts, a colon and the label"

    @staticmethod
    def move(advice: Advice, label: int) -> str:
        return f"{write_advice(advice)}:{label}"

    def _move(self, choice: str, label: int, rounds_played: int) -> Move | None:
        if len(choice) != self.size or choice.strip("01"):
            return None
        return Move(f"{choice}:{label}", read_advice(choice), label)


class _Written(Panel):
    """A panel whose advice is written down before play."""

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
                experts = len(read_advice(advice[0]))
        super().__init__(experts, labels)
        limits.check_panel(self.size, len(advice), self.row_name)
        self.rows = tuple(self._read_row(row, number) for number, row in enumerate(advice, 1))

    def _read_row(self, row: str | Iterable[int | None], number: int) -> Advice:
        with located(f"advice row {number}"):
            advice = read_advice(row)
            if len(advice) != self.size:
                raise OlgameError(f"has advice from {len(advice)} experts, not {self.size}")
        return advice


class Table(_Written):
    """Round t's advice is row t. The player picks only the label."""

    kind = "table"
    move_form = "the label, 0 or 1"
    row_name = "rounds"

    def _move(self, choice: str, label: int, rounds_played: int) -> Move | None:
        return None if choice else Move(str(label), self.rows[rounds_played], label)


class Pool(_Written):
    """Each row is an instance. The player picks one, as often as they like, and its label."""

    kind = "pool"
    move_form = "an instance from 1 to {panel.instance_count}, a colon and the label, such as 1:0"
    row_name = "pool instances"

    def __init__(
        self,
        advice: Rows,
        experts: int | Sequence[str] | None = None,
        labels: Sequence[str] = ("0", "1"),
        instances: Sequence[str] | None = None,
    ) -> None:
        super().__init__(advice, experts, labels)
        self.instance_count = len(self.rows)
        self.instances = tuple(instances or (str(i + 1) for i in range(self.instance_count)))
        if len(self.instances) != self.instance_count:
            raise OlgameError(
                f"instances: {len(self.instances)} names for {self.instance_count} rows of advice"
            )

    @staticmethod
    def move(instance: int, label: int) -> str:
        return f"{instance + 1}:{label}"

    @cached_property
    def masks(self) -> tuple[int, ...]:
        return tuple(map(as_mask, self.rows))

    def _move(self, choice: str, label: int, rounds_played: int) -> Move | None:
        if not re.fullmatch("[0-9]{1,9}", choice) or not 1 <= int(choice) <= self.instance_count:
            return None
        instance = int(choice) - 1
        return Move(self.move(instance, label), self.rows[instance], label, instance)
