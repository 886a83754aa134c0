"""Exercise and scenario files. A file is data: nothing in it is imported or run."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath
from typing import Any

from olgame.common import limits
from olgame.common.errors import OlgameError, located, unknown
from olgame.exercises.kinds import kind_in
from olgame.exercises.schema import Document, TourSection, read_amount, read_moves
from olgame.exercises.sections import NO_OVERRIDE, Override, letters_in, read_learner
from olgame.files.disk import read_limited
from olgame.files.toml import read_toml
from olgame.formulas import Letters
from olgame.formulas.prose import Prose
from olgame.play.exercise import AnyExercise
from olgame.play.replay import EXPECTABLE
from olgame.rules.learner import Learner
from olgame.rules.puzzle import TOUR_STOPS, About, TourStop


@dataclass(frozen=True)
class ExerciseFile:
    file: str  # where it came from, as the user would name it
    variants: tuple[AnyExercise, ...]  # just one, unless the file has `variants`
    moves: tuple[str, ...] = ()
    expect: dict[str, Any] = field(default_factory=dict)
    times: tuple[float, ...] = ()  # when each of its answers was given
    key_for: str = ""  # if it is in an instructor's key, the name of the students' copy

    @property
    def exercise(self) -> AnyExercise:
        return self.variants[0]

    def changed(self, **changes: Any) -> "ExerciseFile":
        return replace(self, variants=tuple(each.changed(**changes) for each in self.variants))

    def without_verdicts(self) -> "ExerciseFile":
        return replace(self, variants=tuple(each.without_verdicts() for each in self.variants))

    def without_help(self) -> "ExerciseFile":
        return replace(self, variants=tuple(each.without_help() for each in self.variants))

    def for_students(self, key_file: str) -> "ExerciseFile":
        return replace(self, variants=tuple(each.for_students(key_file) for each in self.variants))

    def exercise_for(self, student: str | None) -> AnyExercise:
        return self.variants[self.variant_of(student)]

    def variant_of(self, student: str | None) -> int:
        if not student or not student.strip():
            return 0
        key = f"{student.strip().lower()}/{self.exercise.id}".encode(errors="replace")
        return int(hashlib.sha256(key).hexdigest(), 16) % len(self.variants)


def load_exercise(
    path: Path, override: Override = NO_OVERRIDE, letters: Mapping[str, str] | None = None
) -> ExerciseFile:
    with located(path):
        return read_exercise(_bytes_of(path), str(path), path.stem, override, letters)


def load_learner_of(path: Path, letters: Mapping[str, str] | None = None) -> Learner:
    """A file's [learner], whatever else it holds."""
    with located(path):
        written = read_toml(_bytes_of(path), Document)
        if written.learner is None:
            raise OlgameError("it has no [learner]")
        return read_learner(written.learner, letters_in({**(letters or {}), **written.letters}))


def _bytes_of(path: Path) -> bytes:
    with path.open("rb") as stream:
        return read_limited(stream, limits.PUZZLE_BYTES, "a puzzle file")


def read_exercise(
    data: bytes,
    file: str,
    default_id: str,
    override: Override = NO_OVERRIDE,
    letters: Mapping[str, str] | None = None,
) -> ExerciseFile:
    """`letters` are its pack's. Its own come before them."""
    written = read_toml(data, Document)
    if written.vary and not written.ask:
        raise OlgameError("[vary] is for questions, so it needs an [[ask]]")
    about = _about(written, default_id, letters_in({**(letters or {}), **written.letters}))
    variants = tuple(kind_in(written).read(written, about, override))
    with located("[rules]"):
        variants[0].scoring.check_floor()
    expect = _expectations(written.expect)
    moves = read_moves(written.play.moves, variants[0].split_moves) if written.play.moves else ()
    times = tuple(written.play.answered)
    return ExerciseFile(file, variants, moves, {} if override else expect, times, written.key_for)


def _about(written: Document, default_id: str, letters: Letters) -> About:
    name = str(written.id).strip() or default_id
    hints = [written.hints] if isinstance(written.hints, str) else written.hints
    floor = None if written.rules.floor is None else read_amount("floor", written.rules.floor)
    marks = read_amount("marks", written.marks)
    limits.check_amount(floor, "floor")
    limits.check_amount(marks, "marks")
    return About(
        id=name,
        title=Prose(str(written.title)) or name,
        marks=marks,
        floor=floor,
        brief=Prose(written.brief),
        hints=tuple(map(Prose, filter(None, hints))),
        lesson=Prose(written.lesson),
        tour=tuple(map(_tour_stop, written.tour)),
        optional=written.optional,
        exam=not written.rules.hints,
        letters=letters,
        key_file=PureWindowsPath(written.key).name,  # which knows both kinds of slash
    )


def _tour_stop(written: TourSection) -> TourStop:
    if written.show.lower() not in TOUR_STOPS:
        raise unknown("part of the screen", written.show, TOUR_STOPS).at("[[tour]]")
    return TourStop(written.show.lower(), Prose(written.say))


def _expectations(written: dict[str, Any]) -> dict[str, Any]:
    expect = {key.lower(): value for key, value in written.items()}
    for key in expect.keys() - set(EXPECTABLE):
        raise unknown("key", key, EXPECTABLE).at("[expect]")
    return expect
