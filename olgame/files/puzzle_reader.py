"""Puzzle and scenario files. A file is data: nothing in it is imported or run."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct, field

from olgame.core import limits
from olgame.core.classes import HypothesisClass
from olgame.core.errors import OlgameError, located, unknown
from olgame.core.game import Game
from olgame.core.learners import learner_class, make_learner
from olgame.core.learners.base import Learner
from olgame.core.panels import Free, Panel, Pool, Table
from olgame.core.puzzle import TOUR_STOPS, Puzzle, TourStop
from olgame.files.disk import read_limited
from olgame.files.report import EXPECTABLE
from olgame.files.toml import FORMAT, read_toml

Word = str | int  # people leave the quotes off 0 and 1
Moves = list[Word] | str
Row = Word | list[int]


class _Learner(Struct):
    name: str
    beta: str | float | None = None
    epsilon: str | float | None = None
    eta: str | float | None = None
    seed: int | None = None


class _Panel(Struct):
    kind: str
    experts: list[Word] | int | None = None
    advice: list[Row] | None = None
    variants: list[list[Row]] | None = None
    labels: list[Word] = field(default_factory=lambda: ["0", "1"])
    instances: list[Word] | None = None
    hypotheses: str | None = field(default=None, name="class")
    size: int | None = None
    points: list[tuple[int, int]] | None = None


class _Rules(Struct):
    rounds: Annotated[int, Meta(ge=1)] | None = None
    budget: int | None = None
    score: str = "mistakes"
    peek: bool = False
    par: int | float | None = None
    target: int | float | None = None
    solution: Moves = ""


class _Play(Struct):
    moves: Moves = ""


class _TourStop(Struct):
    show: str
    say: str


class _File(Struct):
    learner: _Learner
    panel: _Panel
    format: int = FORMAT
    id: Word = ""
    title: Word = ""
    marks: int | float = 1
    brief: str = ""
    hints: list[str] | str = ""
    lesson: str = ""
    tour: list[_TourStop] = field(default_factory=list)
    rules: _Rules = field(default_factory=_Rules)
    play: _Play = field(default_factory=_Play)
    expect: dict[str, Any] = field(default_factory=dict)


class Override(NamedTuple):
    """A learner, or some of its settings, given outside the file."""

    learner: str | Learner | None = None
    beta: str | None = None
    epsilon: str | None = None
    eta: str | None = None

    def __bool__(self) -> bool:
        return any(part is not None for part in self)


NO_OVERRIDE = Override()


@dataclass(frozen=True)
class PuzzleFile:
    file: str  # where it came from, as the user would name it
    variants: tuple[Puzzle, ...]  # just one, unless the table has `variants`
    moves: tuple[str, ...]
    expect: dict[str, Any]

    @property
    def puzzle(self) -> Puzzle:
        return self.variants[0]

    def variant_for(self, student: str | None) -> int:
        if not student or not student.strip():
            return 0
        key = f"{student.strip().lower()}/{self.puzzle.id}".encode(errors="replace")
        return int(hashlib.sha256(key).hexdigest(), 16) % len(self.variants)

    def puzzle_for(self, student: str | None) -> Puzzle:
        return self.variants[self.variant_for(student)]

    def game(self, student: str | None = None) -> Game:
        with located(self.file):
            return Game(self.puzzle_for(student)).play(*self.moves)


def split_moves(moves: Moves) -> tuple[str, ...]:
    if isinstance(moves, str):
        return tuple(moves.lstrip("\ufeff").replace(",", " ").replace(";", " ").split())
    return tuple(map(str, moves))


def load_puzzle(path: Path, override: Override = NO_OVERRIDE) -> PuzzleFile:
    with located(path), path.open("rb") as stream:
        data = read_limited(stream, limits.PUZZLE_BYTES, "a puzzle file")
        return read_puzzle(data, str(path), path.stem, override)


def read_puzzle(
    data: bytes, file: str, default_id: str, override: Override = NO_OVERRIDE
) -> PuzzleFile:
    written = read_toml(data, _File)
    with located("[learner]"):
        learner = _overridden(written.learner, override)
    with located("[panel]"):
        panels = _panels(written.panel)
    name, rules = str(written.id).strip() or default_id, written.rules
    hints = [written.hints] if isinstance(written.hints, str) else written.hints
    tour, expect = tuple(map(_tour_stop, written.tour)), _expectations(written.expect)
    with located("[rules]"):
        variants = tuple(
            Puzzle(
                learner,
                panel,
                rounds=rules.rounds or 0,
                budget=rules.budget,
                score=rules.score.strip().lower(),
                peek=rules.peek and (learner.randomized or not override),
                par=rules.par,
                target=rules.target,
                solution=split_moves(rules.solution),
                id=name,
                title=str(written.title) or name,
                marks=written.marks,
                brief=written.brief,
                hints=tuple(filter(None, hints)),
                lesson=written.lesson,
                tour=tour,
            )
            for panel in panels
        )
    if override:
        variants, expect = tuple(puzzle.against(learner) for puzzle in variants), {}
    return PuzzleFile(file, variants, split_moves(written.play.moves), expect)


def _overridden(written: _Learner, override: Override) -> Learner:
    given = {"beta": override.beta, "epsilon": override.epsilon, "eta": override.eta}
    given = {key: value for key, value in given.items() if value is not None}
    if isinstance(override.learner, Learner):
        if given:
            raise OlgameError(f"your own learner takes no --{next(iter(given))}")
        return override.learner
    if override.learner is None and written.name.strip().lower() == "custom":
        raise OlgameError("this game is against a custom learner: add --learner FILE.py:CLASS")
    name = override.learner or written.name
    settings: dict[str, Any] = {
        key: getattr(written, key) for key in ("beta", "epsilon", "eta", "seed")
    }
    if override.learner:  # keep the file's settings that the new learner takes
        settings = {key: settings[key] for key in learner_class(name).takes}
    if given.keys() & {"beta", "epsilon"}:
        settings.update(beta=None, epsilon=None)
    return make_learner(name, **{**settings, **given})


def _panels(written: _Panel) -> list[Panel]:
    kind, labels = written.kind.strip().lower(), [str(label) for label in written.labels]
    takes = {
        "table": ("experts", "advice" if written.variants is None else "variants"),
        "pool": ("experts", "advice", "instances"),
        "free": ("experts",),
    }.get(kind)
    if takes is None:
        raise unknown("kind", kind, ("table", "pool", "free"))
    if kind == "pool" and written.hypotheses is not None:
        kind, takes = "class", ("hypotheses", "size", "points")
    for name, key in zip(_Panel.__struct_fields__, _Panel.__struct_encode_fields__, strict=True):
        if name not in ("kind", "labels", *takes) and getattr(written, name) is not None:
            beside = " beside variants" if key == "advice" and kind == "table" else ""
            raise OlgameError(f"a {kind} panel takes no {key}{beside}")

    if written.hypotheses is not None:
        name = written.hypotheses.strip().lower()
        return [HypothesisClass(name, written.size, written.points or (), labels)]
    given = written.experts
    experts = [str(name) for name in given] if isinstance(given, list) else given
    if kind == "free":
        if experts is None:
            raise OlgameError("missing experts: give their names, or a count")
        return [Free(experts, labels)]
    if kind == "pool":
        instances = [str(name) for name in written.instances or ()]
        return [Pool(_rows(written.advice or []), experts, labels, instances)]
    if not written.variants:
        return [Table(_rows(written.advice or []), experts, labels)]
    tables: list[Panel] = []
    cells = 0
    for number, rows in enumerate(written.variants):
        with located(f"variant {number}"):
            tables.append(Table(_rows(rows), experts, labels))
        cells += tables[-1].size * len(rows)
        limits.check_count(cells, limits.ADVICE_CELLS, "advice cells")
    return tables


def _rows(rows: list[Row]) -> list[str | list[int]]:
    return [str(row) if isinstance(row, int) else row for row in rows]


def _tour_stop(written: _TourStop) -> TourStop:
    if written.show.lower() not in TOUR_STOPS:
        raise unknown("part of the screen", written.show, TOUR_STOPS).at("[[tour]]")
    return TourStop(written.show.lower(), written.say)


def _expectations(written: dict[str, Any]) -> dict[str, Any]:
    expect = {key.lower(): value for key, value in written.items()}
    for key in expect.keys() - set(EXPECTABLE):
        raise unknown("key", key, EXPECTABLE).at("[expect]")
    return expect
