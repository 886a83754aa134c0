from pathlib import Path

import pytest

from olgame.core.session import Session
from olgame.files.disk import safe_name
from olgame.files.progress import Record
from olgame.tui.sitting import Sitting
from tests.support import table

PUZZLE = table("wm", "0011 0101 0001 0110 1000 1000 0010 1100", budget=1, par=5, id="p")


def record(puzzle=PUZZLE):
    return Record(Path("kept"), puzzle)


def test_the_best_and_the_unfinished_game_are_both_kept():
    record().keep(Session(PUZZLE, "000111"))
    record().keep(Session(PUZZLE, "1"))
    assert (record().stars, record().unfinished.moves) == (3, ["1"])


def test_the_best_prefix_of_a_regret_game_is_kept():
    puzzle = table("rwm", "01 " * 4, score="regret")
    record(puzzle).keep(Session(puzzle, "0001"))
    assert record(puzzle).best.moves == ["0", "0", "0"]


def test_a_second_copy_cannot_lose_the_best_game():
    first, second = record(), record()
    first.keep(Session(PUZZLE, "000111"))
    second.keep(Session(PUZZLE, "0"))
    second.keep(Session(PUZZLE, "00"))
    assert record().best.score == 5


def test_a_damaged_file_is_explained_and_left_on_disk(write):
    record().keep(Session(PUZZLE, "000111"))
    write("kept/unfinished.toml", "format = [")
    damaged = record()
    assert damaged.stars == 3
    assert "unfinished.toml: not valid TOML" in damaged.problems[0]
    damaged.keep(Session(PUZZLE, "0"))
    assert Path("kept/set-aside.txt").read_text() == "format = ["


def test_a_changed_puzzle_earns_no_stars_and_loses_no_game():
    record().keep(Session(PUZZLE, "000111"))
    changed = table("wm", "0011 0101", budget=1, par=2, id="p")
    assert record(changed).stars == 0
    record(changed).keep(Session(changed, "00"))
    assert record().stars == 3


def test_a_folder_that_cannot_be_written_loses_nothing(write):
    write("kept", "a file where the folder should be")
    sitting = Sitting(PUZZLE, record=record())
    sitting.session.play("0")
    assert not sitting.keep()
    rescued = Path(sitting.leave().split("Your game is in ")[1].removesuffix(" instead."))
    assert 'moves = ["0"]' in rescued.read_text(encoding="utf-8")
    rescued.unlink()
    rescued.parent.rmdir()


@pytest.mark.parametrize("text", ["../../x", "=1+1", "con", "a/b", "", "C:\\x", "名" * 300, "A"])
def test_names_are_safe_and_distinct(text):
    name = safe_name(text)
    assert name.replace("-", "").isalnum()
    assert name.isascii()
    assert len(name) < 60
    assert name not in (safe_name(text + "?"), "con", "a")
