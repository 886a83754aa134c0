"""olgame and olgame play."""

import re
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from olgame.cli import options
from olgame.cli.sources import checked_hand_in, hand_in_option
from olgame.common import limits
from olgame.common.errors import OlgameError, located
from olgame.common.user_code import stopping_stuck_code
from olgame.course.course import Course
from olgame.course.opening import open_duel, open_link, open_session
from olgame.exercises.file import ExerciseFile
from olgame.exercises.sections import Override
from olgame.files.codes import is_code
from olgame.play import long_replay
from olgame.play.host import Host, this_computer
from olgame.play.record import Record
from olgame.play.session import Session
from olgame.storage.key import load_with_key
from olgame.storage.pack import (
    enclosing_pack,
    find_exercise,
    load_pack,
    pack_of_one,
    resolve_pack,
)
from olgame.storage.progress import file_record
from olgame.storage.record import LooseRecord
from olgame.ui.plain.pages import say
from olgame.ui.plain.terminal import Terminal, run_to_its_end


def open_campaign() -> None:
    require_terminal()
    _play_course(Course(this_computer(), load_pack()), None, plain=False)


@options.command(
    "olgame play plan-the-survivor",
    "olgame play week-9.zip --student s1234",
    'echo "1 0 0" | olgame play 1.3 --plain',
    "olgame play http://192.168.1.20:8642/ --student s1234",
    "olgame play twenty-questions --duel",
)
@click.argument(
    "puzzle", metavar="[PUZZLE|PACK]", required=False, shell_complete=options.puzzle_names
)
@options.student_option()
@click.option("--plain", is_flag=True, help="Play line by line, from a person or a pipe.")
@click.option("--duel", is_flag=True, help="Two people play: the learner and the adversary.")
@hand_in_option
@options.override_options
def play(
    puzzle: str | None,
    student: str | None,
    plain: bool,
    duel: bool,
    hand_in: Path | None,
    override: Override,
) -> None:
    """Play a puzzle or a pack, resume a scenario, or join a room by its link.

    PUZZLE is a file, or a built-in id, part of one, or number.
    """
    host = this_computer()
    if sys.stderr and sys.stderr.isatty():
        long_replay.listener.set(lambda text: click.echo(f"\r{text:<40}\r", err=True, nl=False))
    if hand_in:
        if puzzle is None or duel or override:
            raise click.UsageError(
                "--hand-in needs the pack, and takes no --duel or other learner."
            )
        _inspect(host, puzzle, hand_in, student, plain)
        return
    if puzzle and re.match(r"(?i)\s*https?://", puzzle) and not is_code(puzzle):
        from olgame.course.joining import RoomCourse

        if duel or override or (plain and not student and not sys.stdin.isatty()):
            raise click.UsageError("A room needs --student, and takes no --duel or other learner.")
        if not plain:
            require_terminal()  # before an id is claimed
        with located(puzzle):
            course = RoomCourse(host, puzzle, student)
        _play_course(course, None, plain)
        return
    if duel and override:
        raise click.UsageError("In a duel a person is the learner, so it cannot be replaced.")
    if puzzle is None or resolve_pack(puzzle):
        if duel:
            raise click.UsageError(
                "A duel is on one puzzle: name it, as in olgame play 3.3 --duel."
            )
        if override:
            raise click.UsageError("A learner can be replaced in one puzzle, not in a pack.")
        pack = load_pack(puzzle)
        if not pack.entries:
            pack.require_sound()
        _play_course(Course(host, pack, student), None, plain)
        return
    source, campaign = find_exercise(puzzle, override)
    place = None
    if not override and not is_code(puzzle):
        place = (campaign, campaign.index_of(source)) if campaign else enclosing_pack(Path(puzzle))
    if duel:
        hints = place[0].hints if place else True
        play_session(open_duel(host, source.exercise_for(student), hints), plain)
        return
    if place:
        _play_course(Course(host, place[0], student), place[1], plain)
        return
    exercise = source.exercise_for(student)
    with nullcontext() if exercise.repeatable else stopping_stuck_code(0, limits.CALL_SECONDS):
        record = (
            LooseRecord(host.home, exercise)
            if override
            else file_record(host.home, source, student)
        )
        _play_alone(host, source, record, plain)


def _inspect(host: Host, name: str, file: Path, student: str | None, plain: bool) -> None:
    from olgame.course.inspection import Inspection

    hand_in, first = checked_hand_in(file, [name]), None
    if resolve_pack(name):
        pack = load_with_key(name)
    else:
        source, _ = find_exercise(name)
        source.exercise.about.require_answers()
        pack, first = pack_of_one(source), 0
    _play_course(Inspection(host, pack, hand_in, student or hand_in.student), first, plain)


def _play_course(course: Course, first: int | None, plain: bool) -> None:
    if not plain:
        launch(course, first)
        return
    from olgame.ui.plain.listing import play_course

    try:
        run_to_its_end(play_course(course, Terminal(), first))
    finally:
        for farewell in course.leave():
            say(farewell)


def _play_alone(host: Host, source: ExerciseFile, record: Record, plain: bool) -> None:
    resume = not plain or sys.stdin.isatty()
    with located(source.file):
        if is_code(source.file):
            session = open_link(host, source, record, resume)
        else:
            session = open_session(host, record, source.moves, resume)
    play_session(session, plain)


def play_session(session: Session[Any], plain: bool) -> None:
    if not plain:
        launch(session)
        return
    from olgame.ui.plain.dialogue import Dialogue

    try:
        run_to_its_end(Dialogue(session, Terminal()).run())
    finally:
        if farewell := session.leave():
            say(farewell)


def require_terminal() -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.__stdout__)):
        raise OlgameError(
            "the app needs a terminal; use olgame play PUZZLE --plain, or olgame replay"
        )
    encoding = sys.__stdout__.encoding if sys.__stdout__ else ""
    if not encoding.lower().startswith("utf"):
        raise OlgameError(
            f"the app needs a UTF-8 terminal, and this one is {encoding}; use olgame play --plain"
        )


def launch(start: Course | Session[Any], index: int | None = None, watch: bool = False) -> None:
    require_terminal()
    from olgame.ui.app.app import OlgameApp, leaving_on_signals

    app = OlgameApp(start, index, watch)
    try:
        with leaving_on_signals(app):
            app.run()
    finally:
        for farewell in app.farewells():
            say(farewell)
    if app.return_code:
        raise click.exceptions.Exit(app.return_code)
