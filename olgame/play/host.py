"""What play needs from the place where it runs. A browser has neither files nor processes."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from olgame.files.store import FolderStore, MemoryStore, Store, data_folder

Answer = TypeVar("Answer")


class Jobs(Protocol):
    async def run(self, job: Callable[[], Answer]) -> Answer:
        """Do slow work without holding up keys. Cancelling the call ends the work."""


class Host(NamedTuple):
    home: Store  # progress
    documents: Store  # what the player saves and hands in
    spare: Store  # the last resort, when progress cannot be saved
    jobs: Jobs


class ProcessJobs:
    async def run(self, job: Callable[[], Answer]) -> Answer:
        from olgame.play.processes import in_another_process  # it would slow the first frame

        return await in_another_process(job)


class InlineJobs:
    async def run(self, job: Callable[[], Answer]) -> Answer:
        return job()


def this_computer() -> Host:
    spare = Path(tempfile.gettempdir(), f"olgame-{os.urandom(6).hex()}")
    return Host(data_folder(), FolderStore(Path.cwd()), FolderStore(spare), ProcessJobs())


def in_memory() -> Host:
    return Host(MemoryStore(), MemoryStore(), MemoryStore(), InlineJobs())
