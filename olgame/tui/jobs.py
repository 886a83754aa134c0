"""Slow work in another process, so that keys never wait for it and quitting simply ends it."""

import asyncio
import importlib
import pickle
import sys
from contextlib import redirect_stdout
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

from olgame.core.errors import OlgameError
from olgame.files.plugin import load_module, loaded_file


async def in_background(function: str, *arguments: object) -> Any:
    """Call "module:function". It is named, not passed, to keep NumPy out of the app."""
    try:
        request = pickle.dumps(loaded_file()) + pickle.dumps((function, arguments))
        # Its folder goes first on the child's import path, so it must not be the user's.
        child = Popen(
            [sys.executable, "-m", __name__],
            cwd=Path(__file__).parents[2],
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,
        )
    except (pickle.PicklingError, AttributeError, TypeError, OSError) as error:
        raise OlgameError(f"the solver could not start: {error}") from None
    try:
        output, _ = await asyncio.to_thread(child.communicate, request)
    finally:
        child.kill()  # which also frees the thread, if this job was cancelled
    if not output:
        raise OlgameError("the solver stopped unexpectedly")
    answer = pickle.loads(output)
    if isinstance(answer, OlgameError):
        raise answer
    return answer


def _serve() -> None:
    with redirect_stdout(sys.stderr):  # a user's learner may print
        try:
            if learner_file := pickle.load(sys.stdin.buffer):
                load_module(learner_file)
            function, arguments = pickle.load(sys.stdin.buffer)
            module, _, name = function.partition(":")
            answer = getattr(importlib.import_module(module), name)(*arguments)
        except OlgameError as error:
            answer = error
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
