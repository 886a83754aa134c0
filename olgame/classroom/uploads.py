"""What the name of a file in a bulk download says about who uploaded it."""

import re
from typing import NamedTuple

_MOODLE = re.compile(r"(?:^|/)(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_file")
_CANVAS = re.compile(r"(?P<name>[^/]*?)(?P<late>_LATE)?_(?P<id>\d+)_\d+_.", re.IGNORECASE)


class Uploader(NamedTuple):
    service: str
    name: str
    id: str
    late: bool


def uploader_of(file: str) -> Uploader | None:
    """
    >>> uploader_of("doejo_LATE_1041_88213_week-9-1.toml")
    Uploader(service='canvas', name='doejo', id='1041', late=True)
    """
    file = file[-1000:]
    if found := _MOODLE.search(file):
        return Uploader("moodle", found["name"], found["id"], late=False)
    if found := _CANVAS.match(file.rpartition("/")[2]):
        return Uploader("canvas", found["name"], found["id"], bool(found["late"]))
    return None
