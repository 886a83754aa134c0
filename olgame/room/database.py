"""The room's store, an SQLite file. Whatever the server acknowledges has been committed here."""

import json
import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from olgame.core.errors import OlgameError, located, quoted
from olgame.files.hand_in import hand_in_text
from olgame.files.pack import Pack
from olgame.files.toml import NEWEST_FORMAT

_TABLES = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT);
CREATE TABLE students (key TEXT PRIMARY KEY, name TEXT, token TEXT);
CREATE TABLE games (
    student TEXT, exercise TEXT, number INTEGER, moves TEXT, best TEXT, answered REAL,
    PRIMARY KEY (student, exercise)
);
CREATE TABLE votes (
    game INTEGER, round INTEGER, student TEXT, said INTEGER, PRIMARY KEY (game, round, student)
);
"""
# Only the board needs this one, so a store may lack it.
_STUMBLES = """
CREATE TABLE IF NOT EXISTS stumbles (
    student TEXT, exercise TEXT, moves TEXT, slips TEXT, PRIMARY KEY (student, exercise)
);
"""


class StoreFailure(OlgameError):
    """Such as a full disk."""


def is_store(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return stream.read(15) == b"SQLite format 3"


class Database:
    def __init__(self, path: Path, pack: Pack) -> None:
        self.path = path
        with located(path):
            path.touch(mode=0o600)  # it holds the instructor's secret
            if path.stat().st_size and not is_store(path):
                raise OlgameError("this is not a room's store; choose another name")
        with _reported(path), expecting_damage(path):
            self._link = sqlite3.connect(path)
            if not self.rows("SELECT name FROM sqlite_master"):
                self._create(pack)
            _require_room_of(self._link, path, pack)
            # A commit is safe from a kill once it is in the log, without waiting for the disk.
            self._link.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
            self._link.execute(_STUMBLES)

    def _create(self, pack: Pack) -> None:
        settings = {"format": NEWEST_FORMAT, "pack": pack.contents_mark, "title": pack.title}
        settings["secret"] = secrets.token_urlsafe(18)
        with self._link:
            self._link.executescript(f"BEGIN; {_TABLES}")
            pairs = [(name, json.dumps(value)) for name, value in settings.items()]
            self._link.executemany("INSERT INTO settings VALUES (?, ?)", pairs)

    def rows(self, query: str, *values: object) -> list[Any]:
        with _reported(self.path):
            return self._link.execute(query, values).fetchall()

    def change(self, *statements: tuple[Any, ...]) -> None:
        """All or none of them. Each is a query and its values."""
        with _reported(self.path), self._link:
            for query, *values in statements:
                self._link.execute(query, values)

    def setting(self, name: str, default: Any = None) -> Any:
        found = self.rows("SELECT value FROM settings WHERE name = ?", name)
        return json.loads(found[0][0]) if found else default

    def set(self, name: str, value: object) -> None:
        self.change(("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value)))

    def close(self) -> None:
        self._link.close()


def hand_ins(path: Path, pack: Pack) -> Iterator[str]:
    """The one that each student's games make. The room may still be running."""
    # Reading it would write two files beside it, which an archive's folder may not allow.
    archived = not (os.access(path.parent, os.W_OK) or Path(f"{path}-wal").exists())
    place = f"{path.resolve().as_uri()}?immutable=1" if archived else path
    with (
        _reported(path),
        expecting_damage(path),
        closing(sqlite3.connect(place, uri=archived)) as link,
    ):
        _require_room_of(link, path, pack)
        for key, name in link.execute("SELECT key, name FROM students").fetchall():
            rows = link.execute("SELECT exercise, best FROM games WHERE student = ?", [key])
            played = {exercise: json.loads(best) for exercise, best in rows}
            games = {exercise: moves for exercise, moves in played.items() if moves}
            voted = link.execute("SELECT 1 FROM votes WHERE student = ?", [key]).fetchone()
            if played or not voted:  # a nickname may have joined only for the class game
                yield hand_in_text(name, pack.id, games, NEWEST_FORMAT)


def _require_room_of(link: sqlite3.Connection, path: Path, pack: Pack) -> None:
    if not link.execute("SELECT 1 FROM sqlite_master WHERE name = 'votes'").fetchone():
        raise OlgameError(f"{path}: this is not a room's store")
    settings = {name: json.loads(value) for name, value in link.execute("SELECT * FROM settings")}
    if settings["format"] > NEWEST_FORMAT:
        raise OlgameError(f"{path}: this store needs a newer olgame")
    if settings["pack"] != pack.contents_mark:
        raise OlgameError(
            f"{path}: this is the store of another pack, {quoted(settings['title'])}, or of "
            "another version of this one"
        )


@contextmanager
def _reported(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        advice = "; is the disk full?" if "I/O" in str(error) else ""
        raise StoreFailure(f"{path}: {error}{advice}") from None


@contextmanager
def expecting_damage(path: Path) -> Iterator[None]:
    """SQLite does not notice a changed byte within a value."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        if isinstance(error, OlgameError):
            raise
        raise OlgameError(f"{path}: the store is damaged ({error!r:.80})") from None
