"""Packs: a folder or zip of puzzles. The campaign is the built-in one."""

import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, field

from olgame.common import limits
from olgame.common.errors import OlgameError, located, quoted, unknown
from olgame.exercises.file import ExerciseFile, load_exercise, read_exercise
from olgame.exercises.sections import NO_OVERRIDE, Override, letters_in
from olgame.files.archive import Member, is_archive, members, zip_members
from olgame.files.codes import is_code
from olgame.files.disk import digest, safe_name
from olgame.files.toml import read_toml
from olgame.storage.transfer import read_code

MANIFEST_FORMAT = 3
EXAMPLES = Path(__file__).parents[1] / "examples"
READY_PACKS = ("workshop", "homework", "problem-set")
MANIFEST = "pack.toml"
HAND_IN_SUFFIX = ".handin.toml"  # a student may well save theirs inside the pack's folder
_FIRST_RELEASE = {"1": 6, "2": 8, "3": 6, "4": 7, "5": 5, "6": 7, "7": 4}  # puzzles in each chapter
_HEADING_KEY = re.compile(r'(?m)^(id|title|optional) = "?([^"\r\n]*)')
_CHAPTER_DEPTH = 3  # how far above a file its pack.toml is looked for


class _Manifest(Struct):
    format: int = MANIFEST_FORMAT
    id: str | int = ""
    title: str = ""
    hints: bool = True
    chapters: dict[str, str] = field(default_factory=dict)
    last: str = ""  # the chapter that is shown last, whatever its number
    letters: dict[str, str] = field(default_factory=dict)


class Heading(NamedTuple):
    """What a list shows of an exercise that has not been played."""

    file: str
    id: str
    title: str
    optional: bool


@dataclass(frozen=True)
class Entry:
    chapter: str  # its title, or "" outside any chapter
    number: str  # such as "3.2"
    heading: Heading
    read: Callable[[], ExerciseFile]

    @cached_property
    def source(self) -> ExerciseFile:
        return self.read()


def entry_of(source: ExerciseFile, chapter: str = "", number: str = "1") -> Entry:
    about = source.exercise.about
    return Entry(
        chapter, number, Heading(source.file, about.id, about.title, about.optional), lambda: source
    )


def _unread_entry(data: bytes, file: str) -> Entry:
    """Reading the whole campaign would take a third of the time to the first frame."""
    keys = dict(_HEADING_KEY.findall(data.decode().partition("\n[")[0]))
    heading = Heading(file, keys["id"], keys["title"], "optional" in keys)
    return Entry("", "", heading, partial(read_exercise, data, file, heading.id))


class BadFile(NamedTuple):
    file: str
    error: OlgameError


@dataclass(frozen=True)
class Pack:
    path: Path
    id: str  # "" if it has none
    title: str
    hints: bool
    entries: list[Entry]
    bad_files: list[BadFile]
    passed_over: list[BadFile]  # sound files, which the learner that was given does not fit
    is_whole: bool = True  # or is it a choice of the exercises?

    @property
    def sources(self) -> list[ExerciseFile]:
        return [entry.source for entry in self.entries]

    @property
    def name(self) -> str:
        return self.id or self.path.resolve().stem

    @property
    def file_name(self) -> str:
        return self.path.resolve().name

    @property
    def short_name(self) -> str:
        """For a file or an address. A pack without an id keeps the name that it is known by."""
        return safe_name(self.id) if self.id else self.name

    @cached_property
    def contents_mark(self) -> str:
        """Equal for two packs in which the same moves score the same."""
        contents = [(s.exercise.id, [each.identity for each in s.variants]) for s in self.sources]
        return digest(repr(contents))

    @cached_property
    def built_in(self) -> bool:
        return self.path.resolve() == campaign_path().resolve()

    def index_of(self, source: ExerciseFile) -> int:
        return [entry.heading.file for entry in self.entries].index(source.file)

    def require_sound(self) -> None:
        if self.bad_files:
            raise self.bad_files[0].error


def campaign_path() -> Path:
    """Inside an installed package, or beside it in a checkout."""
    package = EXAMPLES.parent
    return package / "puzzles" if (package / "puzzles").is_dir() else package.parent / "puzzles"


def package_files() -> dict[str, bytes]:
    """Every file of the olgame that is running, as a wheel would hold them."""
    files = {}
    for folder, inside in ((EXAMPLES.parent, "olgame"), (campaign_path(), "olgame/puzzles")):
        for path in sorted(folder.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                files[f"{inside}/{path.relative_to(folder).as_posix()}"] = path.read_bytes()
    return files


def resolve_pack(name: str | Path) -> Path | None:
    """The pack of that name, on disk or among those that come with olgame, if it is a pack."""
    if is_archive(Path(name)):
        return Path(name)
    ready = {"campaign": campaign_path(), **{key: EXAMPLES / key for key in READY_PACKS}}
    return None if os.path.exists(name) else ready.get(str(name).lower())  # noqa: PTH110


def load_pack(name: str | Path | None = None, override: Override = NO_OVERRIDE) -> Pack:
    path = resolve_pack(name) if name else campaign_path()
    with located(path or name):
        if path is None:
            Path(name or "").stat()
            raise OlgameError("a pack is a folder or a .zip of puzzle files")
        with members(path) as found:
            return _read_pack(path, found if path.is_dir() else _without_root(found), override)


def pack_from_zip(name: str, data: bytes) -> Pack:
    with located(f"{name}.zip"), zip_members(io.BytesIO(data), limits.ZIP_BYTES) as found:
        return _read_pack(Path(f"{name}.zip"), _without_root(found), NO_OVERRIDE)


def files_of(pack: Pack) -> dict[str, bytes]:
    """Its manifest and exercises, by their names inside it."""
    with located(pack.path), members(pack.path) as found:
        parts = found if pack.path.is_dir() else _without_root(found)
        wanted = [each for each in parts if _is_part(each.name)]
        return {each.name: each.read(limits.PUZZLE_BYTES, "a puzzle file") for each in wanted}


def _is_part(name: str) -> bool:
    return name.lower().endswith((".toml", "/")) and not name.lower().endswith(HAND_IN_SUFFIX)


def pack_of_one(source: ExerciseFile) -> Pack:
    title = source.exercise.about.title
    return Pack(Path(source.file), "", title, True, [entry_of(source)], [], [])


def _without_root(found: list[Member]) -> list[Member]:
    found = [member._replace(name=member.name.removeprefix("./")) for member in found]
    roots = {member.name.partition("/")[:2] for member in found}
    if len(roots) != 1 or not roots.pop()[1]:
        return found
    return [member._replace(name=member.name.partition("/")[2]) for member in found]


def _manifest_among(found: list[Member]) -> _Manifest:
    for member in found:
        if member.name.lower() == MANIFEST:
            with located(member.name):
                manifest = read_toml(member.read(limits.PUZZLE_BYTES, "a pack file"), _Manifest)
                letters_in(manifest.letters)  # so that a fault in them names this file
            return manifest
    return _Manifest()


def letters_around(path: Path) -> dict[str, str]:
    """Those of the pack that a file is in, so that it reads the same by itself."""
    for manifest in _manifests_above(path):
        with suppress(OlgameError, OSError):
            return _manifest_among([Member(MANIFEST, partial(io.FileIO, manifest))]).letters
    return {}


def _manifests_above(path: Path) -> Iterator[Path]:
    for folder in path.resolve().parents[:_CHAPTER_DEPTH]:
        with suppress(OSError):
            yield from [each for each in folder.iterdir() if each.name.lower() == MANIFEST]


def _read_pack(path: Path, found: list[Member], override: Override) -> Pack:
    manifest = _manifest_among(found)
    sources: dict[str, tuple[str, Entry]] = {}
    is_sound = path == campaign_path() and not override  # as its tests make sure
    bad_files, passed_over = [], []
    for member in found:
        name, file = member.name.lower(), str(path / member.name.lstrip("/"))
        if name != MANIFEST and _is_part(name):
            try:
                data = member.read(limits.PUZZLE_BYTES, "a puzzle file")
                folder = member.name.rpartition("/")[0]
                if is_sound:
                    sources[file] = folder, _unread_entry(data, file)
                    continue
                read = partial(read_exercise, data, file, member.name[: -len(".toml")])
                read = partial(read, letters=manifest.letters)
                try:
                    source = read(override)
                except OlgameError as error:
                    if not override:
                        raise
                    read()  # which raises if the fault is the file's own
                    passed_over.append(BadFile(file, error.at(file)))
                    continue
                if twin := sources.get(source.exercise.id):
                    raise OlgameError(
                        f"{twin[1].heading.file} has the id {quoted(source.exercise.id)} too"
                    )
                sources[source.exercise.id] = folder, entry_of(source)
            except OlgameError as error:
                bad_files.append(BadFile(file, error.at(file)))
    if not sources:  # then the learner is at fault
        bad_files, passed_over = bad_files + passed_over, []
    if not sources and not bad_files:
        raise OlgameError("there are no puzzle files (*.toml) in it")

    entries = []
    counts: dict[str, int] = {}
    titles = {folder.casefold(): title for folder, title in manifest.chapters.items()}
    for folder, entry in sources.values():
        counts[folder] = counts.get(folder, 0) + 1
        chapter = f"{[name for name in counts if name].index(folder) + 1}." if folder else ""
        title = titles.get(folder.casefold(), folder)
        entries.append(replace(entry, chapter=title, number=f"{chapter}{counts[folder]}"))
    if manifest.last:
        folders = {member.name.rpartition("/")[0].casefold() for member in found} - {""}
        if manifest.last.casefold() not in folders:
            raise unknown("chapter", manifest.last, sorted(folders)).at(MANIFEST)
        last = titles.get(manifest.last.casefold(), manifest.last).casefold()
        entries.sort(key=lambda entry: entry.chapter.casefold() == last)
    title = manifest.title or str(manifest.id) or path.resolve().stem
    name = str(manifest.id).strip()
    return Pack(path, name, title, manifest.hints, entries, bad_files, passed_over)


def find_exercise(name: str, override: Override = NO_OVERRIDE) -> tuple[ExerciseFile, Pack | None]:
    """A code, a file, or a built-in puzzle by its id, part of its id or number, with its pack."""
    if is_code(name):
        return read_code(name, override), None
    if os.path.exists(name) or name.lower().endswith(".toml") or Path(name).name != name:  # noqa: PTH110
        if is_archive(Path(name)):
            raise OlgameError(f"{name}: this is a pack; name a puzzle file")
        return load_exercise(Path(name), override, letters_around(Path(name))), None
    campaign, wanted = load_pack(), name.lower()
    exact = [entry for entry in campaign.entries if wanted in (entry.heading.id, entry.number)]
    partly = [entry for entry in campaign.entries if wanted in entry.heading.id]
    # A part of an id that once named a puzzle goes on naming it, whatever is added later.
    earliest = min((_release_of(entry.number) for entry in partly), default=0)
    oldest = [entry for entry in partly if _release_of(entry.number) == earliest]
    matches = exact or (oldest if len(oldest) == 1 else partly)
    if not matches:
        raise unknown("file or built-in puzzle", name, [e.heading.id for e in campaign.entries])
    if len(matches) > 1:
        ids = ", ".join(entry.heading.id for entry in matches[:6])
        raise OlgameError(f"{quoted(name)} could be {ids}{', ...' if len(matches) > 6 else ''}")
    (entry,) = matches
    return (
        load_exercise(Path(entry.heading.file), override) if override else entry.source
    ), campaign


def _release_of(number: str) -> int:
    chapter, _, place = number.partition(".")
    if int(chapter) >= 10 or (chapter == "9" and int(place) > 7):
        return 3
    return 1 if int(place) <= _FIRST_RELEASE.get(chapter, 0) else 2


def enclosing_pack(path: Path) -> tuple[Pack, int] | None:
    """The pack that this file is an exercise of, and its index there."""
    for manifest in _manifests_above(path):
        with suppress(OlgameError, OSError):
            pack = load_pack(manifest.parent)
            for index, source in enumerate(pack.sources):
                if path.samefile(source.file):
                    return pack, index
    return None
