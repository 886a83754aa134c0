"""Starting a session on an exercise of any kind."""

from collections.abc import Sequence
from typing import Any

from olgame.common.errors import OlgameError
from olgame.exercises.file import ExerciseFile
from olgame.exercises.game import GameExercise
from olgame.exercises.kinds import kind_of
from olgame.play.exercise import AnyExercise
from olgame.play.host import Host, in_memory
from olgame.play.record import Record
from olgame.play.session import InPack, Session
from olgame.storage.pack import load_pack
from olgame.storage.record import LooseRecord


def open_session(
    host: Host,
    record: Record,
    moves: Sequence[str] = (),
    resume: bool = False,
    pack: InPack | None = None,
) -> Session[Any]:
    """After `moves`. With `resume`, the stored unfinished game if it goes on from them."""
    kind = kind_of(record.exercise).session
    kind.prepare(record.exercise)
    attempt = record.unfinished if resume else None
    record.spares_unfinished = record.unfinished is not None and not resume
    if attempt is None or not (pack or attempt.moves[: len(moves)] == list(moves)):
        attempt = record.exercise.after(moves)
    session = kind(host, record, attempt, pack)
    session.check(attempt)
    return session


def open_link(host: Host, source: ExerciseFile, record: Record, resume: bool) -> Session[Any]:
    """The game in a code. It says that it does not count, since it may look like one that does."""
    session = open_session(host, record, source.moves, resume)
    notice = "This game came from a link, so it is only for practice."
    for entry in load_pack().entries:
        if entry.heading.id == record.exercise.id:
            notice += f" To earn the campaign's stars, open {entry.number} from its list."
    session.pack = session.pack._replace(notice=notice, standing=lambda: notice)
    return session


def open_loose(host: Host, exercise: AnyExercise, moves: Sequence[str] = ()) -> Session[Any]:
    """A game that earns no stars."""
    return open_session(host, LooseRecord(host.home, exercise), moves)


def open_duel(host: Host, exercise: AnyExercise, hints: bool = True) -> Session[Any]:
    """On this exercise's panel and rules. A file cannot hold it, as its adversary may err."""
    from olgame.exercises.learner.duel import Duel

    if not isinstance(exercise, GameExercise):
        raise OlgameError("a duel needs a puzzle with a panel")
    hints = hints and not exercise.about.key_file
    return open_session(host, Record(Duel.on(exercise)), pack=InPack(hints=hints))


def open_to_watch(
    exercise: AnyExercise, moves: Sequence[str], pack: InPack | None = None
) -> Session[Any]:
    """A game that is already played, rewound to its start. Nothing about it is stored."""
    if not isinstance(exercise, GameExercise):
        raise OlgameError("only a game can be watched")
    session = open_session(in_memory(), Record(exercise), moves, pack=pack)
    if not exercise.repeatable:
        for attempt in exercise.replay(moves):
            session.check(attempt)
    session.history.go_to(0)
    return session
