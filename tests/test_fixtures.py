"""Files as version 1.0 stored them. Never edit these: every later version must open them."""

import shutil
from pathlib import Path

from tests.support import ROOT

FIXTURES = ROOT / "tests" / "fixtures"


def test_scenarios_replay_to_what_they_expect(cli):
    names = [shutil.copy(path, path.name) for path in FIXTURES.glob("scenario-*.toml")]
    assert [found["ok"] for found in cli(f"replay {' '.join(names)} --json").records] == [True] * 5


def test_a_pack_grades_a_hand_in(cli):
    shutil.copytree(FIXTURES, "f")
    cli("check f/pack")
    (row,) = cli("grade f/pack f/hand-in.toml --roster f/roster.csv --json").records
    assert (row["marks"], row["problems"]) == ({"survivor": 6, "more/varied": 1}, [])


def test_progress_opens(cli, monkeypatch):
    shutil.copytree(FIXTURES, "f")
    monkeypatch.setenv("OLGAME_HOME", str(Path("f/home").resolve()))
    played = [r for r in cli("list --json").records if r["stars"]]
    assert [(r["id"], r["stars"], r["unfinished"]) for r in played] == [
        ("refuse-the-bait", 3, True)
    ]
    assert cli("list f/pack --student S1 --json").records[0]["marks"] == 6
