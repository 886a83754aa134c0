"""Timing commands and making inputs. The benchmarks need Linux or macOS."""

import compileall
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import NamedTuple

import olgame
from olgame import Table

OLGAME = [sys.executable, "-m", "olgame"]


class Measured(NamedTuple):
    seconds: float
    megabytes: float
    output: str
    code: int


@contextmanager
def scratch():
    compileall.compile_dir(Path(olgame.__file__).parent, quiet=1)  # as an install would have
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["OLGAME_HOME"] = f"{folder}/home"
        yield


def finish(child):
    """Wait for it, and give its exit code and peak memory in MB."""
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return child.returncode, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def command(*arguments, **options):
    """A whole olgame command, start-up included."""
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        child = subprocess.Popen([*OLGAME, *arguments], stdout=output, stderr=output, **options)
        code, megabytes = finish(child)
        seconds = time.perf_counter() - started
        output.seek(0)
        return Measured(seconds, megabytes, output.read(2**20).decode(), code)


def timed(function, repeats=1):
    """The quickest of some calls, and the answer."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        answer = function()
        times.append(time.perf_counter() - started)
    return min(times), answer


def random_table(experts, rounds, seed):
    generator = random.Random(seed)
    return Table([f"{generator.getrandbits(experts):0{experts}b}" for _ in range(rounds)])
