"""What a player can do in any kind of exercise, besides moving and asking for help."""

from typing import Any

from olgame.common.errors import OlgameError
from olgame.common.words import plural
from olgame.files.codes import code_for
from olgame.files.disk import safe_name
from olgame.files.store import Store, unused_key
from olgame.play.exercise import AnyExercise
from olgame.play.exercise_writer import scenario_text
from olgame.play.replies import Ask, Note, Page, Reply, Share, Text
from olgame.play.session import Session


def undo(session: Session[Any]) -> Note:
    if not session.go_to(session.history.place - 1):
        return Note("There is nothing to undo.", "dim")
    return Note(move=session.history.next_move or "")  # so that it is quick to change one thing


def redo(session: Session[Any]) -> Note:
    moved = session.go_to(session.history.place + 1)
    return Note() if moved else Note("There is nothing to redo.", "dim")


def restart(session: Session[Any]) -> Note:
    session.restart()
    return Note()


def brief(session: Session[Any]) -> Page:
    about = session.exercise.about
    hints = [
        f"Hint {n}: {hint}" for n, hint in enumerate(about.hints[: session.help_given.hints], 1)
    ]
    blocks = [
        Text(about.brief),
        Text(session.summary.goal, "bold"),
        *(Text(h, "accent") for h in hints),
    ]
    return Page(about.title or "The brief", blocks, name="brief")


def hand_in(session: Session[Any]) -> Reply:
    assert session.pack.hand_in
    session.save()
    return session.pack.hand_in()


def save_game(session: Session[Any]) -> Ask:
    exercise = _to_pass_on(session)
    text = scenario_text(exercise, session.attempt)
    return save_as(session.host.documents, "this game", f"{exercise.id or 'my'}-game", text)


def share(session: Session[Any]) -> Share:
    place = session.history.place
    held = f"It holds this exercise and your {plural(place, 'move')}, so a friend can play on."
    about = [
        held if place else "It holds this exercise, from its start.",
        "A game that is opened from it is for practice. Stars and marks count only when the "
        "exercise is opened from its list.",
    ]
    if place and session.pack.hand_in:
        about.append("If this is marked work, do not send your moves to a classmate.")
    text = scenario_text(_to_pass_on(session), session.attempt, expect=False)
    return Share(code_for(text), about)


def _to_pass_on(session: Session[Any]) -> AnyExercise:
    if not session.pack.hints:
        return session.exercise.for_students(session.pack.file_name)
    return session.exercise if session.helps else session.exercise.without_help()


def save_as(documents: Store, what: str, stem: str, text: str, suffix: str = ".toml") -> Ask:
    def write(name: str) -> Note:
        if documents.modified(name):
            raise OlgameError(f"{documents.place(name)} exists already; choose another name")
        documents.write(name, text, durable=True)
        return Note(f"Saved as {documents.place(name)}", "good")

    prompt = f"Name the file. It goes in {documents.place('')}"
    suggestion = unused_key(documents, "", safe_name(stem), suffix)
    return Ask(f"Save {what}", prompt, suggestion, write, suffix)
