"""The files of a bulk download: who uploaded each, whether it was late, and what it is."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

from olgame.core import limits
from olgame.core.errors import OlgameError
from olgame.files.archive import Member, unreadable, zip_members

_MOODLE = re.compile(r"(?:^|/)(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_file")
_CANVAS = re.compile(r"(?P<name>.*?)(?P<late>_LATE)?_(?P<id>\d+)_\d+_.", re.IGNORECASE)
_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>anon_(?P<id>[^\W_]+))_\d+_.", re.IGNORECASE)
_KINDS = {
    ".pdf": "a PDF",
    **dict.fromkeys((".doc", ".docx", ".odt", ".pages", ".rtf"), "a word processor's document"),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".heic", ".gif", ".webp"), "a picture"),
    **dict.fromkeys((".rar", ".7z", ".gz", ".tgz", ".tar"), "an archive that is not a zip"),
    **dict.fromkeys((".xls", ".xlsx", ".ods"), "a spreadsheet"),
    ".ipynb": "a notebook",
}
_DEEPEST_ZIP = 2
_MOST_FROM_A_ZIP = 20  # files


class Uploader(NamedTuple):
    service: str  # "canvas", "anonymous" (which is Canvas too) or "moodle"
    name: str  # a person's or a group's
    id: str
    late: bool


def uploader_of(file: str) -> Uploader | None:
    """
    >>> uploader_of("doejo_LATE_1041_88213_week-9-1.toml")
    Uploader(service='canvas', name='doejo', id='1041', late=True)
    >>> uploader_of("LATE_anon_x7Kq2_88213_mine.zip/week-9.toml")
    Uploader(service='anonymous', name='anon_x7Kq2', id='x7Kq2', late=True)
    """
    file = file[-1000:]
    if found := _MOODLE.search(file):
        return Uploader("moodle", found["name"], found["id"], late=False)
    upload = re.split(r"(?i)(?<=\.zip)/", file)[0].rpartition("/")[2]
    for service, pattern in (("anonymous", _ANONYMOUS), ("canvas", _CANVAS)):
        if found := pattern.match(upload):
            return Uploader(service, found["name"], found["id"], bool(found["late"]))
    return None


def is_late_upload(file: str) -> bool:
    return bool((who := uploader_of(file)) and who.late)


def same_uploader(file: str, other: str) -> bool:
    """Only a bulk download's names can tell, and only they put one's files in order."""
    first, second = uploader_of(file), uploader_of(other)
    return bool(first and second and first.id == second.id)


def other_kind(name: str, data: bytes) -> str:
    """What a file is that cannot be read as work, if that is plain."""
    return (
        "a PDF" if data.startswith(b"%PDF") else _KINDS.get(PurePosixPath(name).suffix.lower(), "")
    )


def unzipped(
    found: Iterable[Member], wants: Callable[[Member], bool], depth: int = 0
) -> Iterator[Member]:
    """With the work inside each student's own zip in that zip's place."""
    for member in found:
        if not member.name.lower().endswith(".zip"):
            if not depth or wants(member):
                yield member
            continue
        try:
            inside = _work_in(member, wants, depth)
        except OlgameError as error:
            inside = [] if depth else [unreadable(member.name, error)]
        yield from inside


def _work_in(member: Member, wants: Callable[[Member], bool], depth: int) -> list[Member]:
    if depth == _DEEPEST_ZIP:
        return []
    data = member.read(limits.PUZZLE_BYTES, "a student's zip")
    work = []
    with zip_members(io.BytesIO(data), limits.PUZZLE_BYTES) as found:
        for each in unzipped(found, wants, depth + 1):
            text = each.read(limits.HAND_IN_BYTES, "a file in a student's zip")
            work.append(Member(f"{member.name}/{each.name}", partial(io.BytesIO, text)))
            limits.check_count(len(work), _MOST_FROM_A_ZIP, "files to grade in one zip")
    if not work:
        raise OlgameError("this is a zip with nothing to grade in it")
    return work
