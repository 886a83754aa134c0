"""A pack without hints is two files: a students' copy with no answers, and the instructor's key.

Each exercise of the copy names the key, and each exercise of the key names the copy. So a file that
is taken out of either still knows what it is.
"""

import os
from pathlib import Path, PureWindowsPath

import tomli_w

from olgame.common.errors import OlgameError
from olgame.exercises.file import ExerciseFile
from olgame.exercises.sections import NO_OVERRIDE, Override
from olgame.files.archive import zipped
from olgame.play.exercise_writer import exercise_text
from olgame.storage.pack import Pack, files_of, load_pack


def key_name(copy: str) -> str:
    """
    >>> key_name("week-9.zip"), key_name("week-9.1")
    ('week-9.key.zip', 'week-9.1.key.zip')
    """
    name = PureWindowsPath(copy).name
    return f"{name[:-4] if name.lower().endswith('.zip') else name}.key.zip"


def text_for_key(source: ExerciseFile, copy: str, in_pack: bool) -> str:
    return tomli_w.dumps({"key_for": copy}) + exercise_text(*source.variants, in_pack=in_pack)


def for_students(source: ExerciseFile, pack: Pack | None) -> ExerciseFile:
    """As it may be given out. A pack that was made by hand is its own key."""
    if source.key_for:
        return source.for_students(key_name(source.key_for))
    if pack and not pack.hints:
        return source.for_students(pack.file_name)
    return source.without_help() if source.exercise.about.exam else source


def students_zip(pack: Pack) -> bytes:
    files = files_of(pack)
    for source in (each for each in pack.sources if each.key_for or not pack.hints):
        name = next(name for name in files if str(pack.path / name.lstrip("/")) == source.file)
        files[name] = exercise_text(*for_students(source, pack).variants, in_pack=True).encode()
    return zipped(files)


def load_with_key(name: str | Path, override: Override = NO_OVERRIDE, needed: bool = True) -> Pack:
    """The pack, or if it is a students' copy, the key beside it."""
    pack = load_pack(name)
    named = [each.exercise.about.key_file for each in pack.sources if each.exercise.about.key_file]
    if not named:
        return load_pack(name, override) if override else pack
    pack.require_sound()
    folder = pack.path.parent if pack.path.name else Path(os.pardir)
    places = dict.fromkeys([folder / key_name(pack.file_name), folder / named[0]])
    for place in (each for each in places if each.is_file()):
        key = load_pack(place)
        key.require_sound()
        if _as_students_see(key) != _as_students_see(pack):
            raise OlgameError(
                f"{place} is the key of a different pack or version, not of {pack.path}"
            )
        return load_pack(place, override) if override else key
    if needed:
        missing = " or ".join(map(str, places))
        raise OlgameError(
            f"{pack.path} is a students' copy, which has no answers. This command needs its key, "
            f"{missing}"
        )
    return load_pack(name, override) if override else pack


def _as_students_see(pack: Pack) -> tuple[str, list[str]]:
    unnamed = (source.without_help().changed(key_file="key") for source in pack.sources)
    return pack.id, [exercise_text(*source.variants) for source in unnamed]
