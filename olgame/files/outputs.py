"""Writing a command's results without ever replacing what it read, or anybody's hand-in."""

import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from olgame.core import limits
from olgame.core.errors import OlgameError, located
from olgame.files.disk import unused_path, write_whole
from olgame.files.hand_in import is_hand_in


class Output(NamedTuple):
    path: Path
    text: str
    named: bool = True  # did the user choose this very name?


def refuse_to_replace(path: Path | None) -> None:
    if path and (path.is_file() or (path.is_dir() and any(path.iterdir()))):
        raise OlgameError(f"{path}: exists already; remove it, or choose another name")


def check_outputs(inputs: Sequence[Path], outputs: Sequence[Path]) -> None:
    for index, path in enumerate(outputs):
        if any(_same_file(path, other) for other in (*inputs, *outputs[:index])):
            raise OlgameError(f"{path}: this command already reads or writes that file")
        _refuse_hand_in(path)


def write_outputs(inputs: Sequence[Path], outputs: Sequence[Output]) -> list[Path]:
    """Write them all, or none if any would destroy something. Gives the backups that it made."""
    named = [output.path for output in outputs if output.named]
    check_outputs(inputs, named)
    folders = [folder.resolve() for folder in inputs if folder.is_dir()]
    changing = []
    for path, text, is_named in outputs:
        if not is_named:
            check_outputs([*inputs, *named], [path])
        if old := _contents(path):
            new = text.encode(errors="replace")
            same_kind = _opening(old) == _opening(new)
            was_read = any(folder in path.resolve().parents for folder in folders)
            if is_named and was_read and not same_kind:
                raise OlgameError(f"{path}: this command reads that file; choose another name")
            if old != new and not (is_named and same_kind):
                changing.append(path)
    backups = [_back_up(path) for path in changing]
    for output in outputs:
        write_whole(output.path, output.text)
    return backups


def _opening(data: bytes) -> list[bytes]:
    """Enough to tell an earlier run's output from anything else: the first line with words."""
    line = re.search(rb".*\w.*", data[:100_000])
    return re.findall(rb"[A-Za-z]+", line[0]) if line else []


def _back_up(path: Path) -> Path:
    backup = unused_path(path.parent, path.name, ".bak")
    with located(backup):
        return Path(shutil.copy2(path, backup))


def _refuse_hand_in(path: Path) -> None:
    if is_hand_in(_contents(path, limits.HAND_IN_BYTES)):
        raise OlgameError(
            f"{path}: that is a hand-in, which is never replaced; choose another name"
        )


def _contents(path: Path, most: int = limits.ZIP_BYTES) -> bytes:
    if not os.path.isfile(path):  # noqa: PTH113 (never raises)
        return b""
    with located(path), path.open("rb") as stream:
        return stream.read(most)


def _same_file(one: Path, other: Path) -> bool:
    # Where names ignore case, two different paths can be one file.
    if os.path.isfile(one) and os.path.exists(other):  # noqa: PTH110, PTH113
        return one.samefile(other)
    return not os.path.exists(one) and os.path.abspath(one) == os.path.abspath(other)  # noqa: PTH100, PTH110


def kept_words(backups: Sequence[Path]) -> list[str]:
    """A line about them, if there are any."""
    if not backups:
        return []
    rest = f" and {len(backups) - 3} more" if len(backups) > 3 else ""
    return [f"What was there is kept as {', '.join(map(str, backups[:3]))}{rest}."]
