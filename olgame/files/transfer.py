"""All of a player's progress as one file, to carry between computers and browsers."""

import re
from collections.abc import Iterator
from contextlib import suppress

import tomli_w
from msgspec import Struct, to_builtins

from olgame.core import limits
from olgame.core.errors import OlgameError, quoted
from olgame.files.exercise_file import read_exercise
from olgame.files.exercise_writer import scenario_text
from olgame.files.record import AIDED, UNFINISHED
from olgame.files.store import Store, unused_key
from olgame.files.toml import NEWEST_FORMAT, read_toml

EXPORT_NAME = "olgame-progress.toml"
_FOLDERS = ("progress", "games")
_KEY = re.compile(rf"({'|'.join(_FOLDERS)})(/\w[\w.-]{{0,200}}){{1,6}}", re.ASCII)


class _Stored(Struct):
    key: str
    modified: float
    text: str


class _Export(Struct):
    stored: list[_Stored]
    format: int = NEWEST_FORMAT


def exported(store: Store) -> tuple[str, int]:
    """The file, and how many games it holds."""
    stored = [each for folder in _FOLDERS for each in _walk(store, folder)]
    text = tomli_w.dumps(to_builtins(_Export(stored)), multiline_strings=True)
    limits.check_bytes(len(text), limits.PROGRESS_BYTES, "exported progress")
    return text, sum(_is_game(each.key) for each in stored)


def is_export(data: bytes) -> bool:
    return bool(re.search(rb"(?m)^(\[\[stored\]\]|stored = \[)", data))


def import_into(store: Store, data: bytes) -> int:
    """Gives how many games were new. Nothing that was there is lost.

    A record takes the best of all the best games that it finds, so they need only be added.
    """
    if not is_export(data):
        raise OlgameError("this is not a file that olgame export wrote")
    files = sorted(read_toml(data, _Export).stored, key=lambda each: each.modified)
    for each in files:
        if not _KEY.fullmatch(each.key):
            raise OlgameError(f"{quoted(each.key)} is no place for progress")
    keys, new = {each.key for each in files}, 0
    for each in (each for each in files if not each.key.endswith(AIDED)):
        ours, aided = store.read(each.key), each.key + AIDED
        if aided not in keys:
            store.delete(aided)  # the same game was played there without help
        elif ours is None:
            store.write(aided, "")
        if ours is None:
            store.write(each.key, each.text, durable=True, modified=each.modified)
        if ours is None or (ours != each.text.encode() and _settle(store, each, ours)):
            new += _is_game(each.key)
    return new


def _settle(store: Store, theirs: _Stored, ours: bytes) -> bool:
    """Between two files of one name. True if that changed anything."""
    folder, _, name = theirs.key.rpartition("/")
    if folder == "games":  # two different games that happen to share a name
        if theirs.text.encode() in (store.read(f"games/{other}") for other in store.names(folder)):
            return False
        store.write(
            unused_key(store, folder, name.removesuffix(".toml")), theirs.text, durable=True
        )
        return True
    our_time = store.modified(theirs.key)
    texts = [ours.decode(errors="replace"), theirs.text]
    earlier, later = texts if theirs.modified > our_time else texts[::-1]
    text = _with_earlier_answers(later, earlier) if name == UNFINISHED else later
    if text == texts[0]:
        return False
    if name == UNFINISHED:
        store.move(theirs.key, unused_key(store, folder, "set-aside", ".txt"))
    store.write(theirs.key, text, durable=True, modified=max(our_time, theirs.modified))
    return True


def _with_earlier_answers(later: str, earlier: str) -> str:
    """Of two games in play the later goes on. Of two sheets, each blank keeps its last answer."""
    with suppress(OlgameError):
        new, old = (read_exercise(text.encode(), "", "") for text in (later, earlier))
        exercise, more = new.exercise, old.moves[len(new.moves) :]
        if more and not exercise.has_rounds and exercise.essence == old.exercise.essence:
            return scenario_text(exercise, exercise.start().play(*new.moves, *more), expect=False)
    return later


def _is_game(key: str) -> bool:
    return key.endswith(".toml") and not key.endswith("/ledger.toml")


def _walk(store: Store, folder: str) -> Iterator[_Stored]:
    for key in (f"{folder}/{name}" for name in store.names(folder)):
        if (data := store.read(key)) is None:
            if key.count("/") < 6:
                yield from _walk(store, key)
        elif _KEY.fullmatch(key):
            yield _Stored(key, store.modified(key), data.decode(errors="replace"))
