import subprocess
import sys
from pathlib import Path

import pytest
from pytest import approx

from olgame.cli.main import olgame
from tests.support import ROOT, SURVIVOR

PLAYED = f"{SURVIVOR}\n[play]\nmoves = [0, 0, 1]\n"
EXAMPLES = (ROOT / "docs" / "examples").as_posix()


def test_replay_reports_each_round(cli):
    (found,) = cli("replay survivor --moves - --json", "0, 0\n1").records
    assert (found["mistakes"], found["score"], found["version_space_size"]) == (3, 3, 0)
    first = found["rounds"][0]
    assert [first[key] for key in ("move", "p_one", "prediction", "label", "loss")] == [
        "0",
        1,
        1,
        0,
        1,
    ]
    assert first["weights"] == approx([1 / 3, 1 / 3, 1 / 6, 1 / 6])
    assert first["bounds"]["wm"] == {"value": approx(4.818842), "applies": True, "reason": None}
    assert "The wm bound is 7.23: it holds." in cli("replay survivor --moves '0 0 1'").stdout


def test_exit_codes_over_many_files(cli, write):
    write("good.toml", PLAYED + "[expect]\nmistakes = 3.0000001\nexpert_mistakes = [1, 2, 2, 2]")
    write("wrong.toml", PLAYED + "[expect]\nmistakes = 4")
    cli("replay good.toml")
    assert "mistakes: expected 4, got 3" in cli("replay wrong.toml good.toml", code=1).stderr
    records = cli("replay gone.toml wrong.toml good.toml --json", code=2).records
    assert [(r["file"], r.get("ok")) for r in records] == [
        *(("gone.toml", None), ("wrong.toml", False), ("good.toml", True))
    ]
    cli("replay wrong.toml --moves 0")


def test_overrides_drop_par_and_record_nothing(cli, write):
    write("a.toml", PLAYED.replace("1/2", "1/4") + "[expect]\nmistakes = 99")
    (found,) = cli("replay a.toml --learner RWM --json").records
    assert (found["par"], found["settings"]) == (None, {"beta": "1/4", "seed": 0})
    assert cli("solve 4.5 --epsilon 1/4 --json").records[0]["par"] == 7
    cli("play survivor --plain --beta 1/2", "0 0 0 1 1 1")
    assert not any(found["stars"] for found in cli("list --json").records)


def test_solve_gives_bounds_at_the_time_limit(cli):
    (found,) = cli("solve survivor --time-limit 0 --json").records
    assert (found["exact"], found["par"]) == (False, None)
    assert found["best"] <= 5 <= found["upper"]


def test_review_names_the_better_move(cli, write):
    write("a.toml", PLAYED)
    rounds = cli("review a.toml --json").records[0]["rounds"]
    assert [(r["lost"], r["better"]) for r in rounds] == [(0, None), (0, None), (2, "0")]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("", "--plain"),
        ("play survivor", "needs a terminal"),
        ("replay survivor --watch", "needs a terminal"),
        ("replay judge", "could be harsh-judge, fair-judge"),
        ("replay plan-the-surviver", 'did you mean "plan-the-survivor"'),
        ("replay survivor --moves '0 2'", "round 2"),
        ("replay 1.1 --beta 1/2", "halving takes no beta"),
        ("solve survivor --learner soa", "only on a pool"),
        ("solve survivor --time-limit nan", "finite"),
        ("play 1.3 --plain", "round 2: label 1 is illegal"),
        ("list nowhere", "nowhere"),
        ("solve", "Missing argument"),
    ],
)
def test_bad_input_gets_one_line(command, message, cli):
    (line,) = cli(command, "0 1", code=2).stderr.splitlines()
    assert message in line


def test_control_characters_never_reach_the_terminal(cli, write):
    write("a.toml", 'title = "\\u001b[2Jw[i]"\n' + PLAYED.replace("Ada", "\\u0007x[/]y"))
    text = cli("replay a.toml").stdout + cli("play a.toml --plain", "").stdout
    assert "w[i]" in text
    assert "x[/]y" in text
    assert not {"\x1b", "\x07"} & set(text)


def test_new_is_seeded_and_never_overwrites(cli):
    cli("new --seed 5 --out a.toml")
    assert Path("a.toml").read_text() == cli("new --seed 5").stdout
    assert cli("check a.toml --json").records[0]["warnings"] == []
    assert "exists already" in cli("new --out a.toml", code=2).stderr


@pytest.mark.parametrize("command", olgame.list_commands(None))
def test_each_command_has_an_example(command, cli):
    assert f"olgame {command}" in cli(f"{command} --help").stdout.split("Example")[1]


def test_version_and_completion(cli, monkeypatch):
    assert cli("--version").stdout.startswith("olgame 3.")
    assert "_OLGAME_COMPLETE" in cli("completion fish").stdout
    for name, value in {"COMP_WORDS": "olgame play plan", "COMP_CWORD": "2"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("_OLGAME_COMPLETE", "bash_complete")
    assert cli("").stdout == "plain,plan-the-survivor\n"


def test_the_help_lists_every_command_whole(cli):
    said = cli("--help").stdout
    assert ("For a student" in said, "..." in said.partition("\n")[2]) == (True, False)


def test_a_byte_order_mark_on_standard_input_is_no_move():
    for arguments in ("replay 3.3 --moves -", "play 3.3 --plain"):
        command = [sys.executable, "-m", "olgame", *arguments.split()]
        done = subprocess.run(command, input="0 0".encode("utf-8-sig"), capture_output=True)
        assert (done.returncode, done.stderr) == (0, b"")


def test_powershells_utf_16_is_told_how_to_save(cli, write):
    write("p.toml", "format = 1".encode("utf-16"))
    assert "Set-Content" in cli("replay p.toml", code=2).stderr


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks an open file")
def test_a_sheet_that_is_open_elsewhere_is_named(cli, write):
    with write("r.csv", "").open():
        assert "Excel" in cli("run seattle --label rain --per-round r.csv", code=2).stderr


def test_a_closed_pipe_leaves_no_traceback():
    command = [sys.executable, "-m", "olgame", "list"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 141)


def test_attack_saves_the_shortest_break(cli):
    learner = f"'{EXAMPLES}/buggy.py:Halver'"
    (found,) = cli(f"attack {learner} --out b.toml --json", code=1).records
    assert (len(found["moves"]), found["shortest"]) == (2, True)
    assert "--learner" in cli("replay b.toml", code=2).stderr
    (again,) = cli(f"replay b.toml --learner {learner} --json").records
    assert again["mistakes"] > again["bounds"]["claim"]["value"]


def test_attack_says_what_it_exhausted(cli):
    (found,) = cli(f"attack '{EXAMPLES}/sound.py:Thirds' --experts 2 --rounds 6 --json").records
    assert found["exhausted"] == [{"experts": 1, "rounds": 6}, {"experts": 2, "rounds": 6}]


def test_a_users_learner_matches_the_built_in_one(cli):
    for command in ("solve 4.5", "run seattle --label rain", "replay 3.3 --moves '0 0 1'"):
        (mine,) = cli(f"{command} --learner '{EXAMPLES}/sound.py:Thirds' --json").records
        (ours,) = cli(f"{command} --learner wm --beta 1/3 --json").records
        assert (mine.get("par"), mine.get("mistakes")) == (ours.get("par"), ours.get("mistakes"))


@pytest.mark.parametrize(
    "command", ["replay 3.3 --moves '0 0'", "solve 3.3", "run seattle --label rain"]
)
@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("1 // 0", "round 2: mine.py line 5: ZeroDivisionError"),
        ("7", 'round 2: mine.py line 3: predict returned "7"'),
        ("0.5", "randomized = True"),
        ("None", "a number from 0 to 1"),
    ],
)
def test_a_learners_faults_give_the_round_and_line(command, answer, message, cli, write):
    source = "import olgame\nclass Mine(olgame.Learner):\n  def predict(self, state, advice):\n"
    write("mine.py", f"{source}    print('thinking')\n    return {answer} if any(state) else 1\n")
    (found,) = cli(f"{command} --learner mine.py:Mine --json", code=2).records
    assert message in found["error"]
