"""The zip that Gradescope builds an autograder from: two scripts, olgame itself, and any pack."""

import base64
import hashlib
import shlex
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from olgame.core import limits
from olgame.files.archive import members, zipped
from olgame.files.pack import HAND_IN_SUFFIX, Pack, campaign_path

_PACKAGE, _TEMPLATES = Path(__file__).parents[1], Path(__file__).parent / "templates"
_SCRIPTS = ("setup.sh", "run_autograder")


def for_pack(pack: Pack, options: Sequence[str]) -> bytes:
    with members(pack.path) as found:
        files = {
            member.name: member.read(limits.PUZZLE_BYTES, "a puzzle file")
            for member in found
            if member.name.lower().endswith(".toml") and not member.name.endswith(HAND_IN_SUFFIX)
        }
    arguments = ["grade", "source/pack.zip", "submission", "--metadata", "submission_metadata.json"]
    return _autograder([*arguments, *options], {"pack.zip": zipped(files)})


def for_code(options: Sequence[str]) -> bytes:
    return _autograder(["grade-code", "submission", *options], {})


def _autograder(arguments: Sequence[str], files: dict[str, bytes]) -> bytes:
    scripts = {name: (_TEMPLATES / name).read_text(encoding="utf-8") for name in _SCRIPTS}
    scripts["run_autograder"] = scripts["run_autograder"].replace(
        "ARGUMENTS", shlex.join(arguments)
    )
    version = metadata.version("olgame")
    wheel = {f"olgame-{version}-py3-none-any.whl": _wheel(version)}
    return zipped({**scripts, **wheel, **files}, programs=_SCRIPTS)


def _wheel(version: str) -> bytes:
    """Of the olgame that is running, so that it marks as this one does, with no index to ask."""
    files = {}
    for folder, inside in ((_PACKAGE, "olgame"), (campaign_path(), "olgame/puzzles")):
        for path in sorted(folder.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                files[f"{inside}/{path.relative_to(folder).as_posix()}"] = path.read_bytes()
    info = f"olgame-{version}.dist-info"
    for name in ("METADATA", "WHEEL", "entry_points.txt"):
        files[f"{info}/{name}"] = (metadata.distribution("olgame").read_text(name) or "").encode()
    record = [f"{name},sha256={_hash(data)},{len(data)}\n" for name, data in files.items()]
    return zipped({**files, f"{info}/RECORD": "".join([*record, f"{info}/RECORD,,\n"])})


def _hash(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
