"""Running one student's file in a process of its own, with an empty folder and limits.

The limits keep an accident from costing anybody else. They are no sandbox.
"""

import contextlib
import json
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from olgame.core import limits
from olgame.core.errors import OlgameError
from olgame.core.user_code import stopping_stuck_code
from olgame.files.plugin import load_learner
from olgame.play.likeness import explanation
from olgame.solver.likeness.comparing import Comparison

_MEMORY = 1024 * limits.MEGABYTE
_OUTPUT = limits.MEGABYTE  # in any one file
_MODULE = "submission.py"  # never the student's own name, which could hide a module such as random


class Task(NamedTuple):
    comparison: Comparison
    class_name: str
    seconds: float


class Line(msgspec.Struct):
    """What the process says of one group, or with no group, why it stopped."""

    group: str = ""
    passed: bool = False
    comments: list[str] = []
    moves: list[str] = []
    fault: str | None = None


def run(task: Task, pickled: bytes, source: bytes) -> list[Line]:
    """`pickled` is the task. A file that stops early keeps the groups that it had passed."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as place:
        file, folder, said = (Path(place, name) for name in (_MODULE, "empty", "said"))
        file.write_bytes(source)
        folder.mkdir()
        with tempfile.TemporaryFile() as given, said.open("w+b") as answers:
            given.write(pickled)
            given.seek(0)
            process = subprocess.Popen(
                [sys.executable, "-B", "-m", __name__, str(file)],
                stdin=given,
                stdout=answers,
                stderr=subprocess.DEVNULL,
                cwd=folder,
                env=_environment(folder),
                start_new_session=True,
            )
            ending = _wait(process, task.seconds)
            answers.seek(0)
            lines = _read(answers.read(_OUTPUT))
    done = {line.group for line in lines}
    return (
        lines
        if "" in done or done >= {*task.comparison.groups}
        else [*lines, Line(comments=[ending])]
    )


def _environment(folder: Path) -> dict[str, str]:
    """Without the instructor's own variables, which may hold secrets."""
    kept = {
        k: v
        for k, v in os.environ.items()
        if k.upper() in ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH")
    }
    ours = str(Path(__file__).parents[2])
    places = dict.fromkeys(("HOME", "TMPDIR", "TEMP"), str(folder))
    search = os.pathsep.join([*(os.path.abspath(p) for p in sys.path[1:] if p), ours])  # noqa: PTH100
    return {
        **kept,
        **places,
        "PYTHONPATH": search,
        "PYTHONHASHSEED": "0",
        "OPENBLAS_NUM_THREADS": "1",
    }


def _wait(process: "subprocess.Popen[bytes]", seconds: float) -> str:
    """Gives the likely reason, if it turns out not to have finished."""
    try:
        code = process.wait(timeout=3 * seconds + 5)  # for a file that sleeps, and uses no time
    except subprocess.TimeoutExpired:
        code = None
    finally:
        if sys.platform != "win32":  # and whatever it started
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
    if code is None or code in (-9, -24):  # SIGKILL and SIGXCPU
        return f"it was still running after {seconds:g} s; does it loop for ever?"
    return f"it ended its own process, with code {code}"


def _read(said: bytes) -> list[Line]:
    lines = []
    for text in said.splitlines():
        with contextlib.suppress(msgspec.DecodeError, UnicodeError, RecursionError):
            lines.append(msgspec.json.decode(text, type=Line))
    return lines


# The rest runs in the student's process.


def main() -> None:
    comparison, class_name, seconds = pickle.load(sys.stdin.buffer)
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w", buffering=1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):  # what it prints costs it only time, and input() finds nothing
        os.dup2(nowhere, stream)
    _set_limits(seconds)

    def say(**line: Any) -> None:
        answers.write(json.dumps(line) + "\n")

    try:
        with stopping_stuck_code(seconds):
            learner = load_learner(f"{sys.argv[1]}:{class_name}")
            for verdict in comparison.verdicts(learner):
                if found := verdict.difference:
                    lines = [
                        line[:1000] for line in explanation(verdict, comparison.reference.name)
                    ]
                    say(group=verdict.group, comments=lines, moves=found.moves, fault=verdict.fault)
                else:
                    say(group=verdict.group, passed=True)
    except OlgameError as error:
        say(comments=[str(error).replace(sys.argv[1], _MODULE)[:1000]])
    os._exit(0)  # without waiting for any threads of the student's


def _set_limits(seconds: float) -> None:
    """Processor time, so that a busy machine gives the same marks. Windows has only the timeout."""
    if sys.platform == "win32":
        return
    import resource

    most_time = int(time.process_time() + seconds) + 2
    for kind, most in (
        (resource.RLIMIT_CPU, most_time),
        (resource.RLIMIT_AS, _MEMORY),
        (resource.RLIMIT_FSIZE, _OUTPUT),
        (resource.RLIMIT_CORE, 0),
    ):
        with contextlib.suppress(ValueError, OSError):  # macOS cannot limit memory
            resource.setrlimit(kind, (most, most))


if __name__ == "__main__":
    main()
