"""Progress counts only while its exercise is the same, so a built-in exercise must not change.

Rewording an author's own question changes it. Add a line to the fixture for a new exercise.
"""

from pathlib import Path

from olgame.files.disk import digest
from olgame.storage.pack import READY_PACKS, load_pack

PINNED = Path(__file__).parents[1] / "fixtures" / "identities.txt"


def identities():
    for name in ("campaign", *READY_PACKS):
        for source in load_pack(name).sources:
            variants = [each.identity for each in source.variants]
            yield f"{name} {source.exercise.id} {digest(repr(variants))}"


def test_every_built_in_exercise_is_still_the_one_that_students_played():
    assert list(identities()) == PINNED.read_text(encoding="utf-8").splitlines()
