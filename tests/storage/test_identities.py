"""Progress counts only while its exercise is the same, so a built-in exercise must not change.

Add a line to the fixture for a new exercise. Rewording an author's own question changes its
line, and the second test shows that a player's progress survives that.
"""

from pathlib import Path

import pytest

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


@pytest.mark.parametrize(
    ("say", "answer", "stars"),
    [("Now add 2 and 3.", 5, 3), ("What is 2 + 4?", 6, 0), ("What is 2 + 3?", 5, 3)],
)
def test_progress_survives_new_words_but_not_a_new_question(cli, write, say, answer, stars):
    sheet = 'format = 3\nid = "sum"\n[[ask]]\nsay = "{}"\nanswer = {}\n'
    write("p/sum.toml", sheet.format("What is 2 + 3?", 5))
    cli("play p --plain", "1\n5\n")
    assert cli("list p --json").records[0]["stars"] == 3
    write("p/sum.toml", sheet.format(say, answer))
    (found,) = cli("list p --json").records
    assert (found["stars"], found["best"]) == (stars, 1 if stars else None)
