"""A hand-in: one student's moves, and never their scores."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import tomli_w
from msgspec import Struct, field

from olgame.core.errors import OlgameError
from olgame.files.puzzle_reader import split_moves
from olgame.files.toml import FORMAT, read_toml


class _File(Struct):
    student: str | int
    format: int = FORMAT
    pack: str | int = ""
    games: dict[str, Any] = field(default_factory=dict)


class HandIn(NamedTuple):
    student: str
    pack: str
    games: dict[str, tuple[str, ...] | None]  # None where the moves are not a list


def student_key(student: str) -> str:
    return student.strip().lower()


def read_hand_in(data: bytes) -> HandIn:
    written = read_toml(data, _File)
    student = str(written.student).strip()
    if not 0 < len(student) <= 200:
        raise OlgameError("student must be an id of 1 to 200 characters")
    games = {
        name: split_moves(moves) if isinstance(moves, list | str) else None
        for name, moves in written.games.items()
    }
    return HandIn(student, str(written.pack).strip(), games)


def hand_in_text(student: str, pack: str, games: Mapping[str, Sequence[str]]) -> str:
    head = {"format": FORMAT, "student": student.strip(), **({"pack": pack} if pack else {})}
    return tomli_w.dumps({**head, "games": {name: list(moves) for name, moves in games.items()}})
