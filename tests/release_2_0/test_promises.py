"""What release 2.0 stored still opens, and its names still work.

Never edit the recorded files beside this one.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.release_1_0.test_promises import assert_calls_fit, assert_flags_stay
from tests.room.running import RunningRoom

HERE = Path(__file__).parent
MARKS = {"plan-the-survivor": 10, "prove-halving": 2.5, "three-of-a-mind": 10}


@pytest.fixture(autouse=True)
def stored(scratch):
    shutil.copytree(HERE / "stored", ".", dirs_exist_ok=True)


def test_its_calls_and_flags():
    names = json.loads((HERE / "names.json").read_text())
    assert_calls_fit(names["api"])
    assert_flags_stay(names["flags"])


@pytest.mark.parametrize(
    ("name", "score"), [("learner", 0.75), ("proof", 2), ("questions", 2), ("binomial", 2)]
)
def test_each_kind_of_exercise(name, score, cli):
    (found,) = cli(f"replay saved-{name}.toml --json").records
    assert (found["ok"], found["score"]) == (True, score)


def test_a_code(cli):
    (found,) = cli(f"replay {Path('code.txt').read_text().strip()} --json").records
    assert (found["id"], found["score"]) == ("prove-halving", 2)


def test_exported_progress(cli):
    cli("import progress.toml")
    assert [each["id"] for each in cli("list --json").records if each["best"]] == ["prove-halving"]
    assert cli("hand-in week.zip --student s1 --out again.toml --json").records[0]["games"] == 4


@pytest.mark.parametrize("work", ["s1.handin.toml", "room.sqlite"])
def test_a_hand_in_and_a_store_earn_their_marks(work, cli):
    marks = cli(f"grade week.zip {work} --json").records[0]["marks"]
    assert marks == {**MARKS, "put-in-the-numbers": 10}


def test_a_room_opens_again_on_its_store():
    with RunningRoom("week.zip", "--store", "room.sqlite") as room:
        board = room.summary()
    assert (board["students"], board["game"]["last"]["M"]) == (2, 1)
